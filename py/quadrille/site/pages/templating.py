"""Rendering pages, with everything escaped and a policy that allows only their own scripts."""

import base64
import hashlib
import traceback
from pathlib import Path

from jinja2 import Environment, FunctionLoader, StrictUndefined, TemplateError, TemplateSyntaxError
from markupsafe import Markup

from quadrille.site.errors import BuildError
from quadrille.site.inputs.text import read_text
from quadrille.site.project import Project

TEMPLATES = Path(__file__).with_name("templates")


def content_policy(script: str, css: str) -> str:
    def pinned(text: str) -> str:
        return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"

    rules = [
        "default-src 'self'",
        f"script-src 'self' 'wasm-unsafe-eval' {pinned(script)}",
        f"style-src 'self' {pinned(css)}",
        "img-src 'self' data:",
        "object-src 'none'",
        "base-uri 'self'",
        "form-action 'none'",
    ]
    return "; ".join(rules)


class Templates:
    """Finds `index.html`, `games/<slug>/index.html` and the site's own templates."""

    def __init__(self, project: Project) -> None:
        def load(name: str) -> tuple[str, str, None]:
            own = TEMPLATES / name
            return read_text(own if own.exists() else project.source(name), name), name, None

        self._jinja = Environment(
            loader=FunctionLoader(load),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
        )

    def render(self, name: str, *, script: str, css: str, strict: bool, **values: object) -> bytes:
        """Scripts and styles are inlined, so one request is enough to paint the page."""
        policy = content_policy(script, css) if strict else None
        try:
            template = self._jinja.get_template(name)
            page = template.render(script=Markup(script), css=Markup(css), policy=policy, **values)
        except TemplateSyntaxError as error:
            raise BuildError(f"{error.filename}, line {error.lineno}: {error.message}") from None
        except TemplateError as error:
            frames = traceback.extract_tb(error.__traceback__)
            lines = [frame.lineno for frame in frames if frame.filename == name]
            raise BuildError(f"{name}, line {lines[-1] if lines else 1}: {error}") from None
        return page.encode()
