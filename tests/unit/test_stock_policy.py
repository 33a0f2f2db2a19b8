"""What a stock page's policy allows, for what its code does."""

import re

import pytest

from quadrille.site.bundle.game_code import GameCode
from quadrille.site.common.markup import find_tags
from quadrille.site.games.stock_policy import stock_policy
from quadrille.site.runtime.syntax import scan

EVAL, INLINE, HOST = "'unsafe-eval'", "'unsafe-inline'", "example.org"


def beyond_the_usual(python, markup=""):
    code = GameCode(authored={"main.py": scan(python, "", True)})
    tags = find_tags(f'{markup}<script type="py">{python}</script>')
    scripts = re.search("script-src ([^;]*)", stock_policy("", tags, code, [], []))[1].split()
    return [one for one in scripts if not one.startswith(("'self'", "'wasm", "'sha256"))]


@pytest.mark.parametrize(
    ("python", "allowed"),
    [
        ("# eval, <script> and https://example.org are only spoken of", []),
        ("print(eval('6 * 7'))", []),
        ("class Function: kind = 'function'", []),
        ("from pyodide.code import run_js as run", [EVAL]),
        ("getattr(pyodide.code, 'run_js')('1')", [EVAL]),
        ("from js import *\neval('1')", [EVAL]),
        ("import js\njs.Function.new('return 1')", [EVAL]),
        ("frame().contentWindow.eval(text)", [EVAL]),
        ("window.setTimeout(f'go({n})', 10)", [EVAL]),
        ("window.setTimeout(go, 10)", []),
        ("box.innerHTML = f'<b>{name}</b>'", []),
        ('box.innerHTML = f\'<b onclick="{action}">' + "." * 300 + "'", [INLINE]),
        ("document.createElement('script')", [INLINE]),
        ("await fetch(f'https://example.org/{name}')", [HOST]),
    ],
)
def test_python_is_judged_by_what_it_does_and_not_by_its_words(python, allowed):
    assert beyond_the_usual(python) == allowed


def test_the_pages_own_javascript_counts():
    assert beyond_the_usual("", "<script>eval(1); fetch('//example.org')</script>") == [HOST, EVAL]
