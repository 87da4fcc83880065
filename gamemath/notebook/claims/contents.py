"""The former name of `toc`."""

from gamemath.notebook.claims.toc import SUFFIXES, listed, read_yaml

__all__ = ["SUFFIXES", "listed", "read_yaml"]
