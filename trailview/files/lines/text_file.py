"""One pass over one file, within the limits, with a notice for any damage."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property

from trailview.errors import LimitError, UnreadableError
from trailview.files.compression import BLOCK, DamageError, Layers, blocks_of, decompressed, peeked, pieces_of
from trailview.files.limits import NO_LIMITS
from trailview.files.lines.chunking import Chunk, whole_lines
from trailview.files.lines.encoding import HEAD_BYTES, UTF8, as_utf8, encoding_of
from trailview.files.lines.reflow import is_reformatted, reflowed
from trailview.files.source import Source
from trailview.model.notices import NoticeKind
from trailview.model.progress import Progress, no_progress
from trailview.text.words import byte_size, counted

_COMPRESSED_STEP = BLOCK // 16  # Compressed bytes stand for more work, so progress is told more often.
_SHORTEST_REAL_EVENT = 40
_MOST_LINES_NAMED = 5
_TELLING_BYTES = 4096


class TextFile:
    """Damage ends the pass early and is kept in `damage`. The other attributes tell what has been met so far."""

    def __init__(self, source: Source, name: str, progress: Progress = no_progress) -> None:
        self.source = source
        self.name = name
        self.layers = Layers()
        self.encoding = UTF8.codec
        self.bom = UTF8.bom
        self.is_reflowed = False
        self.damage: str | None = None
        self.length = 0  # Of the UTF-8 delivered.
        self.lines = 0
        self.long_lines: list[int] = []
        self._limits = source.limits
        self._progress = progress
        self._share_read = 0.0

    @property
    def where(self) -> str:
        if self.source.lone_file:
            return self.source.label
        return f"{self.source.label}/{self.name}"

    @cached_property
    def _stored_size(self) -> int | None:
        return self.source.size(self.name)

    def blocks(self) -> Iterator[bytes]:
        """The content as UTF-8, cut anywhere."""
        try:
            for block in self._decoded_blocks():
                self.length += len(block)
                if self.length > self._limits.stream_bytes:
                    raise LimitError(self.where, f"{byte_size(self._limits.stream_bytes)} for a decompressed stream")
                yield block
        except DamageError as error:
            self._note_damage(f"{error}; what came before was read")
        except UnreadableError as error:
            self._note_damage(error.cause)

    def chunks(self) -> Iterator[Chunk]:
        """The content in pieces of about 256 KiB. Lines past the length limit are skipped, with a notice."""
        return self._chunks_of(self._blocks_measured_ahead())

    def _chunks_of(self, blocks: Iterator[bytes]) -> Iterator[Chunk]:
        for data in whole_lines(blocks, self._limits.line_bytes, self._note_long_line):
            yield self._numbered(data)

    def record_chunks(self) -> Iterator[Chunk]:
        """Like `chunks`, but JSON Lines that were pretty-printed, or made an array, become lines again."""
        head, blocks = peeked(self._blocks_measured_ahead(), _TELLING_BYTES)
        if not is_reformatted(head):
            yield from self._chunks_of(blocks)
            return
        self.is_reflowed = True
        for data in reflowed(self._joined(blocks)):
            yield self._numbered(data)

    def read(self) -> bytes:
        return self._joined(self.blocks())

    def _joined(self, blocks: Iterator[bytes]) -> bytes:
        self._limits.check_file(self.where, self._stored_size)
        taken = []
        for block in blocks:
            self._limits.check_file(self.where, self.length)
            taken.append(block)
        return b"".join(taken)

    def anew(self) -> TextFile:
        """For reading it once more."""
        return TextFile(self.source, self.name, self._progress)

    def read_stored(self) -> bytes:
        """The bytes as they are, for a file that is no text. Raises UnreadableError."""
        self._limits.check_file(self.where, self._stored_size)
        try:
            return b"".join(self._stored_blocks())
        except DamageError as error:
            raise UnreadableError(self.name, str(error)) from None

    def _stored_blocks(self) -> Iterator[bytes]:
        total = self._stored_size or 1
        done = 0
        with self.source.open(self.name) as file:
            for block in blocks_of(file):
                step = _COMPRESSED_STEP if self.layers else BLOCK
                for piece in pieces_of(block, step):
                    self._share_read = min(done / total, 1)
                    self._progress(self._share_read)
                    yield piece
                    done += len(piece)

    def _decoded_blocks(self) -> Iterator[bytes]:
        head, blocks = peeked(decompressed(self._stored_blocks(), self.layers), HEAD_BYTES)
        encoding = encoding_of(head)
        self.encoding = encoding.codec
        self.bom = encoding.bom
        return as_utf8(blocks, encoding)

    def _numbered(self, data: bytes) -> Chunk:
        line_count = data.count(b"\n")
        if not data.endswith(b"\n"):
            line_count += 1
        chunk = Chunk(self.lines + 1, line_count, data)
        self.lines += line_count
        self._check_line_count(self.lines)
        return chunk

    def _blocks_measured_ahead(self) -> Iterator[bytes]:
        """Counting is far quicker than what callers do with lines, so a large file is measured before they go on."""
        needs_measuring = self._limits != NO_LIMITS
        for block in self.blocks():
            if needs_measuring and self._may_pass_a_limit():
                needs_measuring = False
                self._measure()
            yield block

    def _may_pass_a_limit(self) -> bool:
        """Whether it has come a good part of the way to one. Lines too short to be events are doubted sooner."""
        if self.length > self._limits.stream_bytes // 8:
            return True
        if self.length < _SHORTEST_REAL_EVENT * self.lines:
            return self.lines > self._limits.stream_lines // 100
        return self.lines > self._limits.stream_lines // 10

    def _measure(self) -> None:
        """Raises LimitError if the whole file is past a limit. Progress stands still, but can cancel."""
        second_pass = TextFile(self.source, self.name, lambda _share: self._progress(self._share_read))
        lines = 0
        for block in second_pass.blocks():
            lines += block.count(b"\n")
            self._check_line_count(lines)

    def _check_line_count(self, lines: int) -> None:
        if lines > self._limits.stream_lines:
            raise LimitError(self.where, f"{self._limits.stream_lines:,} lines for a stream")

    def _note_long_line(self) -> None:
        self.long_lines.append(self.lines + 1)
        text = f"{at_lines(self.long_lines)} skipped: longer than the limit of {byte_size(self._limits.line_bytes)}"
        self.source.notices.add(NoticeKind.LIMIT, text, file=self.name, topic="long lines")

    def _note_damage(self, reason: str) -> None:
        self.damage = reason
        self.source.notices.add(NoticeKind.DAMAGE, reason, file=self.name)


def head_of(source: Source, name: str, size: int = _TELLING_BYTES) -> bytes:
    """The first bytes of a file's content, for telling what it is."""
    head, _ = peeked(TextFile(source, name).blocks(), size)
    return head


def at_lines(numbers: list[int]) -> str:
    """`line 7`, or `12 lines (7, 9, 11, …)`."""
    if len(numbers) == 1:
        return f"line {numbers[0]}"
    named = [str(number) for number in numbers[:_MOST_LINES_NAMED]]
    if len(numbers) > _MOST_LINES_NAMED:
        named.append("…")
    return f"{counted(len(numbers), 'line')} ({', '.join(named)})"
