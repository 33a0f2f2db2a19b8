import pytest
from playwright.sync_api import expect, sync_playwright

from quadrille.site.builder import Builder, build_dist
from quadrille.site.pages.assets import write_site
from quadrille.site.project import BUNDLED, Project
from quadrille.site.scaffold import create_game
from quadrille.site.toolchain.chromium import find_chromium
from tests.e2e.faulty_server import FaultyServer
from tests.e2e.visitor import THRIFT, Visitor

expect.set_options(timeout=15_000)


@pytest.fixture(scope="session")
def dist(tmp_path_factory):
    folder = tmp_path_factory.mktemp("built") / "dist"
    write_site(build_dist(Project(BUNDLED)), folder)
    return folder


@pytest.fixture(scope="session")
def site(dist):
    return {p.relative_to(dist).as_posix(): p.read_bytes() for p in dist.rglob("*") if p.is_file()}


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="session")
def browser(playwright):
    with playwright.chromium.launch(executable_path=find_chromium(), args=THRIFT) as launched:
        yield launched


@pytest.fixture(scope="session")
def starter_site(tmp_path_factory):
    """The site with a game fresh from `new`, called lanterns."""
    project = Project(tmp_path_factory.mktemp("starter"))
    create_game(project, "lanterns")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("QUADRILLE_CACHE", str(Project(BUNDLED).cache))
        return Builder(project).build()


@pytest.fixture
def with_starter(server, starter_site):
    server.site = starter_site


@pytest.fixture
def server(site):
    """The site under a sub-path, on a port and so an origin of its own."""
    started = FaultyServer(dict(site))
    with started.in_background():
        yield started


@pytest.fixture
def visitor(browser, server):
    """Makes visitors, and fails the test on any page error or request to another origin."""
    made = []

    def make(url=None, **options):
        made.append(Visitor(browser, url or server.url, **options))
        return made[-1]

    yield make
    for one in made:
        one.context.close()
    assert [problem for one in made for problem in one.problems] == []


@pytest.fixture
def project(tmp_path, monkeypatch):
    """An empty project of the user's own, at an awkward path, sharing our download cache."""
    monkeypatch.setenv("QUADRILLE_CACHE", str(Project(BUNDLED).cache))
    (tmp_path / "mes jeux d’été").mkdir()
    return Project(tmp_path / "mes jeux d’été")
