"""`test`: a checkout runs our suite, and any other project the tests in its own folder."""

import os
import subprocess
import sys

from quadrille.site.config.project import Project


def run_tests(project: Project, pytest_arguments: list[str]) -> int:
    command = [sys.executable, "-m", "pytest", "-p", "quadrille.site.pytest_plugin"]
    if project.is_checkout and _reaches_browser_tests(project, pytest_arguments):
        from quadrille.site.build import build
        from quadrille.site.testing.chromium import SETTING, ensure_chromium, on_path

        if (found := ensure_chromium()) != on_path():  # a running test cannot ask Playwright
            os.environ[SETTING] = found
        build(project)  # fills the caches once, not once a worker
        command += ["--numprocesses", str(min(os.cpu_count() or 1, 4)), "--dist", "worksteal"]
    return subprocess.call([*command, *pytest_arguments], cwd=project.root)


def _reaches_browser_tests(project: Project, pytest_arguments: list[str]) -> bool:
    browser_tests = (project.root / "tests" / "e2e").resolve()
    named = (project.root / argument.partition("::")[0] for argument in pytest_arguments)
    paths = [path.resolve() for path in named if os.path.exists(path)] or [browser_tests]  # noqa: PTH110 (it never raises)
    return any(browser_tests.is_relative_to(p) or p.is_relative_to(browser_tests) for p in paths)
