"""What only a plain program asks of Pyodide's private workings, so no other game carries it.

Test: test_a_program_waits_without_asyncio_and_may_still_import_it
"""

import sys
import time
from functools import cache
from importlib.machinery import ModuleSpec
from types import CodeType, FrameType, ModuleType, SimpleNamespace

from pyodide.ffi import run_sync

CONVERSION_FILES = ("<frozen abc>", "_pyodide/_core_docs.py")

patches = __import__("_quadrille_patches")
original_after_import = patches.after_import
replacements: dict[str, dict[str, object]] = {}  # by module


def wait_for(promise: object) -> None:
    """`run_sync` would import asyncio, which is slow, only to wrap the promise and unwrap it."""
    real = sys.modules.get("asyncio")  # which a wait may have caught half imported

    def unwrapped(awaitable: object) -> object:
        del sys.modules["asyncio"]
        if real:
            sys.modules["asyncio"] = real
        return awaitable

    sys.modules["asyncio"] = SimpleNamespace(ensure_future=unwrapped)  # type: ignore[assignment]
    run_sync(promise)


def is_converting_a_value() -> bool:
    """Pyodide makes a class for each new kind of JavaScript value, and registers it with `abc`.

    That Python runs above a JavaScript frame, though `can_run_sync` is true. A wait there is fatal.
    Test: test_a_program_is_not_paused_while_pyodide_converts_a_value
    """
    frame: FrameType | None = sys._getframe()
    while frame and frame.f_code.co_filename not in CONVERSION_FILES:
        frame = frame.f_back
    return frame is not None


def replace_in(module: str, **functions: object) -> None:
    """Now, or once it is imported. Few programs do import it, and the others need not wait."""
    replacements[module] = functions
    if module in sys.modules:
        vars(sys.modules[module]).update(functions)


def after_import(module: ModuleType) -> None:
    sleep = time.sleep
    original_after_import(module)
    time.sleep = sleep  # with asyncio, Pyodide puts in one that knows nothing of replays
    vars(module).update(replacements.get(module.__name__, {}))


@cache
def _compiled(source: str) -> CodeType:
    return compile(source, "<string>", "exec", dont_inherit=True)


def create_module(spec: ModuleSpec) -> ModuleType | None:
    """Each run imports turtle.py anew, and it would compile a hundred functions every time."""
    if spec.name != "turtle":
        return None
    module = ModuleType(spec.name)
    vars(module)["exec"] = lambda source, names: exec(_compiled(source), names)
    return module


vars(patches).update(after_import=after_import)
vars(sys.modules["sitecustomize"].importer).update(create_module=create_module)
