"""JSON that keeps values exact, and forgiving access to values of doubtful type."""

from __future__ import annotations

import codecs
import json
import math
from contextlib import suppress
from typing import NoReturn

import orjson

from trailview.model.json import Json
from trailview.text.json_size import has_more_values, is_nested_past

USUAL_DEPTH = 200
DEEPEST = 1000  # What the parsers and Python's stack can take.
USUAL_VALUES = 2_000_000  # In one line. Parsed, each takes up to 100 bytes.
LONG_TEXT = USUAL_VALUES  # No shorter text can have too many.
BLANK_LINE = object()

_LEAST_BYTES_PER_ARRAY = len("[]")
_LEAST_BYTES_PER_OBJECT = len('{"":}')
# Each digit becomes a zero, and whatever can stand before an integer's digits becomes a colon.
_AS_OUTLINE = bytes.maketrans(b"123456789,[- \t\r\n", b"000000000:::::::")
_LONG_NUMBER = b"0" * 19  # From this many digits on, an integer may not fit in 64 bits.
_LARGEST_NUMBER = 1e18
_ENCLOSURES = ("{}", "[]", '""')


class PastALimitError(ValueError):
    """The text may well be JSON, but is not parsed."""


class TooManyValuesError(PastALimitError):
    def __init__(self, most: int) -> None:
        super().__init__(f"more than the limit of {most:,} values")


class TooDeepError(PastALimitError):
    def __init__(self, depth: int) -> None:
        super().__init__(f"nested past the limit of {depth} levels")


def loads(data: bytes, depth: int = USUAL_DEPTH) -> Json:
    """Parse exactly, or raise ValueError.

    orjson is fast, but refuses lone surrogates, rounds integers past 64 bits, and ends the process if memory runs
    out while it makes values. Such texts go to `json`.
    """
    if len(data) > depth and is_nested_past(data, depth):
        raise TooDeepError(depth)
    if not has_more_values(data, USUAL_VALUES) and not _has_long_number(data):
        with suppress(orjson.JSONDecodeError):
            return orjson.loads(data)
    return _loads_slowly(data, depth)


def loads_lines(data: bytes, depth: int, *, exact: bool = True, most_values: int = USUAL_VALUES) -> list[Json]:
    """The `line_value` of each line. Without `exact`, integers past 64 bits may come back rounded."""
    lines = data.removesuffix(b"\n").split(b"\n")
    may_be_rounded = exact and _has_long_number(data)
    if len(data) <= LONG_TEXT and not may_be_rounded and not _any_may_be_deep(lines, depth):
        with suppress(orjson.JSONDecodeError):  # Then some line needs the closer look below.
            return list(map(orjson.loads, lines))
    return [line_value(line, depth, most_values) for line in lines]


def line_value(line: bytes, depth: int, most_values: int = USUAL_VALUES) -> Json:
    """The line's value, BLANK_LINE, or the ValueError that it gave."""
    line = line.removeprefix(codecs.BOM_UTF8).strip()  # Files that were joined keep their BOMs.
    if not line:
        return BLANK_LINE
    if has_more_values(line, most_values):
        return TooManyValuesError(most_values)
    try:
        return loads(line, depth)
    except ValueError as error:
        return error


def may_be_deep(data: bytes, depth: int) -> bool:
    """False where the text is too short, or has too few brackets, to be nested past `depth`."""
    if len(data) <= _LEAST_BYTES_PER_OBJECT * depth and b"]" not in data:
        return False
    return data.count(b"{") + data.count(b"[") > depth


def _any_may_be_deep(lines: list[bytes], depth: int) -> bool:
    surely_shallow = _LEAST_BYTES_PER_ARRAY * depth
    return any(may_be_deep(line, depth) for line in lines if len(line) > surely_shallow)


def _has_long_number(data: bytes) -> bool:
    outline = data.translate(_AS_OUTLINE)  # Several times quicker than a pattern.
    return b":" + _LONG_NUMBER in outline or outline.startswith(_LONG_NUMBER)


def _loads_slowly(data: bytes, depth: int) -> Json:
    try:
        text = data.decode("utf-8", "surrogatepass")
    except UnicodeDecodeError:
        text = data.decode("utf-8", "replace")
    try:
        return json.loads(text, parse_constant=refuse_constant, parse_float=_float_or_text, parse_int=_int_or_text)
    except RecursionError:
        raise TooDeepError(depth) from None


def _float_or_text(text: str) -> float | str:
    """JSON allows numbers past any float. As text they lose nothing, and neither does the rest of their record."""
    value = float(text)
    return text if math.isinf(value) else value


def _int_or_text(text: str) -> int | str:
    try:
        return int(text)
    except ValueError:  # Python refuses to convert thousands of digits.
        return text


def refuse_constant(text: str) -> NoReturn:
    raise ValueError(f"{text} is not a JSON number")


def finite_float(text: str) -> float:
    value = float(text)
    if math.isinf(value):
        raise ValueError("a number is too large")
    return value


def dumps(value: Json, *, indent: bool = False) -> str:
    try:
        return orjson.dumps(value, option=orjson.OPT_INDENT_2 if indent else 0).decode()
    except orjson.JSONEncodeError:
        return _dumps_slowly(value, indent=indent)


def _dumps_slowly(value: Json, *, indent: bool) -> str:
    """For what orjson refuses. Lone surrogates are written as escapes."""
    if indent:
        text = json.dumps(value, ensure_ascii=False, indent=2)
    else:
        text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    return text.encode("utf-8", "backslashreplace").decode()


def opened(value: Json) -> Json:
    """The object, array or string that a string holds as JSON; any other value as it is."""
    if not isinstance(value, str):
        return value
    ends = value[:1] + value.rstrip()[-1:]
    if ends not in _ENCLOSURES:
        return value
    inside = line_value(value.encode("utf-8", "surrogatepass"), USUAL_DEPTH)
    return value if isinstance(inside, ValueError) else inside


def as_dict(value: Json) -> dict[str, Json]:
    return value if isinstance(value, dict) else {}


def as_list(value: Json) -> list[Json]:
    return value if isinstance(value, list) else []


def as_dicts(value: Json) -> list[dict[str, Json]]:
    return [item for item in as_list(value) if isinstance(item, dict)]


def as_text(value: Json) -> str:
    if isinstance(value, str):
        return value
    return "" if value is None else dumps(value)


def as_number(value: Json) -> float | None:
    """A number small enough to calculate with, or None."""
    if type(value) in (int, float) and abs(value) < _LARGEST_NUMBER:
        number: float = value
        return number
    return None


def as_status(value: Json) -> int:
    """An HTTP status, from a number or from three digits. 0 for anything else."""
    if type(value) in (int, float):
        return int(value) if 0 < value < 1000 else 0
    if isinstance(value, str) and len(value) == 3 and value.isascii() and value.isdigit():
        return int(value)
    return 0


def flattened(value: dict[str, Json], prefix: str = "") -> dict[str, Json]:
    """Nested objects as one, under dotted names."""
    flat: dict[str, Json] = {}
    for key, member in value.items():
        if isinstance(member, dict) and member:
            flat |= flattened(member, f"{prefix}{key}.")
        else:
            flat[prefix + key] = member
    return flat
