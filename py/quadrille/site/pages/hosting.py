"""What a site needs at a lasting address: a 404 page, an app manifest and a service worker."""

import json
import re
from functools import partial

from quadrille.site.inputs.site_toml import waiting_words
from quadrille.site.pages.assets import Files
from quadrille.site.pages.fonts import embed_font, resolve_fonts
from quadrille.site.pages.page_maker import PageMaker, style_sheet
from quadrille.site.pages.policy import strict_policy
from quadrille.site.project import WEB

SCOPE = "/--scope--/"  # the worker puts the site's path here


def hosting_files(maker: PageMaker, copied: list[str], languages: dict[str, str]) -> Files:
    """`copied` names the plain files of which the hub keeps copies."""
    site, script, css = maker.site, maker.scripts.lost, style_sheet("lost")
    if re.search("[\u0900-\u097f]", site.name + site.phrases["no_page"]):  # Devanagari
        modules = maker.runtime.node_modules
        css += resolve_fonts(style_sheet("font"), WEB, modules, "", embed_font).css
    lost = maker.templates.render(
        "404.html",
        script=script,
        css=css,
        policy=strict_policy(script, css) + "; font-src data:",
        site=site,
        say=site.phrases,
        icon=maker.icons.inline(),
    )
    manifest = {
        "name": site.name,
        "short_name": site.name,
        "description": site.description,
        "lang": site.language,
        "start_url": "./",
        "scope": "./",
        "display": "standalone",
        "background_color": "#f7f2e7",
        "theme_color": "#171a33",
        "icons": maker.icons.listed,
    }
    listed = json.dumps(manifest, indent=2, ensure_ascii=False).encode()
    told = json.dumps({"detour": _detour(maker, languages), "copied": copied})
    return maker.icons.files | {
        ".nojekyll": b"",
        "404.html": lost.encode(),
        "manifest.json": listed,
        "manifest.webmanifest": listed,  # where apps that are already installed look
        "sw.js": f"self.site={told};\n{maker.scripts.worker}".encode(),
    }


def _detour(maker: PageMaker, languages: dict[str, str]) -> str:
    """The page that the worker shows when the host does not give the one that was asked for."""
    site = maker.site
    page, _ = maker.render(
        "detour.html",
        {},
        root="./",
        home=WEB,
        css=style_sheet("font") + style_sheet("lost"),
        script=maker.scripts.detour,
        data={"root": SCOPE, "name": site.slug, "say": site.phrases}
        | waiting_words(site, languages),
        # Its icon shows whether the site has moved, by loading from wherever the host sends it.
        make_policy=partial(strict_policy, images="* data:"),
        values={"base": SCOPE, "say": site.phrases},
    )
    return page
