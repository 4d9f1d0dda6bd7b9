"""Making the sizes that a scrubbed session states about itself true again."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path

from trailview.files.lines import TextFile, read_object
from trailview.files.source import Folder, Source
from trailview.formats.crumbtrail.names import COLD, LOG, MANIFEST
from trailview.formats.crumbtrail.wording import Payload, words
from trailview.text import jsonio
from trailview.text.jsonio import as_dict, as_dicts, as_number

_REPLAY = "replay.json"


def repair(original: Source, path: Path, changed: Mapping[str, str]) -> None:
    if not changed or original.lone_file:
        return
    copy = Folder(path, original.limits)
    for name, mend in ((_REPLAY, _mend_replay), (MANIFEST, _mend_manifest)):
        if (document := read_object(copy, name)) is not None:
            before = jsonio.dumps(document)
            mend(document, original, copy)
            if jsonio.dumps(document) != before:
                indented = b"\n" in TextFile(copy, name).read().strip()
                (path / name).write_bytes(jsonio.dumps(document, indent=indented).encode() + b"\n")


def _mend_replay(replay: Payload, _original: Source, copy: Folder) -> None:
    for chunk in as_dicts(replay.get("chunks")):
        if type(chunk.get("seq")) is int and (size := copy.size(f"replay-{chunk['seq']:06}.json.gz")) is not None:
            chunk["bytes"] = size


def _mend_manifest(manifest: Payload, original: Source, copy: Folder) -> None:
    cold, names = as_dict(manifest.get("cold")), copy.names()
    for entry in as_dicts(as_dict(manifest.get("hot")).get("artifacts")) + as_dicts(cold.get("artifacts")):
        name = words(entry, "path")
        if "entries" in entry:
            entry["entries"] = sum(other.startswith(f"{name}/") for other in names)
        elif name not in names:
            entry["exists"] = False
            entry.pop("bytes", None)
        elif "bytes" in entry:
            entry["bytes"] = copy.size(name)
    sizes = as_dict(cold.get("compression"))
    if packed := copy.size(COLD):
        sizes.update(coldRawBytes=sum(map(len, TextFile(copy, COLD).blocks())), compressedBytes=packed)
    if (finalized := as_number(sizes.get("sourceRawBytes"))) is not None and copy.has(LOG):
        # The same lines as before count as finalized, so that a stale stream stays stale and a fresh one fresh.
        is_whole = finalized >= (original.size(LOG) or 0)
        sizes["sourceRawBytes"] = (
            copy.size(LOG) if is_whole else _size_of_lines(copy, _lines_within(original, int(finalized)))
        )
    if packed and (raw := as_number(sizes.get("sourceRawBytes"))):
        sizes["ratio"] = round(raw / packed, 2)


def _lines_within(source: Source, size: int) -> int:
    lines = 0
    for block in TextFile(source, LOG).blocks():
        lines += block.count(b"\n", 0, max(size, 0))
        size -= len(block)
    return lines


def _size_of_lines(source: Source, lines: int) -> int:
    size = 0
    for chunk in TextFile(source, LOG).chunks():
        size += sum(map(len, chunk.data.splitlines(keepends=True)[: max(lines - chunk.first_line + 1, 0)]))
    return size
