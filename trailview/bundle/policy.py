"""Reading the `[privacy]` table of a `trailview.toml`."""

from __future__ import annotations

from trailview.errors import TrailviewError
from trailview.model.config import Policy
from trailview.model.json import Json

_KEYS = ("allow", "allow_exactly", "also", "drop", "keep", "patterns", "strict")


def read_policy(table: Json) -> Policy:
    """Raises TrailviewError, naming the key, for whatever is wrong."""
    if not isinstance(table, dict):
        raise TrailviewError("`privacy`: must be a table; write [privacy] on a line of its own")
    for key in table:
        if key not in _KEYS:
            raise TrailviewError(f"`privacy.{key}`: unknown key; the keys of [privacy] are {', '.join(_KEYS)}")
    is_strict = table.get("strict", False)
    if not isinstance(is_strict, bool):
        raise TrailviewError("`privacy.strict`: must be true or false")
    return Policy(
        also=_texts(table, "also"),
        allow=_texts(table, "allow"),
        allow_exactly=_texts(table, "allow_exactly"),
        drop=_texts(table, "drop"),
        keep=_texts(table, "keep"),
        patterns=_patterns(table.get("patterns", {})),
        is_strict=is_strict,
    )


def _texts(table: dict[str, Json], key: str) -> tuple[str, ...]:
    value = table.get(key, [])
    if not isinstance(value, list) or not all(isinstance(item, str) for item in value):
        raise TrailviewError(f'`privacy.{key}`: must be a list of strings, such as ["a", "b"]')
    if not all(item.strip() for item in value):
        raise TrailviewError(f"`privacy.{key}`: holds an empty string; remove it")
    return tuple(value)


def _patterns(table: Json) -> tuple[tuple[str, str], ...]:
    if not isinstance(table, dict):
        raise TrailviewError("`privacy.patterns`: must be a table; write [privacy.patterns] on a line of its own")
    for name, pattern in table.items():
        if fault := _fault_of(pattern):
            raise TrailviewError(f"`privacy.patterns.{name}`: {fault}")
    return tuple(table.items())


def _fault_of(pattern: Json) -> str | None:
    import re2  # Slow to import, and few files have a pattern.

    if not isinstance(pattern, str):
        return "must be a string, such as 'CUST-[0-9]{6}'"
    options = re2.Options()
    options.log_errors = False
    try:
        compiled = re2.compile(pattern.encode(), options)
    except re2.error as error:
        return f"is not an RE2 pattern ({error.args[0].decode('utf-8', 'replace')}); correct it"
    if compiled.search(b""):
        return "matches an empty text; make it ask for at least one character"
    return None
