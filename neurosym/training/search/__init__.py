"""Finds solutions for problems that come with only their answers."""
