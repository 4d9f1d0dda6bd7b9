"""Making the sizes that a scrubbed session states about itself true again."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

from trailview.files.lines import TextFile, read_object
from trailview.files.source import Folder, Source
from trailview.formats.crumbtrail.names import COLD, LOG, MANIFEST, REPLAY
from trailview.formats.crumbtrail.wording import Payload, words
from trailview.text import jsonio
from trailview.text.jsonio import as_dict, as_dicts, as_number


def repair(original: Source, path: Path) -> None:
    if original.lone_file:
        return
    copy = Folder(path, original.limits)
    _mend_file(copy, REPLAY, lambda replay: _mend_replay(replay, copy))
    _mend_file(copy, MANIFEST, lambda manifest: _mend_manifest(manifest, original, copy))


def _mend_file(copy: Folder, name: str, mend: Callable[[Payload], None]) -> None:
    """A file that needs no change keeps its very bytes."""
    document = read_object(copy, name)
    if document is None:
        return
    before = jsonio.dumps(document)
    mend(document)
    if jsonio.dumps(document) != before:
        is_indented = b"\n" in TextFile(copy, name).read().strip()
        (copy.path / name).write_bytes(jsonio.dumps(document, indent=is_indented).encode() + b"\n")


def _mend_replay(replay: Payload, copy: Folder) -> None:
    for chunk in as_dicts(replay.get("chunks")):
        seq = chunk.get("seq")
        size = copy.size(f"replay-{seq:06}.json.gz") if type(seq) is int else None
        if size is not None:
            chunk["bytes"] = size


def _mend_manifest(manifest: Payload, original: Source, copy: Folder) -> None:
    names = copy.names()
    for plane in ("hot", "cold"):
        for artifact in as_dicts(as_dict(manifest.get(plane)).get("artifacts")):
            _mend_artifact(artifact, names, copy)
    _mend_compression(as_dict(as_dict(manifest.get("cold")).get("compression")), original, copy)


def _mend_artifact(artifact: Payload, names: list[str], copy: Folder) -> None:
    name = words(artifact, "path")
    if "entries" in artifact:
        artifact["entries"] = len([other for other in names if other.startswith(f"{name}/")])
    elif name not in names:
        artifact["exists"] = False
        artifact.pop("bytes", None)
    elif "bytes" in artifact:
        artifact["bytes"] = copy.size(name)


def _mend_compression(sizes: Payload, original: Source, copy: Folder) -> None:
    compressed = copy.size(COLD)
    if compressed:
        sizes["coldRawBytes"] = sum(map(len, TextFile(copy, COLD).blocks()))
        sizes["compressedBytes"] = compressed
    finalized = as_number(sizes.get("sourceRawBytes"))
    if finalized is not None and copy.has(LOG):
        sizes["sourceRawBytes"] = _finalized_size(int(finalized), original, copy)
    raw = as_number(sizes.get("sourceRawBytes"))
    if compressed and raw:
        sizes["ratio"] = round(raw / compressed, 2)


def _finalized_size(original_size: int, original: Source, copy: Folder) -> int | None:
    """The same lines as before count as finalized, so that a stale stream stays stale and a fresh one fresh."""
    if original_size >= (original.size(LOG) or 0):
        return copy.size(LOG)
    return _size_of_lines(copy, _lines_within(original, original_size))


def _lines_within(source: Source, size: int) -> int:
    lines = 0
    for block in TextFile(source, LOG).blocks():
        lines += block.count(b"\n", 0, max(size, 0))
        size -= len(block)
    return lines


def _size_of_lines(source: Source, count: int) -> int:
    size = 0
    for chunk in TextFile(source, LOG).chunks():
        wanted = max(count - chunk.first_line + 1, 0)
        size += sum(map(len, chunk.data.splitlines(keepends=True)[:wanted]))
    return size
