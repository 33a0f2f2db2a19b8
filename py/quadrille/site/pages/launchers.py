"""The calls that make PyScript run a program's compiled code."""

RUN = '__import__("sitecustomize").run'
# This imports asyncio, which takes a tenth of a second, so a game that never waits is spared it.
RUN_ASYNC = 'await __import__("_quadrille_tasks").run_main'


def launch(path: str, module: str, *, is_async: bool, is_last: bool) -> str:
    """Fit to stand inside a tag. The last of a page's scripts tells the loader that it has run."""
    call = f"{RUN_ASYNC if is_async else RUN}({path!r}, {module!r}, is_last={is_last})"
    return call.replace("<", "\\x3c")
