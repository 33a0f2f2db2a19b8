"""What a site needs at a lasting address: a 404 page, an app manifest and a service worker."""

import json
from urllib.parse import urlsplit

from quadrille.site.common.files import Files
from quadrille.site.common.paths import WEB
from quadrille.site.config.site_toml import waiting_words
from quadrille.site.pages.fonts import embed_font, has_devanagari, resolve_fonts
from quadrille.site.pages.frame import Frame, render_page, style_sheet, styled
from quadrille.site.pages.hub_page import Card, Hub
from quadrille.site.pages.policy import strict_policy

SCOPE = "/--scope--/"  # the worker puts the site's path here


def hosting_files(frame: Frame, hub: Hub, cards: list[Card]) -> Files:
    site = frame.site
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
        "icons": frame.icons.listed,
    }
    listed = json.dumps(manifest, indent=2, ensure_ascii=False).encode()
    told = json.dumps({"notice": _host_notice(frame, hub, cards), "copied": hub.copied})
    return frame.icons.files | {
        ".nojekyll": b"",
        "404.html": _not_found(frame).encode(),
        "manifest.json": listed,
        "manifest.webmanifest": listed,  # where apps that are already installed look
        "sw.js": f"self.site={told};\n{frame.scripts.worker}".encode(),
    }


def _not_found(frame: Frame) -> str:
    site, script, css = frame.site, frame.scripts.not_found, style_sheet("notice")
    if has_devanagari(site.name, site.phrases["no_page"]):
        css += resolve_fonts(
            style_sheet("font"), WEB, frame.runtime.node_modules, "", embed_font
        ).css
    return frame.templates.render(
        "404.html",
        script=script,
        css=css,
        policy=f"{strict_policy(script, css)}; font-src data:",
        site=site,
        path=urlsplit(f"{site.url}/").path if site.url else "",
        say=site.phrases,
        icon=frame.icons.inline(),
    )


def _host_notice(frame: Frame, hub: Hub, cards: list[Card]) -> str:
    """The page that the worker shows when the host does not give the one that was asked for."""
    site, script = frame.site, frame.scripts.host_notice
    style = styled(frame, hub.font_css + style_sheet("notice"), WEB, "./")
    words = waiting_words(site, {card.game.slug: card.game.language for card in cards})
    return render_page(
        frame,
        "host-notice.html",
        {},
        root="./",
        style=style,
        script=script,
        # Its icon shows whether the site has moved, by loading from wherever the host sends it.
        policy=strict_policy(script, style.css)._replace(images="* data:"),
        data={"root": SCOPE, "name": site.slug, "say": site.phrases} | words,
        values={"base": SCOPE, "say": site.phrases},
    ).html
