"""Where a Windows console differs from the others."""

from __future__ import annotations

import errno
import sys
from functools import cache

_STANDARD_OUTPUT = -11
_STANDARD_ERROR = -12
_PROCESSED_OUTPUT = 0x1
_VIRTUAL_TERMINAL_PROCESSING = 0x4


@cache
def handles_escapes() -> bool:
    """The first call turns that on. False in a console from before Windows 10, which would print them."""
    if sys.platform == "win32":
        _turn_escapes_on(_STANDARD_ERROR)
        return _turn_escapes_on(_STANDARD_OUTPUT)
    return True


def _turn_escapes_on(stream: int) -> bool:
    import ctypes  # Deferred: no other system needs it.

    kernel = ctypes.WinDLL("kernel32")  # type: ignore[attr-defined, unused-ignore]
    kernel.GetStdHandle.restype = ctypes.c_void_p
    handle = ctypes.c_void_p(kernel.GetStdHandle(stream))
    mode = ctypes.c_uint32()
    if not kernel.GetConsoleMode(handle, ctypes.pointer(mode)):
        return False
    return bool(kernel.SetConsoleMode(handle, mode.value | _PROCESSED_OUTPUT | _VIRTUAL_TERMINAL_PROCESSING))


def is_closed_pipe(error: BaseException) -> bool:
    """On Windows, writing to one is an invalid argument. So is a bad file name, but that error has the name."""
    if isinstance(error, BrokenPipeError):
        return True
    is_invalid = isinstance(error, OSError) and error.errno == errno.EINVAL and error.filename is None
    return is_invalid and sys.platform == "win32" and not sys.stdout.isatty()
