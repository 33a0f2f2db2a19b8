"""Loaded with asyncio: starts a program that waits, and lets no task fail in silence."""

import asyncio
from collections.abc import Coroutine
from traceback import format_exception
from typing import Any

from pyodide.ffi import can_run_sync

CHECK_SECONDS = 0.25

loader, patches = __import__("_quadrille_loader"), __import__("_quadrille_patches")
loop = asyncio.get_event_loop()
original_create_task, original_run = loop.create_task, asyncio.run
running: set[asyncio.Task[Any]] = set()


async def run_main(file: str, module: str = "", *, is_last: bool = False) -> None:
    """It counts as having run when it first waits, and its tasks have had their first turn."""
    has_failed = False
    if is_last:
        loop.call_soon(loop.call_soon, lambda: has_failed or loader.main_has_run())
    try:
        if coroutine := __import__("sitecustomize").run(file, module):
            await coroutine
    except BaseException as error:
        if is_clean_exit(error):
            return
        has_failed = True
        raise


def is_clean_exit(error: BaseException) -> bool:
    return isinstance(error, SystemExit) and not error.code


def report(error: BaseException) -> None:
    if not is_clean_exit(error):
        loader.report_error("".join(format_exception(error)))


def check(task: asyncio.Task[Any], is_reported: bool = False) -> None:
    """asyncio reports a failed task only once it is garbage, which may be never."""
    error, is_unhandled = patches.peek_at_failure(task)
    if is_unhandled:
        if not is_reported:
            report(error)
        loop.call_later(CHECK_SECONDS, check, task, True)
    elif is_reported:  # it has been awaited after all
        loader.hide_error("".join(format_exception(error)))


def finished(task: asyncio.Task[Any]) -> None:
    running.discard(task)
    if patches.peek_at_failure(task)[1]:
        loop.call_later(CHECK_SECONDS, check, task)


def create_task(coroutine: Coroutine[Any, Any, Any], **options: Any) -> asyncio.Task[Any]:
    return watched(original_create_task(coroutine, **options))


def start_now(coroutine: Coroutine[Any, Any, Any]) -> None:
    eager: dict[str, Any] = {"eager_start": True}
    watched(asyncio.Task(coroutine, loop=loop, **eager))


def watched(task: asyncio.Task[Any]) -> asyncio.Task[Any]:
    running.add(task)
    task.add_done_callback(finished)
    return task


def run(coroutine: Coroutine[Any, Any, Any], **options: Any) -> Any:
    """Only some browsers can block. In the others, the program carries on as a task."""
    if can_run_sync():
        return original_run(coroutine, **options)
    create_task(coroutine)
    return None


def on_loop_error(_loop: object, context: dict[str, Any]) -> None:
    if "exception" in context:
        report(context["exception"])
    else:
        loop.default_exception_handler(context)


patches.replace_task_functions(loop, create_task, run)
loop.set_exception_handler(on_loop_error)
