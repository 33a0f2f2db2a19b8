"""What a site needs at a lasting address: a 404 page, an app manifest and a service worker."""

import json

from quadrille.site.pages.assets import Files
from quadrille.site.pages.page_maker import PageMaker, style_sheet
from quadrille.site.pages.policy import strict_policy


def hosting_files(maker: PageMaker) -> Files:
    site, script, css = maker.site, maker.scripts.lost, style_sheet("lost")
    lost = maker.templates.render(
        "404.html",
        script=script,
        css=css,
        policy=strict_policy(script, css),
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
    return maker.icons.files | {
        ".nojekyll": b"",
        "404.html": lost.encode(),
        "manifest.webmanifest": json.dumps(manifest, indent=2, ensure_ascii=False).encode(),
        "sw.js": maker.scripts.worker.encode(),
    }
