"""Ties the solutions of real problems to the words of their questions."""

from neurosym.training.alignment.derivations import derive

__all__ = ["derive"]
