"""One file, cut into the pieces of text that are scanned: lines, key blocks, or a whole JSON document."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

import orjson

from trailview.files.lines import Chunk, TextFile, at_lines, head_of
from trailview.files.source import Source, is_litter
from trailview.model.privacy import Confidence, PrivacyHints
from trailview.privacy.clean_lines import CleanLines
from trailview.privacy.hits import Hit, Rank, without_overlaps
from trailview.privacy.known import KnownValues
from trailview.privacy.packing import media_kind
from trailview.privacy.scanner import Scanner
from trailview.text import jsonio

_LINES_OF_JSON, _DOCUMENTS = (".jsonl", ".ndjson"), (".json", ".har", ".map")
_WRAPPED_BASE64 = re.compile(rb"[A-Za-z0-9+/]{60,76}\r?")


class Piece(NamedTuple):
    """Text with hits. `start` and `end` are its place in the chunk's bytes."""

    line: int
    start: int
    end: int
    text: str
    hits: tuple[Hit, ...]


def unreadable_because(source: Source, name: str) -> str | None:
    """Why a file cannot be read as text. Raises UnreadableError for one that cannot be opened."""
    source.open(name).close()
    head = head_of(source, name)
    if is_litter(name):
        return None
    if media := media_kind(head):
        return f"{media}, which no text rule can check"
    odd = len(re.findall("[\0-\x08\x0e-\x1a\udc80-\udcff]", head.decode("utf-8", "surrogateescape")))
    if odd > len(head) // 10 and not (_plain_name(name).endswith(_LINES_OF_JSON) and b'{"' in head):
        return "binary data in an unknown format"
    is_media = re.search(r"(?i)\.(webm|mp4|mov|wav|mp3|ogg|png|jpe?g|gif|webp|bmp|pdf)$", name)
    return "named as media, which no text rule can check" if is_media and head else None


def _plain_name(name: str) -> str:
    return name.lower().removesuffix(".gz").removesuffix(".zst")


class ContentScanner:
    def __init__(self, scanner: Scanner, hints: PrivacyHints, own_id: str | None) -> None:
        self.scanner, self._hints = scanner, hints
        # One memory for lines of JSON, which must also parse, and one for other text.
        self._clean = [CleanLines(hints.kept_keys, own_id, scanner.known.values) for _ in range(2)]
        self.doubts: list[str] = []  # About the file that was read last.

    def may_have_missed(self, known: KnownValues) -> bool:
        """Whether reading everything again, knowing these values, could give anything new."""
        has_backslash = any("\\" in value.value for value in known.values)  # Such text is kept only as decoded.
        passed_over = any(clean.may_have_passed_over(known.values) for clean in self._clean)
        return has_backslash or passed_over or self.scanner.may_have_missed(known)

    def read(self, file: TextFile) -> Iterator[tuple[Chunk, list[Piece]]]:
        name, head = _plain_name(file.name), head_of(file.source, file.name).lstrip()
        self.doubts, broken = [], list[int]()
        is_spread = re.match(rb"[{\[]\s*\n", head) is not None  # A member's name can be lines above its value.
        is_lone_stream = file.source.lone_file is not None and re.match(rb'\{"ts?"', head) is not None
        is_json_lines = (name.endswith(_LINES_OF_JSON) or is_lone_stream) and not is_spread
        if is_litter(file.name):
            data = re.sub(rb"[^ -~]+", b"\n", file.read().replace(b"\0", b""))
            yield Chunk(1, 1, data), self._piece(file.name, 1, 0, data)
        elif not is_json_lines and (name.endswith(_DOCUMENTS) or is_spread):
            data = file.read()
            if name.endswith(_LINES_OF_JSON):
                self.doubts.append("pretty-printed, so typed text was not looked for; restore its lines with `jq -c`")
            if name.endswith(_DOCUMENTS) and not _parses(data):
                self.doubts.append("not valid JSON, so it was read as plain text")
            yield Chunk(1, 1, data), self._piece(file.name, 1, 0, data)
        elif name.endswith((".csv", ".tsv")):
            yield from self._table(file)
        else:
            for chunk in file.chunks():
                yield chunk, list(self._lines(file.name, chunk, broken if is_json_lines else None))
        if broken:
            self.doubts.append(f"{at_lines(broken)} not valid JSON, and read as plain text")
        if file.long_lines:
            self.doubts.append(f"{at_lines(file.long_lines)} past the length limit, and not read")
        if file.name.endswith((".zst", ".gz")) and not file.layers and not file.length:
            self.doubts.append("empty, so its download or copy must have failed")
        if file.damage:
            self.doubts.append(file.damage)

    def _table(self, file: TextFile) -> Iterator[tuple[Chunk, list[Piece]]]:
        columns: list[str] = []
        for chunk in file.chunks():
            pieces, offset = [], 0
            for number, row in enumerate(chunk.data.split(b"\n"), chunk.first_line):
                text = row.decode("utf-8", "surrogateescape")
                if number == 1:
                    cell = re.compile(
                        '(?:^|[{0}])(?:"((?:[^"]|"")*+)"|([^{0}\r]*))'.format(max(",;\t", key=text.count))
                    )
                spans = [match.span(match.lastindex or 0) for match in cell.finditer(text)]
                if hits := self.scanner.scan_row(
                    text, ((*span, name) for span, name in zip(spans, columns, strict=False))
                ):
                    pieces.append(Piece(number, offset, offset + len(row), text, hits))
                columns = columns or [text[start:end] for start, end in spans]
                offset += len(row) + 1
            yield chunk, pieces

    def _lines(self, name: str, chunk: Chunk, broken: list[int] | None) -> Iterator[Piece]:
        lines, clean = chunk.data.split(b"\n"), self._clean[broken is None]
        cues = [cue for cue in self._hints.spot_cues if cue in chunk.data]
        spotted = self._lines_with_spots(name, chunk.first_line, lines, cues)
        offset = done = 0
        for position, (line, plain) in enumerate(zip(lines, clean.plain(chunk.data), strict=True)):
            if position >= done and (plain not in clean or position in spotted):
                done = position + 1 if broken is not None else _block_end(lines, position)
                pieces = self._piece(name, chunk.first_line + position, offset, b"\n".join(lines[position:done]))
                yield from pieces
                if broken is not None and line.strip() and not _parses(line):
                    broken.append(chunk.first_line + position)
                elif not pieces and done == position + 1:
                    clean.add(plain)
            offset += len(line) + 1

    def _lines_with_spots(self, name: str, first_line: int, lines: list[bytes], cues: list[bytes]) -> set[int]:
        cued = {position for cue in cues for position, line in enumerate(lines) if cue in line}
        spots = self._hints.spots
        return {at for at in cued if any(spots(name, first_line + at, lines[at].decode("utf-8", "surrogateescape")))}

    def _piece(self, name: str, number: int, offset: int, data: bytes) -> list[Piece]:
        text = data.decode("utf-8", "surrogateescape")
        hits = self.scanner.scan(text)
        if any(cue in data for cue in self._hints.spot_cues):
            spots = [
                Hit(spot.start, spot.end, spot.kind, Confidence.MEDIUM, spot.value, Rank.FORMAT, spot.whole)
                for spot in self._hints.spots(name, number, text)
            ]
            # Where a rule knows the whole of a typed value, such as an address, its kind says more.
            spots = [
                spot
                for spot in spots
                if self.scanner.is_wanted(spot) and (spot.whole or not any(hit[:2] == spot[:2] for hit in hits))
            ]
            hits = tuple(without_overlaps([*hits, *spots]))
        return [Piece(number, offset, offset + len(data), text, hits)] if hits else []


def _block_end(lines: list[bytes], first: int) -> int:
    """Keys and wrapped base64 span lines, and are scanned as one piece."""
    end = first + 1
    if lines[first].rstrip(b"\r-").endswith((b": |", b": >")):  # A YAML value on the next line.
        end = min(end + 1, len(lines))
    first = end - 1
    if b"-----BEGIN" in lines[first] and b"-----END" not in lines[first]:
        while end < min(len(lines), first + 200) and b"-----END" not in lines[end - 1]:
            end += 1
    while end < len(lines) and _WRAPPED_BASE64.fullmatch(lines[end - 1]):
        end += 1
    return end


def _parses(data: bytes) -> bool:
    try:
        if len(data) > 16 << 20:  # Parsing would take six times the size; an end that fits shows that it is whole.
            return data.lstrip()[:1] + data.rstrip()[-1:] in (b"{}", b"[]")
        orjson.loads(data)
    except orjson.JSONDecodeError:
        return not isinstance(jsonio.line_value(data, jsonio.DEEPEST), ValueError)
    return True
