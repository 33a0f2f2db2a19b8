# The page's global scope. No stubs for it install on Python 3.11.
from typing import Any

def __getattr__(name: str) -> Any: ...
