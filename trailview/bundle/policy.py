"""Reading the `[privacy]` table of a `trailview.toml`."""

from __future__ import annotations

import os
import re
from pathlib import Path

from trailview.errors import TrailviewError
from trailview.model.config import DEFAULT_NAMES_MODEL, Policy
from trailview.model.json import Json

_KEYS = ("allow", "allow_exactly", "also", "drop", "keep", "names_model", "patterns", "strict")
_NAME_ON_THE_HUB = re.compile(r"(?:\w[\w.-]*/)?\w[\w.-]*", re.ASCII)


def read_policy(table: Json, beside: Path) -> Policy:
    """`beside` is the file's folder. Raises TrailviewError, naming the key, for whatever is wrong."""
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
        names_model=_names_model(table, beside),
    )


def model_named(text: str, beside: Path) -> str:
    """An absolute path if `text` is a folder's or can be nothing else, and otherwise a name on the hub."""
    folder = os.path.normpath(beside / os.path.expanduser(text))
    if _NAME_ON_THE_HUB.fullmatch(text) and not os.path.isdir(folder):
        return text
    return folder


def _names_model(table: dict[str, Json], beside: Path) -> str:
    if "names_model" not in table:
        return DEFAULT_NAMES_MODEL
    text = table["names_model"]
    if not isinstance(text, str) or not text.strip() or "\0" in text:
        raise TrailviewError(f'`privacy.names_model`: must be a folder, or a name such as "{DEFAULT_NAMES_MODEL}"')
    return model_named(text, beside)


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
