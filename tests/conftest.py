import os

import pytest
from hypothesis import settings

from quadrille.site.build import build
from quadrille.site.common.paths import BUNDLED
from quadrille.site.config.project import Project
from tests.support.programs import add_plain_programs

# The same examples on every run, and no failure for being slow on a busy machine.
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

os.environ["QUADRILLE_CACHE"] = str(Project(BUNDLED).cache)  # every test's site shares it
# No test asks Pyodide's host. Those of its distribution put a stand-in here.
os.environ["QUADRILLE_PYODIDE_PACKAGES"] = str(BUNDLED / "tests" / "no-distribution")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    seen = set()
    for item in items:
        if item.get_closest_marker("repeats") and item.function in seen:
            item.add_marker("long")
        seen.add(item.function)


@pytest.fixture(scope="session")
def four_games(tmp_path_factory):
    """The site as we publish it, whatever a fork's own quadrille.toml says."""
    return Project(tmp_path_factory.mktemp("four-games"))


@pytest.fixture(scope="session")
def plain_programs(tmp_path_factory):
    add_plain_programs(project := Project(tmp_path_factory.mktemp("plain-programs")))
    return build(project).files
