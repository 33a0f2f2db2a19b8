"""What every page of one build has in common, and rendering a page within that."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from quadrille.site.common.files import Files, digest
from quadrille.site.common.paths import WEB
from quadrille.site.common.text import read_text
from quadrille.site.config.editions import Edition
from quadrille.site.config.site_toml import Site
from quadrille.site.pages.fonts import Style, embed_font, link_font, resolve_fonts
from quadrille.site.pages.icons import Icons
from quadrille.site.pages.policy import Policy
from quadrille.site.pages.templating import Templates
from quadrille.site.runtime.archives import unpacked_digest
from quadrille.site.runtime.files import Runtime
from quadrille.site.runtime.scripts import Scripts

BUILD_ID = "--build--"  # `serve` fills it in as it sends a page


class Rendered(NamedTuple):
    html: str
    needs: Files


@dataclass(frozen=True)
class Frame:
    site: Site
    edition: Edition
    runtime: Runtime
    scripts: Scripts
    templates: Templates
    icons: Icons
    config: dict[str, object]  # PyScript's, for a game that adds nothing to it
    has_hub: bool
    slugs: list[str]
    ahead: list[str]  # the games that are kept offline without being asked for


def style_sheet(name: str) -> str:
    return read_text(WEB / "styles" / f"{name}.css")


def styled(frame: Frame, css: str, home: Path, root: str) -> Style:
    """With its fonts published. Those that it names by file lie in `home`."""
    publish = link_font if frame.edition.is_hosted else embed_font
    return resolve_fonts(css.strip(), home, frame.runtime.node_modules, root, publish)


def digests_of(files: Files) -> dict[str, str]:
    """An xz file has a second one, for what the page keeps of it unpacked."""
    unpacked = {
        path.removesuffix(".xz.bin"): unpacked_digest(file)
        for path, file in files.items()
        if path.endswith(".xz.bin") and isinstance(file, bytes)
    }
    return dict(sorted(({path: digest(file) for path, file in files.items()} | unpacked).items()))


def render_page(
    frame: Frame,
    template: str,
    needs: Files,
    *,
    root: str,
    style: Style,
    script: str,
    policy: Policy | str,
    data: Mapping[str, object],
    values: Mapping[str, object],
) -> Rendered:
    """`data` is for the page's script, and `values` for its template."""
    edition, icon = frame.edition, frame.icons.main
    saves = f"@{frame.site.id}/" if edition.saves_by_id else None
    needs = needs | style.fonts | {icon: frame.icons.files[icon]}
    common: dict[str, object] = {
        "root": root,
        "saves": saves,
        "slugs": frame.slugs,
        "ahead": frame.ahead,
        # The loader and the service worker learn from these what belongs to the page.
        "sizes": {name: len(needs[name]) for name in sorted(needs)},
        "digests": digests_of(needs),
        **({"build": BUILD_ID} if edition.is_live else {}),
    }
    html = frame.templates.render(
        template,
        script=script,
        css=style.css,
        policy=str(policy) if edition.is_hosted else None,  # or it makes modules by inline script
        data=common | dict(data),
        root=root,
        edition=edition.name,
        index=edition.page_name,
        icons=frame.icons.path,
        icon=icon,
        picture=frame.icons.picture,
        site=frame.site,
        site_url=frame.site.url,
        is_copy=edition.is_copy,
        has_hub=frame.has_hub,
        saves=saves,
        **values,
    )
    return Rendered(html, needs)
