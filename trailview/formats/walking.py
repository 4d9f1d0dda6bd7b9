"""Finding the bundles in a folder, an archive or a file, by their contents."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from trailview.errors import DecompressionError, NotABundleError, PlacedError, TrailviewError
from trailview.files.archives import is_archive, open_archive
from trailview.files.lines import head_of
from trailview.files.source import Source, is_litter
from trailview.formats.api import Format, Match
from trailview.formats.opened import Opened
from trailview.formats.recognition import bundle_suffixes, claim_on_file, claim_on_folder, what_to_give

ARCHIVE_SUFFIXES = (".zip", ".tar", ".tgz", ".tzst", ".tar.gz", ".tar.zst")
_NEVER_ROOTS = (".git", "node_modules", ".venv", "__pycache__", "__MACOSX")
_DRAFT_PREFIX = ".trailview-"
_DEEPEST = 8
_DEPTH_BELOW_A_STRAY_FILE = 3


class Found(NamedTuple):
    """A bundle that has been recognised but not read. Without a format, `problem` says why."""

    source: Source
    format: Format | None
    problem: TrailviewError | None = None

    def open(self, *, lenient: bool = False) -> Opened:
        if self.format is None:
            raise self.problem or NotABundleError(self.source.label, "is not a bundle")
        return Opened(self.format, self.source, lenient=lenient)


def walk(root: Source, depth: int = _DEEPEST) -> Iterator[Found]:
    """The bundles under `root`, lazily. Names hold dates, so going backwards finds the newest early."""
    try:
        folders, files = root.children()
    except TrailviewError as error:
        yield Found(root, None, error)
        return
    if bundle := _as_bundle(root, folders, files):
        yield bundle
    elif depth > 0:
        yield from _walk_children(root, set(folders), files, depth)


def holds_a_bundle(root: Source, depth: int = _DEEPEST) -> bool:
    return next(walk(root, depth), None) is not None


def as_bundle(folder: Source) -> Found | None:
    return _as_bundle(folder, *folder.children())


def _as_bundle(folder: Source, folders: Sequence[str], files: Sequence[str]) -> Found | None:
    claim = claim_on_folder(folder, files)
    if claim.match < Match.LIKELY:
        return None
    # One stray file does not turn a folder of bundles into a bundle.
    if claim.match < Match.SURE and any(_holds_a_known_bundle(folder.inside(name)) for name in folders):
        return None
    return Found(folder, claim.format)


def _holds_a_known_bundle(folder: Source) -> bool:
    return any(found.format is not None for found in walk(folder, _DEPTH_BELOW_A_STRAY_FILE))


def _walk_children(root: Source, folders: set[str], files: Sequence[str], depth: int) -> Iterator[Found]:
    # A hidden folder holds the sessions that are still being captured, which are the newest.
    for name in sorted([*folders, *files], key=lambda name: (name.startswith("."), name), reverse=True):
        if name in folders:
            if name not in _NEVER_ROOTS and not name.startswith(_DRAFT_PREFIX):
                yield from walk(root.inside(name), depth - 1)
        elif _may_be_a_bundle(name, folders) and root.has(name):
            yield from _walk_file(root.alone(name), name, depth)


def _may_be_a_bundle(name: str, folders_beside: set[str]) -> bool:
    if is_litter(name) or name.removesuffix(".zip") in folders_beside:
        return False
    return name.lower().endswith(ARCHIVE_SUFFIXES + bundle_suffixes())


def _walk_file(file: Source, name: str, depth: int) -> Iterator[Found]:
    try:
        found = in_file(file, name, at_least=Match.LIKELY)
    except DecompressionError:
        found = Found(file, None, PlacedError(file.label, "cannot be decompressed: it is cut off or damaged"))
    except NotABundleError:
        return
    except TrailviewError as error:
        found = Found(file, None, error)
    if isinstance(found, Found):
        yield found
    elif inner := list(walk(found, depth - 1)):
        yield from inner
    elif found.damage:
        yield Found(file, None, PlacedError(file.label, found.damage[0].text))


def in_file(file: Source, name: str, *, at_least: Match) -> Found | Source:
    """The bundle that a lone file is or holds, or else the archive in which to look for bundles."""
    file.open(name).close()  # One that cannot be opened is refused for that reason.
    head = head_of(file, name)
    if is_archive(head):
        return _in_archive(file, head, at_least)
    claim = claim_on_file(name, head)
    if claim.match < at_least:
        raise _refusal_of(file, head)
    return Found(file, claim.format)


def _refusal_of(file: Source, head: bytes) -> NotABundleError:
    if head.strip():
        return NotABundleError(file.label, f"is not a bundle; {what_to_give()}")
    if list(file.notices):
        return DecompressionError(file.label, f"cannot be decompressed; {what_to_give()}")
    return NotABundleError(file.label, f"is empty; {what_to_give()}")


def _in_archive(file: Source, head: bytes, at_least: Match) -> Found | Source:
    archive = open_archive(file, head)
    found = list(islice(walk(archive), 2))
    if not found and (only := _only_file(archive, at_least)):
        found = [only]
    if len(found) != 1:
        return archive
    if found[0].source is not archive:
        found[0].source.container = archive
    return found[0]


def _only_file(archive: Source, at_least: Match) -> Found | None:
    """Naming an archive of one file is as good as naming that file."""
    names = archive.names()
    if len(names) != 1 or "/" in names[0] or not archive.has(names[0]):
        return None
    file = archive.alone(names[0])
    claim = claim_on_file(names[0], head_of(file, names[0]))
    return Found(file, claim.format) if claim.match >= at_least else None
