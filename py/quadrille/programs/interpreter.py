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

from quadrille.programs.halting import GAMES_FOLDER, PACKAGES_FOLDER, Halt, release
from quadrille.programs.page import Program, page
from quadrille.programs.recording import Outcome

ALWAYS_FORGOTTEN = {"turtle", "tempfile", "uuid"}  # they hold state from the last run
OURS = ("quadrille", "_quadrille", "pyodide", "_pyodide", "pyscript", "polyscript", "js")

modules_at_start, library_path = set(sys.modules), list(filter(None, sys.path))


class LocalModuleFinder:
    """Finds the author's `code.py` or `queue.py` before the library's, as a desktop does."""

    program = Program("", "", [], {})

    @classmethod
    def find_spec(cls, name: str, *_: object) -> ModuleSpec | None:
        is_own = name in cls.program.local_modules
        return PathFinder.find_spec(name, [GAMES_FOLDER + cls.program.folder]) if is_own else None


def forget_program(program: Program) -> None:
    """Drops what the last run imported. Compiled packages stay, since they load only once."""
    _close_files()
    new = {name: module for name, module in sys.modules.items() if name not in modules_at_start}
    compiled = (name for name, module in new.items() if ".so" in _file_of(module))
    cached = {*sys.stdlib_module_names, *(name.partition(".")[0] for name in compiled)}
    cached -= ALWAYS_FORGOTTEN
    for name in list(sys.modules):
        top = name.partition(".")[0]
        if top in program.local_modules or (
            name in new and top not in cached and not top.startswith(OURS)
        ):
            del sys.modules[name]


def run_main(program: Program) -> None:
    folder, LocalModuleFinder.program = GAMES_FOLDER + program.folder, program
    if LocalModuleFinder not in sys.meta_path:
        sys.meta_path.insert(0, LocalModuleFinder)
    os.chdir(folder)
    sys.argv, sys.path[:] = [program.entry], [folder, *library_path, PACKAGES_FOLDER.rstrip("/")]
    main = sys.modules["__main__"] = ModuleType("__main__")
    main.__file__ = f"{folder}/{program.entry}"
    exec(compile(Path(main.__file__).read_bytes(), main.__file__, "exec"), vars(main))


def call(code: Callable[[], None], then: Callable[[], None]) -> Outcome:
    """`then` follows if it runs to its last line. If not, the log says what Python would."""
    try:
        code()
        then()
    except SystemExit as leaving:
        if not isinstance(leaving.code, int | None):
            print(leaving.code, file=sys.stderr)
    except Halt as halted:
        if halted.reason != "exited":
            raise
        release()
    except BaseException as error:
        window = page().window
        if not (window and window.is_from_closing(error)):
            show_error(error)
            return "crashed"
    return "ended"


def show_error(error: BaseException, heading: str = "") -> None:
    """Without the frames that a desktop would not have."""
    if isinstance(error, ModuleNotFoundError) and error.name in ("turtle", "tkinter"):
        error.add_note("A page has this module only if the author's own code imports it.")
    summary = traceback.TracebackException.from_exception(error)
    chain = [summary]
    for one in chain:
        one.stack[:] = [frame for frame in one.stack if not frame.filename.startswith("quadrille/")]
        chain += filter(None, (one.__cause__, one.__context__))
    text = heading + "".join(summary.format()).replace(
        f"{GAMES_FOLDER}{LocalModuleFinder.program.folder}/", ""
    )
    page().report_traceback(text)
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
