"""Training a parser. The names here are public, and load torch on first use."""

from importlib import import_module
from typing import Any

_HOMES = {
    "ParserModule": "model.module",
    "ProblemData": "data.module",
    "prepare": "run",
    "publish": "run",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module '{__name__}' has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
