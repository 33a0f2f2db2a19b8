"""Firefox and WebKitGTK through Selenium. `.ci/run` installs them and provides a display."""

import shutil

import pytest
from selenium import webdriver
from selenium.webdriver.firefox.service import Service as FirefoxService
from selenium.webdriver.webkitgtk.service import Service as WebKitService

from quadrille.site.build import build
from quadrille.site.commands.publish import build_to
from quadrille.site.config.editions import PORTABLE
from quadrille.site.config.project import Project
from tests.support.faulty_server import FaultyServer
from tests.support.programs import LOOP, NESTED_RUN, add_game, add_stock


def program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    assert found, f"{names[0]} is not on PATH; .ci/run shows how to install it"
    return found


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    return webdriver.Firefox(options, FirefoxService(program("geckodriver")))


def webkit():
    options = webdriver.WebKitGTKOptions()
    return webdriver.WebKitGTK(options, WebKitService(program("WebKitWebDriver")))


@pytest.fixture(params=[firefox, webkit])
def driver(request):
    """A new browser for each test, so that a crash in one cannot fail the rest."""
    with request.param() as started:
        started.set_window_size(1366, 900)
        yield started


@pytest.fixture(scope="session")
def site(four_games):
    return build(four_games).files


@pytest.fixture
def server(site):
    started = FaultyServer(site)
    with started.in_background():
        yield started


@pytest.fixture(scope="session")
def folder_url(tmp_path_factory, four_games):
    folder = tmp_path_factory.mktemp("mes jeux d’été") / "dist-portable"
    build_to(folder, four_games, PORTABLE)
    return folder.as_uri() + "/"


@pytest.fixture(scope="session")
def waiting_programs(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("programs"))
    add_stock(project)
    add_game(project, "endless", LOOP)
    add_game(project, "nested", NESTED_RUN)
    return build(project).files
