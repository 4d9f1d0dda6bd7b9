"""Frozen values, with no I/O: the terms in which every other part speaks."""
