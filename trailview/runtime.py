"""What trailview changes about the interpreter when it is the program, and not a library in another."""

from __future__ import annotations

import gc
import sys

DEEPEST_CALLS = 4000
"""Enough for JSON 1,000 deep, as --no-limits allows. With twice as many, `json` overruns Windows' stack of 1 MB."""

_is_the_program = False


def take_over() -> None:
    global _is_the_program
    _is_the_program = True
    gc.set_threshold(100_000, 20, 20)  # Importing and indexing make many objects and few cycles.
    sys.setrecursionlimit(DEEPEST_CALLS)


def is_the_program() -> bool:
    return _is_the_program


def become_a_worker() -> None:
    global _is_the_program
    _is_the_program = False
    sys.setrecursionlimit(DEEPEST_CALLS)
