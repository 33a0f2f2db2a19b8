"""JavaScript, for the modules beside this one. In CPython they still import, for pydoc's sake."""

from contextlib import suppress
from typing import TYPE_CHECKING

__all__ = ["JsException", "create_proxy", "js", "to_js"]

if not TYPE_CHECKING:
    js = JsException = create_proxy = to_js = None

with suppress(ImportError):
    import js
    from pyodide.ffi import JsException, create_proxy, to_js
