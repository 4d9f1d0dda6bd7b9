"""From one bundle's failure to the other sessions that have it."""

from __future__ import annotations

import os
import re
from functools import partial
from pathlib import Path

from trailview.errors import TrailviewError
from trailview.files.limits import Limits
from trailview.files.source import Source
from trailview.formats.locate import locate, nothing_in
from trailview.formats.registry import FORMATS
from trailview.formats.walking import Found, holds_a_bundle
from trailview.tui.host import Host, Question
from trailview.tui.jobs import Job
from trailview.tui.picker.loader import Loader
from trailview.tui.picker.sessions import SessionsScreen

_DAY = re.compile(r"\d{4}-\d\d-\d\d")
_MOST_LEVELS_BELOW_A_ROOT = 4


def show_who_else(host: Host, loader: Loader | None, bundle: Source, fingerprint: str) -> None:
    """Without the `loader` of a picker that is open already, it asks where to look."""
    if loader is not None:
        host.show_screen(SessionsScreen(loader, fingerprint=fingerprint))
        return

    def show(root: Source) -> None:
        host.show_screen(SessionsScreen(Loader(root, host.settings), fingerprint=fingerprint))

    work = partial(_root_at, bundle.limits)
    hint = "A folder or an archive of sessions"
    host.ask(Question("Who else hit this? Look in", work, show, hint=hint, value=_likely_root(bundle), is_path=True))


def _likely_root(bundle: Source) -> str:
    if bundle.path is None:
        return ""
    path = bundle.path.absolute()
    live_folders = [format_.live_folder for format_ in FORMATS if format_.live_folder]
    for above in path.parents[:_MOST_LEVELS_BELOW_A_ROOT]:
        if any(os.path.isdir(above / name) for name in live_folders):
            return str(above)
    folder = path.parent
    return str(folder.parent if _DAY.fullmatch(folder.name) else folder)


def _root_at(limits: Limits, path: str, _job: Job) -> Source:
    if path in ("", "-"):
        raise TrailviewError("give the path of a folder of sessions")
    place = locate(Path(os.path.expanduser(path)), limits)
    if isinstance(place, Found):
        raise TrailviewError(f"{path}: is one bundle; give the folder that holds them all")
    if not holds_a_bundle(place):
        raise nothing_in(place)
    return place
