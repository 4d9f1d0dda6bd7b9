"""Finding the `trailview.toml` that holds for a command."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from trailview.files.limits import Limits
from trailview.formats.locate import lies_in_a_bundle
from trailview.model.config import NO_CONFIG, Config
from trailview.model.notices import Notice, NoticeKind

_FILE_NAME = "trailview.toml"
_NO_SEARCH_VARIABLE = "TRAILVIEW_NO_CONFIG"


def find_config(named_file: str | None, sources: Sequence[str]) -> Config:
    """From the file that was named, or else the nearest, or else the user's."""
    if named_file is not None or os.environ.get(_NO_SEARCH_VARIABLE):
        return _load(named_file, sources)
    file = _users_file()
    passed_over = []
    for nearby in _files_upwards():
        if not lies_in_a_bundle(nearby, Limits()):
            file = str(nearby)
            break
        passed_over.append(_passed_over(nearby))
    config = _load(file, sources)
    return config._replace(notices=(*config.notices, *passed_over))


def _load(file: str | None, sources: Sequence[str]) -> Config:
    if file is None and not sources:
        return NO_CONFIG
    from trailview.bundle.config import load_config  # Deferred: most runs have no settings.

    return load_config(file, sources)


def _passed_over(file: Path) -> Notice:
    """Whoever sent a bundle must not choose which failures are hidden, nor which folders are read."""
    return Notice(NoticeKind.SETTINGS, f"{file} lies inside a bundle, so it counts only if --config names it")


def _files_upwards() -> Iterator[Path]:
    try:
        here = Path.cwd()
    except OSError:  # It has been deleted.
        return
    for folder in (here, *here.parents):
        if os.path.isfile(folder / _FILE_NAME):
            yield folder / _FILE_NAME


def _users_file() -> str | None:
    variable = "APPDATA" if sys.platform == "win32" else "XDG_CONFIG_HOME"
    folder = os.environ.get(variable, "")
    if not os.path.isabs(folder):
        folder = os.path.expanduser("~/.config")
    file = os.path.join(folder, "trailview", _FILE_NAME)
    return file if os.path.isfile(file) else None
