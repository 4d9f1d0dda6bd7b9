"""Writing a `trailview.toml` that holds a reviewer's decisions."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Iterator
from itertools import count
from pathlib import Path

from trailview.bundle.config import load_config
from trailview.errors import TrailviewError
from trailview.files.saving import save
from trailview.model.config import DEFAULT_NAMES_MODEL, NO_CONFIG, Config, Policy


def save_policy(policy: Policy, named: Path, bundle: Path | None) -> Path:
    """Returns the file written. One that exists is left alone: its settings and these go into a new one beside it."""
    config = load_config(named) if named.is_file() else NO_CONFIG
    dest = _free_name_beside(named) if named.is_file() else named
    lines = _lines(config._replace(privacy=_merged(config.privacy, policy)), dest.absolute().parent)
    try:
        data = "".join(f"{each}\n" for each in lines).encode()
    except UnicodeEncodeError:
        raise TrailviewError("a value is not valid Unicode, which TOML cannot hold; drop its field instead") from None
    save(dest, data, bundle)
    return dest


def _free_name_beside(file: Path) -> Path:
    names = (file.with_stem(f"{file.stem}-{number}") for number in count(2))
    return next(name for name in names if not os.path.lexists(name))


def _merged(old: Policy, new: Policy) -> Policy:
    return Policy(
        also=old.also + new.also,
        allow=old.allow + new.allow,
        allow_exactly=old.allow_exactly + new.allow_exactly,
        drop=old.drop + new.drop,
        keep=old.keep + new.keep,
        patterns=tuple(dict(old.patterns + new.patterns).items()),
        is_strict=new.is_strict,
        names_model=old.names_model if new.names_model == DEFAULT_NAMES_MODEL else new.names_model,
    )


def _lines(config: Config, folder: Path) -> Iterator[str]:
    policy = config.privacy
    yield from _list("sources", [os.path.relpath(source, folder) for source in config.sources])
    if config.ignore:
        yield "[noise]"
        yield from _list("ignore", config.ignore)
    yield "[privacy]"
    if policy.also or policy.allow or policy.allow_exactly:
        yield "# The values below may be sensitive. Read them before you commit or share this file."
    if policy.is_strict:
        yield "strict = true"
    if policy.names_model != DEFAULT_NAMES_MODEL:
        yield f"names_model = {_quoted(_model_as_seen_from(folder, policy.names_model))}"
    yield from _list("also", policy.also)
    yield from _list("allow", policy.allow)
    yield from _list("allow_exactly", policy.allow_exactly)
    yield from _list("drop", policy.drop)
    yield from _list("keep", policy.keep)
    if policy.patterns:
        yield "[privacy.patterns]"
    for name, pattern in policy.patterns:
        yield f"{_quoted(name)} = {_quoted(pattern)}"


def _model_as_seen_from(folder: Path, model: str) -> str:
    """A folder's path begins with a dot, so that it cannot be taken for a name on the hub."""
    if not os.path.isabs(model):
        return model
    return os.path.join(os.curdir, os.path.relpath(model, folder))


def _list(key: str, texts: Iterable[str]) -> list[str]:
    items = [f"  {_quoted(text)}," for text in dict.fromkeys(texts)]
    return [f"{key} = [", *items, "]"] if items else []


def _quoted(text: str) -> str:
    """A JSON string is a TOML one, but for DEL."""
    return json.dumps(text, ensure_ascii=False).replace("\x7f", "\\u007f")
