"""The settings that a bundle is opened with, from a `trailview.toml` and from the options beside it."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from trailview.bundle.policy import read_policy
from trailview.errors import PlacedError, TrailviewError
from trailview.events.filters import Filter
from trailview.model.config import NO_CONFIG, Config, Policy
from trailview.model.json import Json
from trailview.model.notices import Notice, NoticeKind

_LARGEST_FILE = 1 << 20


class _Setting(NamedTuple):
    """Each is a list of strings."""

    field: str  # Of `Config`.
    take: Callable[[str, Path], str]  # Given one string and the file's folder. Raises TrailviewError to refuse it.


def _folder(text: str, beside: Path) -> str:
    """It need not exist, since a build's folder comes and goes."""
    if "\0" in text:
        raise TrailviewError("a path cannot hold a NUL")
    return os.path.normpath(beside / os.path.expanduser(text))


def _filter_expression(text: str, _beside: Path) -> str:
    if not Filter(text).expression:
        raise TrailviewError("an empty filter would match everything; remove it")
    return text


_SETTINGS = {
    "sources": _Setting("sources", _folder),
    "noise.ignore": _Setting("ignore", _filter_expression),
}
_TABLES = {key.partition(".")[0] for key in _SETTINGS if "." in key}


def load_config(file: str | os.PathLike[str] | None, sources: Iterable[str | os.PathLike[str]] = ()) -> Config:
    """`sources` come before those of the file. Raises TrailviewError for whatever is wrong with either."""
    config = NO_CONFIG if file is None else _read(os.fspath(file))
    named = [_existing_folder(os.fspath(folder)) for folder in sources]
    return config._replace(sources=tuple(dict.fromkeys([*named, *config.sources])))


def _existing_folder(folder: str) -> str:
    if not os.path.isdir(folder):
        raise PlacedError(folder, "no such folder; give one that holds the app's source files or source maps")
    return os.path.abspath(folder)


def _read(file: str) -> Config:
    beside = Path(file).absolute().parent
    fields: dict[str, Json] = {}
    document = _parse(file)
    policy = _policy(file, document.pop("privacy", {}), beside)
    for key, value in _entries(document):
        try:
            texts = _strings(key, value)
            setting = _SETTINGS[key]
            fields[setting.field] = tuple(setting.take(text, beside) for text in texts)
        except TrailviewError as error:
            raise PlacedError(file, f"`{key}`: {error}") from None
    return Config(**fields, notices=(Notice(NoticeKind.SETTINGS, f"settings are from {file}"),), privacy=policy)


def _policy(file: str, table: Json, beside: Path) -> Policy:
    try:
        return read_policy(table, beside)
    except TrailviewError as error:
        raise PlacedError(file, str(error)) from None


def _parse(file: str) -> dict[str, Json]:
    import tomllib  # Deferred: most runs have no file, and the first screen would wait for it.

    try:
        with open(file, "rb") as stream:
            data = stream.read(_LARGEST_FILE + 1)
        if len(data) > _LARGEST_FILE:
            raise PlacedError(file, "is too large for a settings file; check the path")
        return tomllib.loads(data.decode("utf-8-sig"))
    except OSError as error:
        raise PlacedError(file, f"{error.strerror}; check the path of the settings file") from None
    except (ValueError, RecursionError) as error:
        raise PlacedError(file, f"is not valid TOML: {error}") from None


def _entries(document: dict[str, Json]) -> Iterator[tuple[str, Json]]:
    """Each value by its dotted key."""
    for key, value in document.items():
        if key in _TABLES and isinstance(value, dict):
            for inner_key, inner_value in value.items():
                yield f"{key}.{inner_key}", inner_value
        else:
            yield key, value


def _strings(key: str, value: Json) -> list[str]:
    if key in _TABLES:
        raise TrailviewError(f"must be a table; write [{key}] on a line of its own")
    if key not in _SETTINGS:
        raise TrailviewError(f"unknown key; the keys are {', '.join(_SETTINGS)}, and those of [privacy]")
    if not isinstance(value, list) or not all(isinstance(item, str) for item in value):
        raise TrailviewError('must be a list of strings, such as ["a", "b"]')
    return value
