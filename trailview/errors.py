"""The failures that trailview reports to people."""


class TrailviewError(Exception):
    """A failure whose message names the file, the cause and the remedy in one line."""


class PlacedError(TrailviewError):
    """A failure of one file or folder. A list that names the place already shows only the `cause`."""

    def __init__(self, where: str, cause: str) -> None:
        super().__init__(f"{where}: {cause}")
        self.where = where
        self.cause = cause


class LimitError(PlacedError):
    """The input is past one of the size limits."""

    def __init__(self, where: str, limit: str) -> None:
        super().__init__(where, f"past the limit of {limit}; pass --no-limits if you trust it")


class NotABundleError(PlacedError):
    """The path holds nothing in a format that trailview reads."""


class DecompressionError(NotABundleError):
    """Nothing of a file can be decompressed, so it may well have been a bundle."""


class UnreadableError(PlacedError):
    """One file cannot be opened; the rest of its bundle may be fine."""


class ReplayError(TrailviewError):
    """A page replay cannot be played on from here. The rest of its bundle is fine."""

    is_a_limit = False

    @staticmethod
    def past_limit(limit: str) -> "ReplayError":
        error = ReplayError(f"the replay is past the limit of {limit}; pass --no-limits if you trust it")
        error.is_a_limit = True
        return error


class CancelledError(Exception):
    """Raised by a progress callback to stop work whose result nobody wants any more."""


def cause_of(error: TrailviewError) -> str:
    """For where the place is named already."""
    return error.cause if isinstance(error, PlacedError) else str(error)


def crash_line(error: BaseException) -> str:
    """Describe a bug by its type and place only: its message and locals may hold evidence."""
    place = ""
    trace = error.__traceback__
    while trace is not None:
        module = trace.tb_frame.f_globals.get("__name__", "")
        if module.startswith("trailview") or not place.startswith(" in trailview"):
            place = f" in {module}, line {trace.tb_lineno}"
        trace = trace.tb_next
    return f"internal error: {type(error).__name__}{place}; please report this line, which holds no bundle contents"
