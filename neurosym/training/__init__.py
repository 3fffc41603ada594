"""Training a parser. The names here are public, and load torch on first use."""

from neurosym.lazy import lazy_names

_HOMES = {
    "ParserModule": "model.module",
    "ProblemData": "data.module",
    "prepare": "run",
    "publish": "run",
}
__all__ = list(_HOMES)
__getattr__ = lazy_names(__name__, _HOMES)
