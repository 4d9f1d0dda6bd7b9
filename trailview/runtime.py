"""What trailview changes about the interpreter when it is the program, and not a library in another."""

from __future__ import annotations

import gc
import sys

_DEEPEST_CALLS = 10_000  # JSON nests 1,000 deep under --no-limits.

_is_the_program = False


def take_over() -> None:
    global _is_the_program
    _is_the_program = True
    gc.set_threshold(100_000, 20, 20)  # Importing and indexing make many objects and few cycles.
    sys.setrecursionlimit(_DEEPEST_CALLS)


def is_the_program() -> bool:
    return _is_the_program


def become_a_worker() -> None:
    global _is_the_program
    _is_the_program = False
    sys.setrecursionlimit(_DEEPEST_CALLS)
