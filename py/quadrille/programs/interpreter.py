"""What `python main.py` does around a program, in an interpreter that will run it many times."""

import atexit
import gc
import io
import os
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from types import ModuleType

import js

from quadrille.programs import files
from quadrille.programs.halting import HOME, PACKAGES, Halt, release
from quadrille.programs.stage import Plan

ALWAYS_FORGOTTEN = {"turtle"}
OURS = ("quadrille", "_quadrille", "pyodide", "_pyodide", "pyscript", "polyscript", "js")

at_start, usual_path = set(sys.modules), list(filter(None, sys.path))


class Neighbours:
    """Finds the author's `code.py` or `queue.py` before the library's, as a desktop does."""

    plan = Plan("", "", [])

    @classmethod
    def find_spec(cls, name: str, *_: object) -> ModuleSpec | None:
        is_own = name in cls.plan.neighbours
        return PathFinder.find_spec(name, [HOME + cls.plan.folder]) if is_own else None


def forget_program(plan: Plan) -> None:
    """Drops what the last run imported. Compiled packages stay, since they load only once."""
    _close_files()
    new = {name: module for name, module in sys.modules.items() if name not in at_start}
    compiled = (name for name, module in new.items() if ".so" in _file_of(module))
    kept = {*sys.stdlib_module_names, *(name.partition(".")[0] for name in compiled)}
    kept -= ALWAYS_FORGOTTEN
    for name in list(sys.modules):
        top = name.partition(".")[0]
        if top in plan.neighbours or (name in new and top not in kept and not top.startswith(OURS)):
            del sys.modules[name]


def run_main(plan: Plan) -> None:
    folder, Neighbours.plan = HOME + plan.folder, plan
    if Neighbours not in sys.meta_path:
        sys.meta_path.insert(0, Neighbours)
    os.chdir(folder)
    sys.argv, sys.path[:] = [plan.entry], [folder, *usual_path, PACKAGES.rstrip("/")]
    main = sys.modules["__main__"] = ModuleType("__main__")
    main.__file__ = f"{folder}/{plan.entry}"
    exec(compile(Path(main.__file__).read_bytes(), main.__file__, "exec"), vars(main))


def attempt(program: Callable[[], None]) -> bool:
    """Whether it ran to its last line. If not, the log says what Python would."""
    try:
        program()
    except SystemExit as leaving:
        if not isinstance(leaving.code, int | None):
            print(leaving.code, file=sys.stderr)
    except Halt as halted:
        if halted.reason != "exited":
            raise
        release()
    except BaseException as error:
        show_error(error)
        files.offer_published(True)
    else:
        return True
    return False


def show_error(error: BaseException, heading: str = "") -> None:
    """Without the frames that a desktop would not have. `serve` and tests hear the console."""
    summary = traceback.TracebackException.from_exception(error)
    chain = [summary]
    for one in chain:
        one.stack[:] = [frame for frame in one.stack if not frame.filename.startswith("quadrille/")]
        chain += filter(None, (one.__cause__, one.__context__))
    text = heading + "".join(summary.format()).replace(f"{HOME}{Neighbours.plan.folder}/", "")
    js.console.error(text)
    sys.stderr.write(text)


def finish() -> None:
    atexit._run_exitfuncs()
    sys.stdout.flush()
    _close_files()


def _close_files() -> None:
    """What was written to a file that was never closed reaches it only now."""
    found = gc.get_objects()
    for kind in (io.TextIOWrapper, io.BufferedWriter, io.BufferedRandom):
        for file in (one for one in found if type(one) is kind):
            with suppress(AttributeError, ValueError, OSError):  # a stream, or no longer open
                if isinstance(file.name, str) and not file.name.startswith("<"):
                    file.close()


def _file_of(module: object) -> str:
    return str(getattr(module, "__dict__", {}).get("__file__"))
