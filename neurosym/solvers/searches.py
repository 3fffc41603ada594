"""The search that solvers try before plain evaluation. The tree reader needs it too, so it lives
with the lowerings."""

from neurosym.compiler.searches import search_operator

__all__ = ["search_operator"]
