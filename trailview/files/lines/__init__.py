"""A file's content as UTF-8 lines or JSON, whatever compression and encoding it arrived in."""

from trailview.files.lines.chunking import Chunk
from trailview.files.lines.records import parse_object, read_object, read_records
from trailview.files.lines.text_file import TextFile, at_lines, head_of

__all__ = ["Chunk", "TextFile", "at_lines", "head_of", "parse_object", "read_object", "read_records"]
