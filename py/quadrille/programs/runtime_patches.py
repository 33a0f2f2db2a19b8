"""What only a plain program asks of Pyodide's private workings, so no other game carries it.

Test: test_a_program_waits_without_asyncio_and_may_still_import_it
"""

import sys
import time
from functools import cache
from importlib.machinery import ModuleSpec
from types import CodeType, ModuleType, SimpleNamespace

from pyodide.ffi import run_sync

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
