"""Just enough of `js` to run quadrille.browser in CPython: tabs that share one storage."""

import importlib
import sys
from collections import defaultdict
from functools import cache
from importlib.machinery import SourceFileLoader
from itertools import count
from types import SimpleNamespace
from unittest.mock import patch

MODULES = ("session", "timing", "controls", "audio")
# Each tab runs the modules anew, but they need compiling only once.
COMPILED_ONCE = cache(SourceFileLoader.get_code)


class JsException(Exception):
    pass


class Node:
    """Any element. What it is not taught, it ignores."""

    hidden = open = firstElementChild = False
    textContent = ""

    def __init__(self, **members):
        self.listeners, self.children, self.dataset = defaultdict(list), [], SimpleNamespace()
        vars(self).update(members)

    def __getattr__(self, name):
        return lambda *_, **__: None

    def addEventListener(self, kind, handler, _options=None):
        self.listeners[kind].append(handler)

    def fire(self, kind, **details):
        for handler in self.listeners[kind]:
            handler(Node(type=kind, **details))

    def getAttribute(self, name):
        return name.removeprefix("data-")

    def append(self, *nodes):
        self.children += nodes

    prepend = append

    def replaceChildren(self):
        self.children = []

    def closest(self, _selector):
        return self


class Device:
    def __init__(self):
        self.storage, self.is_full, self.clock = {}, False, count(1_800_000_000_000)

    def getItem(self, key):
        return self.storage.get(key)

    def setItem(self, key, text):
        if self.is_full and len(text) > len(self.storage.get(key, "")):
            raise JsException("QuotaExceededError")
        self.storage[key] = text

    def removeItem(self, key):
        self.storage.pop(key, None)


class Tab:
    """A page with its own copy of the modules, which are its attributes."""

    def __init__(self, device, query="", arrival="navigate"):
        self.query, self.timers, self.frames = query, {}, []
        self.elements, handles = defaultdict(Node), count(1)

        def set_timeout(action, ms):
            self.timers[handle := next(handles)] = ms, action
            return handle

        self.window = Node(
            setTimeout=set_timeout,
            clearTimeout=lambda handle: self.timers.pop(handle, None),
            requestAnimationFrame=self.frames.append,
        )
        self.js = SimpleNamespace(
            window=self.window,
            document=Node(
                getElementById=self.elements.__getitem__,
                querySelectorAll=lambda selector: [self.elements[selector]],
                createElement=lambda _: Node(),
                activeElement=Node(),
                documentElement=Node(),
            ),
            location=Node(pathname="/games/x/", search=query, protocol="https:", href="https:"),
            performance=Node(getEntriesByType=lambda _: [Node(type=arrival)]),
            navigator=Node(getGamepads=list),
            localStorage=device,
            Object=Node(keys=lambda _: list(device.storage)),
            Date=Node(now=lambda: next(device.clock), new=lambda _: Node()),
            Event=Node(new=str),
            dispatchEvent=self.window.fire,
        )
        ffi = SimpleNamespace(JsException=JsException, create_proxy=lambda f: f, to_js=lambda o: o)
        importlib.import_module("quadrille._slots")  # pure modules stay shared
        with (
            patch.dict(sys.modules, {"js": self.js, "pyodide.ffi": ffi}),
            patch.object(SourceFileLoader, "get_code", COMPILED_ONCE),
        ):
            for name in [name for name in sys.modules if name.startswith("quadrille.browser.")]:
                del sys.modules[name]
            for name in MODULES:
                setattr(self, name, importlib.import_module(f"quadrille.browser.{name}"))

    def click(self, name):
        self.elements[name].fire("click")

    def shows(self, name):
        return "hidden" in vars(self.elements[name]) and not self.elements[name].hidden

    def wait(self, ms):
        for handle, (due, action) in list(self.timers.items()):
            if due <= ms and self.timers.pop(handle, None):
                action()

    def earlier(self):
        """Opens Earlier games, and gives their summaries."""
        self.click("shell-earlier-open")
        return [row.children[0].textContent for row in self.elements["shell-earlier-list"].children]

    def bring_back(self, summary):
        number = self.earlier().index(summary)
        rows = self.elements["shell-earlier-list"]
        rows.fire("click", target=rows.children[number])
