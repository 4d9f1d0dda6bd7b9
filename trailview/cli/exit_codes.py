"""How a command can end."""

from enum import IntEnum


class ExitCode(IntEnum):
    DONE = 0
    NEGATIVE = 1  # An answer, not an error: a search found nothing, or a check found something.
    REFUSED = 2  # Also for a failure of trailview's own.
    UNCHECKED = 3  # An audit found nothing, but could not check everything.
    INTERRUPTED = 130
    CLOSED_PIPE = 141
