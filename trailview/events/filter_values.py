"""The values of a filter term, as tests. Each function raises ValueError for a value that it cannot read."""

from __future__ import annotations

import operator
import re
from collections.abc import Callable

from trailview.model.events import Level
from trailview.model.json import Json
from trailview.text import jsonio
from trailview.text.wildcards import fits

Test = Callable[[Json], bool]
_Comparison = Callable[[float, float], bool]

QUOTED = r'"(?:\\.|[^"\\])*"'
PATTERN = r"/(?:\\.|[^/\\])+/"

_COMPARISONS = {">=": operator.ge, "<=": operator.le, ">": operator.gt, "<": operator.lt}  # Longer signs first.
_LEVELS = {level.name.lower(): level for level in Level} | {"warning": Level.WARN, "err": Level.ERROR}


def unquoted(text: str) -> str:
    return re.sub(r"\\(.)", r"\1", text[1:-1])


def pattern_test(text: str) -> Test:
    """For `/a pattern/`. RE2 takes linear time, so that no pattern can hang."""
    import re2  # Slow to import, and few filters have a pattern.

    options = re2.Options()
    options.log_errors = False
    options.case_sensitive = False
    try:
        search = re2.compile(text[1:-1].encode("utf-8", "replace"), options).search
    except re2.error as error:
        reason = error.args[0]
        if isinstance(reason, bytes):
            reason = reason.decode("utf-8", "replace")
        raise ValueError(f"not a valid pattern ({reason})") from None
    return lambda value: search(jsonio.as_text(value).encode("utf-8", "replace")) is not None


def level_test(text: str) -> Test:
    """For `warn` or `>=warn`."""
    compare, name = _split_comparison(text.lower())
    if name not in _LEVELS:
        raise ValueError("the levels are debug, info, warn and error")
    return lambda level: compare(level, _LEVELS[name])


def status_test(text: str) -> Test:
    """For `404`, `5xx` or `>=500`. An event without a status has 0, and never passes."""
    if re.fullmatch(r"\d(xx|\*)", text.lower()):
        hundreds = int(text[0])
        return lambda status: status != 0 and status // 100 == hundreds
    compare, code = _split_comparison(text)
    if not re.fullmatch("[0-9]{1,3}", code):
        raise ValueError("give a status such as 404, 5xx or >=500")
    return lambda status: status != 0 and compare(status, int(code))


def value_test(text: str) -> Test:
    """For a pattern, a comparison with a number, a glob or a literal."""
    if re.fullmatch(PATTERN, text):
        return pattern_test(text)
    if text.startswith(tuple(_COMPARISONS)):
        return _number_test(text)
    if text.startswith('"'):
        return _literal_test(unquoted(text))
    if "*" in text:
        return _glob_test(text)
    return _literal_test(text)


def _split_comparison(text: str) -> tuple[_Comparison, str]:
    for sign, compare in _COMPARISONS.items():
        if text.startswith(sign):
            return compare, text.removeprefix(sign)
    return operator.eq, text


def _number_test(text: str) -> Test:
    compare, operand = _split_comparison(text)
    if not re.fullmatch(r"-?\d+(\.\d+)?", operand):
        raise ValueError(f"`{operand}` is not a number to compare with")
    bound = float(operand)
    return lambda value: type(value) in (int, float) and compare(value, bound)


def _literal_test(text: str) -> Test:
    wanted = text.lower()

    def equals(value: Json) -> bool:
        spelt = value if isinstance(value, str) else jsonio.dumps(value)
        return spelt.lower() == wanted

    return equals


def _glob_test(glob: str) -> Test:
    return lambda value: fits(glob, jsonio.as_text(value))
