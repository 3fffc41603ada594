"""Draws solutions. `to_html`, `to_svg`, `to_dot` and `to_graphml` are public (docs/views.md)."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from neurosym.views.interchange import to_dot as to_dot
    from neurosym.views.interchange import to_graphml as to_graphml
    from neurosym.views.pages import to_html as to_html
    from neurosym.views.pages import to_svg as to_svg

# Imported on first use, so that printing to a terminal never loads Graphviz.
_HOMES = {
    "to_dot": "interchange",
    "to_graphml": "interchange",
    "to_html": "pages",
    "to_svg": "pages",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'neurosym.views' has no attribute {name!r}")
    return getattr(import_module(f"neurosym.views.{_HOMES[name]}"), name)
