"""Build, serve and test Quadrille. `python build.py --help` lists the commands."""

import sys
from pathlib import Path

if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Quadrille needs Python 3.11 or later.")
    checkout = Path(__file__).resolve().parent
    sys.path.insert(0, str(checkout / "py"))

    from quadrille.site.cli import main

    sys.exit(main(checkout=checkout))
