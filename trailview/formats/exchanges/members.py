"""Bodies that Playwright keeps in files of their own, which are named by the hash of their bytes."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property
from pathlib import Path

from trailview.errors import TrailviewError
from trailview.files.compression import DamageError, blocks_of
from trailview.files.lines import TextFile
from trailview.files.saving import write_private
from trailview.files.source import Folder, Source
from trailview.formats.exchanges.bodies import with_text
from trailview.formats.exchanges.entries import Object, resource_of
from trailview.model.facts import Resource
from trailview.model.json import Json
from trailview.model.notices import NoticeKind
from trailview.text.jsonio import as_dict, as_text

HASH = re.compile(r"(?<![0-9a-f])[0-9a-f]{40}(?![0-9a-f])")
NAMING_KEYS = ("_file", "_sha1", "file", "sha1")
_HASH_IN_BYTES = re.compile(HASH.pattern.encode())
_LARGEST_TAKEN_IN = 1 << 20


class Members:
    """A record's word is only ever compared with the bundle's own list of files."""

    def __init__(self, source: Source, folder: str = "") -> None:
        """`folder` is where a name without one points."""
        self._source = source
        self._folder = folder

    @cached_property
    def names(self) -> frozenset[str]:
        return frozenset(() if self._source.lone_file else self._source.names())

    def named_by(self, holder: Json) -> str | None:
        stated = [as_text(as_dict(holder).get(key)) for key in NAMING_KEYS]
        candidates = [name for each in filter(None, stated) for name in (each, self._folder + each)]
        return next((name for name in candidates if name in self.names), None)

    def read(self, name: str | None, most: int) -> bytes | None:
        """None for a file that is missing, damaged or larger."""
        size = None if name is None else self._source.size(name)
        if name is None or size is None or size > most:
            return None
        try:
            return TextFile(self._source, name).read_stored()
        except TrailviewError as error:
            self._source.notices.add(NoticeKind.DAMAGE, str(error))
            return None

    def is_stub(self, name: str | None) -> bool:
        """Whether it is empty, as one is that a scrub has left out."""
        return name is not None and self._source.size(name) == 0

    def with_bodies(self, entry: Object) -> Object:
        """With what was sent, and with the answer to an API call or for a page. Scripts and pictures stay outside."""
        entry = self._with_body(entry, "request", "postData")
        if resource_of(entry) in (Resource.API, Resource.DOCUMENT):
            entry = self._with_body(entry, "response", "content")
        return entry

    def _with_body(self, entry: Object, half: str, key: str) -> Object:
        message = as_dict(entry.get(half))
        name = self.named_by(message.get(key))
        if name is None or self.is_stub(name):
            return entry
        holder = with_text(message[key], self.read(name, _LARGEST_TAKEN_IN))
        return entry | {half: message | {key: holder}}


def renamed_by_their_bytes(original: Source, copy: Folder, names: Iterable[str]) -> dict[str, str]:
    """New hashes by old ones, since an old one would confirm a guess at a password.

    A file that was left out is there again, but empty, so that every name still leads to a file.
    """
    new_hashes = {}
    for name in names:
        stated = HASH.search(name)
        if stated is None or not original.has(name):
            continue
        if not copy.has(name):
            write_private(copy.path / name, [])
        elif _is_unchanged(original, copy, name):
            continue
        new_hashes[stated[0]] = _hash_of(copy, name)
        rename(copy.path, name, new_hashes[stated[0]])
    return new_hashes


def _is_unchanged(original: Source, copy: Folder, name: str) -> bool:
    try:
        return _hash_of(copy, name) == _hash_of(original, name)
    except DamageError:  # The copy has what could be read of it.
        return False


def rename(folder: Path, name: str, new_hash: str) -> None:
    """Two files that have become equal become one."""
    (folder / name).replace(folder / HASH.sub(new_hash, name, count=1))


def _hash_of(source: Source, name: str) -> str:
    digest = hashlib.sha1(usedforsecurity=False)
    with source.open(name) as file:
        for block in blocks_of(file):
            digest.update(block)
    return digest.hexdigest()


def rewrite(copy: Folder, name: str, change: Callable[[bytes], bytes]) -> None:
    """A file that changes is written as plain UTF-8, the only form that Playwright reads."""
    data = b"".join(TextFile(copy, name).blocks())
    changed = change(data)
    if changed != data:
        (copy.path / name).unlink()
        write_private(copy.path / name, [changed])


def with_new_hashes(data: bytes, new_hashes: Mapping[str, str]) -> bytes:
    return _HASH_IN_BYTES.sub(lambda found: new_hashes.get(found[0].decode(), found[0].decode()).encode(), data)


def holders_in(entry: Object) -> Iterator[Json]:
    yield as_dict(entry.get("request")).get("postData")
    yield as_dict(entry.get("response")).get("content")
