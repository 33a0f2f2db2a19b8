"""With the service worker on: nothing bad is stored, and what turns bad in storage is replaced."""

import pytest
from playwright.sync_api import expect

from tests.support.offline import KEPT, wait_until_kept
from tests.support.visitor import NO_CONNECTION, REFUSED_SCRIPT, button, make_a_move, ready, until

PARTS = "wasm.xz|wasm-end.xz|first.xz|later.xz|wayfinder-code|pyodide.asm.js|/core-"
# Gives each stored copy whose address matches, changed as asked, with a sum of its bytes.
COPIES = """async ([pattern, damage]) => {
  const found = [];
  for (const name of await caches.keys()) {
    const cache = await caches.open(name);
    for (const { url } of await cache.keys()) {
      if (!url.match(pattern)) continue;
      const copy = await (await cache.match(url)).blob();
      let bytes = new Uint8Array(await copy.arrayBuffer());
      if (damage === "cut") bytes = bytes.slice(0, bytes.length / 2);
      if (damage === "changed") bytes[bytes.length >> 1] ^= 1;
      if (damage) await cache.put(url, new Response(new Blob([bytes], { type: copy.type })));
      const sum = new Uint32Array(await crypto.subtle.digest("SHA-256", bytes))[0];
      found.push(`${name} ${url} ${sum}`);
    }
  }
  return found.sort();
}"""


def go_offline(player, server):
    server.is_down = True
    player.context.new_cdp_session(player.page).send("Network.clearBrowserCache")


@pytest.mark.parametrize("damage", ["cut", "changed"])
@pytest.mark.repeats
def test_bad_stored_copies_stay_while_offline_and_are_replaced_without_a_word(
    visitor, server, damage
):
    player = visitor(service_workers="allow", expects=NO_CONNECTION)
    wait_until_kept(page := player.play("wayfinder"))
    right = page.evaluate(COPIES, [PARTS, ""])
    bad = page.evaluate(COPIES, [PARTS, damage])
    assert (len(right), set(right) & set(bad)) == (11, set())

    go_offline(player, server)
    page.reload()
    expect(page.get_by_role("alertdialog")).to_contain_text("There is no connection")
    page.goto(server.url + "licences.txt")
    assert page.evaluate(COPIES, [PARTS, ""]) == bad

    server.is_down = False
    make_a_move(player.play("wayfinder"), "wayfinder")  # which fails at any failure screen
    wait_until_kept(page)
    assert page.evaluate(COPIES, [PARTS, ""]) == right


@pytest.mark.long
def test_a_file_that_has_gone_from_the_cache_is_back_after_the_next_visit(visitor):
    player = visitor(service_workers="allow")
    wait_until_kept(page := player.play("wayfinder"))
    pictures = page.evaluate(COPIES, ["how-to-play", ""])
    page.evaluate("""async () => {
      const cache = await caches.open((await caches.keys()).find((name) => name.endsWith("files")));
      for (const key of await cache.keys()) if (key.url.match("how-to")) await cache.delete(key);
    }""")
    assert page.evaluate(COPIES, ["how-to-play", ""]) == [] != pictures
    page.reload()
    wait_until_kept(ready(page))
    assert page.evaluate(COPIES, ["how-to-play", ""]) == pictures


@pytest.mark.long
def test_a_header_that_the_host_has_taken_back_leaves_the_cache(visitor, server, site):
    player = visitor(service_workers="allow", expects=REFUSED_SCRIPT)
    wait_until_kept(page := player.play("wayfinder"))
    headers = {"Content-Type": "text/html", "Content-Security-Policy": "script-src 'self'"}
    server.instead = {"games/wayfinder/": (200, headers, site["games/wayfinder/index.html"])}.get
    assert "content-security-policy" in page.reload().headers
    server.instead = {}.get
    page.reload()
    make_a_move(ready(page), "wayfinder")


@pytest.mark.long
def test_what_the_host_has_damaged_is_not_stored_and_trying_again_works(visitor, server, site):
    player = visitor(service_workers="allow", expects=NO_CONNECTION)
    (path,) = [path for path in site if "echo-code" in path]
    server.site[path] = site[path][:-1] + bytes([site[path][-1] ^ 1])
    (page := player.page).goto(server.url)
    expect(page.get_by_role("status")).to_contain_text("3 of 4", timeout=45_000)
    page.goto(server.url + "games/echo/")
    expect(page.locator("#failure-cause")).to_contain_text("echo-code")
    assert not [url for url in page.evaluate(KEPT) if "echo" in url and ".bin" in url]

    server.site[path] = site[path]
    with page.expect_event("load"):
        button(page, "Réessayer").click()
    wait_until_kept(ready(page))
    until(page, lambda: any("echo-code" in url for url in page.evaluate(KEPT)))
