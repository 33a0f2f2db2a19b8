name: Checks

on:
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-latest
    # Ubuntu has Firefox and Chromium only as snaps; .ci/run installs Debian's packages.
    container: python:3.11-bookworm
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
      - uses: mamba-org/setup-micromamba@v2 # for geckodriver and actionlint
        with:
          init-shell: none
      - run: bash .ci/run
