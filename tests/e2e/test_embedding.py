"""A game in a frame, far down someone else's page."""

import pytest
from playwright.sync_api import expect

from quadrille.site.testing.visit import wait_until_ready

BLOG = '<input id="comment" autofocus><div style="height: 3000px"></div><iframe {} width="700" height="520" src="games/{}/"></iframe>'  # noqa: E501


def embed(visitor, server, slug, attributes, expects="(?!)"):
    server.site = server.site | {"blog.html": BLOG.format(attributes, slug).encode()}
    (page := visitor(expects=f"Blocked autofocusing|{expects}", service_workers="allow").page).goto(
        server.url + "blog.html"
    )
    page.focus("#comment")
    return page, page.frames[1]


def assert_undisturbed(page):
    page.keyboard.type("nice")
    assert (page.input_value("#comment"), page.evaluate("scrollY")) == ("nice", 0)


def allow_any_origin(server):
    """As GitHub Pages does."""
    respond = server.respond

    def with_header(request, *rest):
        send_head = request.send_head
        anyone = {"Access-Control-Allow-Origin": "*"}
        request.send_head = lambda status, size, headers: send_head(status, size, headers | anyone)
        respond(request, *rest)

    server.respond = with_header


@pytest.mark.long
@pytest.mark.parametrize("attributes", ['sandbox="allow-scripts"', ""])
def test_a_framed_program_waits_to_be_touched_and_then_plays(
    visitor, server, plain_programs, attributes
):
    server.site = plain_programs
    allow_any_origin(server)
    page, frame = embed(visitor, server, "treasure", attributes)
    expect(frame.get_by_role("log")).to_contain_text("Where do you dig?", timeout=30_000)
    assert_undisturbed(page)
    expect(frame.get_by_role("link", name="All games")).to_be_hidden()

    page.locator("iframe").scroll_into_view_if_needed()
    frame.get_by_role("heading").click()
    page.keyboard.type("C4\n")
    expect(frame.get_by_role("log")).to_contain_text("C4")


@pytest.mark.long
def test_a_sandbox_that_cannot_fetch_names_the_permission(visitor, server):
    page, frame = embed(visitor, server, "chaukhana", 'sandbox="allow-scripts"', "CORS|ERR_FAILED")
    expect(frame.get_by_role("alertdialog")).to_contain_text("allow-same-origin", timeout=30_000)
    assert_undisturbed(page)


@pytest.mark.long
@pytest.mark.parametrize("attributes", ["", 'sandbox="allow-scripts"'])
def test_a_game_with_a_page_of_its_own_leaves_the_outer_page_alone(visitor, server, attributes):
    allow_any_origin(server)
    page, frame = embed(visitor, server, "cavalgo", attributes)
    wait_until_ready(frame)
    assert_undisturbed(page)
    frame.click("#new-game")
    expect(frame.locator("#turned")).to_have_text("1")
