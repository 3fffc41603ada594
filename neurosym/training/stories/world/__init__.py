"""Invents stories by simulating a small world and putting it into words."""
