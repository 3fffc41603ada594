"""Draws solutions. `to_html`, `to_svg`, `to_dot` and `to_graphml` are public (docs/views.md)."""

from typing import TYPE_CHECKING

from neurosym.lazy import lazy_names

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
__getattr__ = lazy_names(__name__, _HOMES)
