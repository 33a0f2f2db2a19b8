"""Python's grammar of keys and JavaScript's, held to one table."""

import json
from pathlib import Path

import pytest

from quadrille.saves.keys import name_to_continue, parse_name, prefix_of
from quadrille.saves.links import parse_link
from tests.support.hub_scripts import call_hub

# A name; its slot, link, status and number; and the query of the page that opens it.
TABLE = json.loads((Path(__file__).parents[1] / "fixtures/keys.json").read_bytes())


@pytest.mark.parametrize("site", ["/", "/my%20site/games/", "@0123abcd/", "/C:/jeux/"])
def test_both_languages_read_and_write_every_name_alike(site):
    for text, slot, link, status, number, query in TABLE:
        name, key = parse_name(text), f"quadrille:{site}games/x/:{text}"
        address = f"{query}#continue={text}"
        assert name == (slot, link and tuple(link), status, number)
        assert (f"{prefix_of(site + 'games/x/')}{name}", name.address) == (key, address)
        assert (parse_link(query, 100), name_to_continue(address[len(query) :])) == (
            name.link,
            name,
        )
        parts = {"slot": slot, "link": link, "status": status, "number": number}
        assert call_hub("parse", key, site) == parts | {"key": key, "address": address}


@pytest.mark.parametrize(
    "key", ["quadrille:/fork/games/x/:game", "quadrille:/games/x/games/y/:game", "other", ""]
)
def test_the_hub_passes_over_the_keys_of_other_sites(key):
    assert call_hub("parse", key, "/") is None
