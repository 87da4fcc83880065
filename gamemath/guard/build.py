"""Forwards `Guard` to the modules that do not import it from `guard.py` yet."""

from gamemath.guard.guard import Guard

__all__ = ["Guard"]
