"""From the PATH that a user gave to the bundle, or the folder of bundles, that it means."""

from __future__ import annotations

import os
import stat
import sys
from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from trailview.errors import NotABundleError, PlacedError, TrailviewError
from trailview.files.limits import MIB, Limits
from trailview.files.lines import head_of
from trailview.files.source import Folder, Member, Source, lone
from trailview.formats.api import Match
from trailview.formats.recognition import Claim, bundle_suffixes, claim_on_file, claim_on_folder, what_to_give
from trailview.formats.registry import FORMATS
from trailview.formats.walking import ARCHIVE_SUFFIXES, Found, as_bundle, holds_a_bundle, in_file, walk
from trailview.model.notices import NoticeKind

_STANDARD_INPUT = "stdin"
_DEPTH_BELOW_THE_CURRENT_FOLDER = 4
_DEEPEST_FILE_OF_A_BUNDLE = 2


class _Holder(NamedTuple):
    """A bundle's folder, seen from one of its files."""

    folder: Folder
    claim: Claim
    name: str  # The file's, within the folder.

    @property
    def found(self) -> Found:
        return Found(self.folder, self.claim.format)

    @property
    def is_sure(self) -> bool:
        return self.claim.match is Match.SURE

    @property
    def owns_the_file(self) -> bool:
        return self.claim.format.owns(self.name)


def locate(path: str | os.PathLike[str], limits: Limits) -> Found | Source:
    """The bundle at `path`, or else the folder or archive in which to look for bundles."""
    label = os.fspath(path)
    if label == "-":
        return in_file(_standard_input(limits), _STANDARD_INPUT, at_least=Match.DOUBTFUL)
    try:
        mode = os.stat(label).st_mode
    except (OSError, ValueError) as error:
        if inner := _inside_an_archive(label, limits):
            return inner
        raise PlacedError(label, f"{getattr(error, 'strerror', error)}; check the path") from None
    if stat.S_ISDIR(mode):
        folder = Folder(Path(label), limits)
        return as_bundle(folder) or folder
    if not stat.S_ISREG(mode):
        raise PlacedError(label, "a pipe or device is never opened; send it to standard input and give - as PATH")
    return _named_file(label, limits)


def _inside_an_archive(label: str, limits: Limits) -> Found | None:
    """Such as `all.zip/ses_1`, as a list of that archive names it."""
    path = Path(label)
    archive = next(filter(os.path.isfile, path.parents), None)
    if archive is None:
        return None
    place = _named_file(str(archive), limits)
    bundles = [place] if isinstance(place, Found) else walk(place)
    return next((found for found in bundles if Path(found.source.label) == path), None)


def _named_file(label: str, limits: Limits) -> Found | Source:
    """A file that is part of a bundle means that bundle. One that is a bundle of its own never means its neighbour."""
    path = Path(label).resolve() if os.path.islink(label) else Path(label)
    file = Folder(path.parent, limits).alone(path.name)
    file.label = label
    try:
        found = in_file(file, path.name, at_least=Match.DOUBTFUL)
    except NotABundleError:
        if around := _bundle_around(file, path):
            return around
        raise
    if isinstance(found, Found) and found.source is file:
        holder = _holder_of(path, limits)
        if holder and holder.is_sure and holder.owns_the_file:
            return holder.found
    return found


def _bundle_around(file: Source, path: Path) -> Found | None:
    """The bundle that a file stands for which is none by itself."""
    holder = _holder_of(path, file.limits)
    if holder is None:
        return None
    if holder.owns_the_file:
        return holder.found
    if not holder.is_sure or _may_be_a_damaged_bundle(file, path):
        return None
    holder.folder.notices.add(NoticeKind.LOCATION, f"read {holder.folder.label}, the bundle that holds {holder.name}")
    return holder.found


def _may_be_a_damaged_bundle(file: Source, path: Path) -> bool:
    if list(file.notices) or not file.size(path.name):
        return True
    name = path.name.lower()
    is_any_programs = name.endswith(".json")
    return name.endswith(ARCHIVE_SUFFIXES + bundle_suffixes()) and not is_any_programs


def _holder_of(path: Path, limits: Limits) -> _Holder | None:
    absolute = path.absolute()
    for height, parent in enumerate(absolute.parents[:_DEEPEST_FILE_OF_A_BUNDLE]):
        if not os.access(parent, os.R_OK):
            continue
        as_typed = path.parents[height] if height < len(path.parents) else parent
        folder = Folder(parent, limits, str(as_typed))
        _folders, files = folder.children()
        claim = claim_on_folder(folder, files)
        if claim.match is Match.SURE or (height == 0 and as_bundle(folder)):
            return _Holder(folder, claim, absolute.relative_to(parent).as_posix())
    return None


def lies_in_a_bundle(file: Path, limits: Limits) -> bool:
    """One stray file in a folder far above does not make it so."""
    for height, parent in enumerate(file.absolute().parents):
        if not os.access(parent, os.R_OK):
            continue
        folder = Folder(parent, limits)
        least = Match.LIKELY if height < _DEEPEST_FILE_OF_A_BUNDLE else Match.SURE
        if claim_on_folder(folder, folder.children().files).match >= least:
            return True
    return False


def _standard_input(limits: Limits) -> Source:
    if sys.stdin is None or sys.stdin.isatty():
        raise PlacedError("-", "nothing is piped to standard input; pipe a bundle in, or give its path")
    blocks = []
    size = 0
    while block := sys.stdin.buffer.read(MIB):
        blocks.append(block)
        size += len(block)
        limits.check_file("standard input", size)
    return lone("standard input", limits, _STANDARD_INPUT, Member.holding(b"".join(blocks)), None)


def default_place(limits: Limits) -> Found | Source:
    """Where to look when no path is given."""
    here = Folder(Path(), limits)
    if bundle := as_bundle(here):
        return bundle
    if holds_a_bundle(here, depth=1):
        return here
    usual = [name for format_ in FORMATS for name in format_.usual_roots]
    for root in [base / name for base in (Path(), Path.home()) for name in usual]:
        if root.is_dir() and holds_a_bundle(Folder(root, limits)):
            return Folder(root, limits)
    if holds_a_bundle(here, _DEPTH_BELOW_THE_CURRENT_FOLDER):
        return here
    raise TrailviewError(
        f"no bundle in this folder, nor in {' or '.join(usual)} here or at home; give a PATH, or try `trailview demo`"
    )


def only_bundle(place: Found | Source) -> Found:
    if isinstance(place, Found):
        return place
    found = list(islice(walk(place), 2))
    if not found:
        raise nothing_in(place)
    if len(found) > 1:
        raise PlacedError(place.label, "holds several bundles; name one of those that `trailview list` shows")
    source = found[0].source
    source.notices.add(NoticeKind.LOCATION, f"read {source.label}, the only bundle in {place.label}")
    source.container = place
    return found[0]


def nothing_in(place: Source) -> NotABundleError:
    folders, files = place.children()
    cause = "holds no bundle" if folders or files else "is empty"
    if place.damage:
        cause = f"{place.damage[0].text}, and it {cause}"
    return NotABundleError(place.label, f"{cause}; {_near_miss(place, files) or what_to_give()}")


def _near_miss(place: Source, files: Sequence[str]) -> str:
    """Why a file here is refused that is easily taken for a bundle, such as a producer's own log."""
    for name in sorted(files):
        if not name.lower().endswith(bundle_suffixes()) or not place.has(name):
            continue
        file = place.alone(name)
        try:
            claim = claim_on_file(name, head_of(file, name))
            if claim.match is Match.DOUBTFUL:
                Found(file, claim.format).open().reader.identity()
        except PlacedError as error:
            return f"{name}: {error.cause}"
    return ""
