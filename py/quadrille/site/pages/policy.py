"""The content security policy of our own pages."""

import base64
import hashlib
import re
from collections.abc import Iterable
from typing import NamedTuple

from quadrille.site.common.files import Files

ORIGIN = re.compile(r"""(?:\b(?:https|wss):|["'(])//([a-z0-9][a-z0-9.-]*\.[a-z]{2,}(?::\d+)?)""")
FIXED = "worker-src 'self' blob:; object-src 'none'; base-uri 'self'"


class Policy(NamedTuple):
    scripts: frozenset[str]  # the hashes of inline ones
    styles: frozenset[str]
    may_eval: bool = False
    hosts: tuple[str, ...] = ()
    images: str = "'self' data:"

    def allowing(self, others: Iterable["Policy"]) -> "Policy":
        """Their inline scripts and styles too."""
        everyone = [self, *others]
        return self._replace(
            scripts=frozenset(one for policy in everyone for one in policy.scripts),
            styles=frozenset(one for policy in everyone for one in policy.styles),
        )

    def __str__(self) -> str:
        scripts, styles = (" ".join(sorted(hashes)) for hashes in (self.scripts, self.styles))
        others = "".join(f" {host}" for host in self.hosts)
        evaluation = " 'unsafe-eval'" * self.may_eval
        return (
            f"default-src 'self'{others}; "
            f"script-src 'self' 'wasm-unsafe-eval'{evaluation} {scripts}{others}; "
            f"style-src 'self' {styles}; img-src {self.images}; {FIXED}; form-action 'none'"
        )


def strict_policy(script: str, css: str) -> Policy:
    return Policy(frozenset([pinned(script)]), frozenset([pinned(css)]))


def allowing_eval(site: Files) -> Files:
    """For tests, as Playwright evaluates some expressions in the page. All else stays refused."""
    usual = b"&#39;wasm-unsafe-eval&#39;"
    pages = {path: bytes(file) for path, file in site.items() if path.endswith(".html")}
    return site | {
        p: page.replace(usual, usual + b" 'unsafe-eval'", 1) for p, page in pages.items()
    }


def hosts_in(texts: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted({host for text in texts for host in ORIGIN.findall(text)}))


def pinned(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
