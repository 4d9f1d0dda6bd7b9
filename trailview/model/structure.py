"""What a format says of its files and fields: which are its own structure, and which hold someone's data."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from enum import Enum, IntEnum, auto
from typing import NamedTuple

from trailview.model.json import Json

PAGE_TEXT = "page.text"


class FileRole(IntEnum):
    """In the order of reading, so that a value is met first where it was recorded."""

    RECORDS = 0  # JSON that the producer recorded.
    PAGE = 1  # A replay.
    SUMMARY = 2  # JSON made from the records, of which the format knows the structure.
    RETELLING = 3  # Anything else made from the records.
    OTHER = 4

    @property
    def is_derived(self) -> bool:
        return self in (FileRole.SUMMARY, FileRole.RETELLING)


class Form(Enum):
    JOINING = auto()  # Times, kinds and ids, without which the bundle falls apart.
    MEASURE = auto()
    TERM = auto()  # From the producer's own short list, and so not worth a reviewer's time.
    WORD = auto()  # A name from the app's code.
    ROUTE = auto()  # Its plain words are structure.
    OPERATION = auto()  # A name from the code, or else a route.
    SOURCE_FILE = auto()
    TRACE = auto()  # A message or a stack. Its error types and frames are structure.
    BASE64 = auto()  # Data, whose placeholder must be base64 as well.

    @property
    def is_whole(self) -> bool:
        """Whether all of a value is structure, rather than parts of it."""
        return self in (Form.JOINING, Form.MEASURE, Form.TERM, Form.WORD)


class Structure(NamedTuple):
    """What a field should hold. A value that does not fit `shape` is data, whatever its field."""

    form: Form
    shape: str = "(?s).*"
    takes_numbers: bool = False  # Any JSON number fits too, though the same digits in a string do not.

    def fits(self, value: str) -> bool:
        return re.fullmatch(self.shape, value) is not None


JOINING = Structure(Form.JOINING, r"(?a)[\w.:+-]{1,80}")
MEASURE = Structure(Form.MEASURE, r"-?\d[\d.eE+-]{0,30}")
TERM = Structure(Form.TERM, r"[a-z_]{1,60}")
WORD = Structure(Form.WORD, r"(?a)[\w$.:/+-]{1,80}")
FUNCTION = Structure(Form.WORD, r"(?:async |new )?[\w$.<>/#:-]{1,200}(?: \[as [\w$]+\])?")
ERROR_TYPE = Structure(Form.WORD, r"[\w$.]{0,120}(?:Error|Exception)")
MEDIA_TYPE = Structure(Form.WORD, r"(?a)[\w.+/-]{1,80}(?:; ?charset=[\w-]{1,20})?")
ROUTE = Structure(Form.ROUTE)
OPERATION = Structure(Form.OPERATION)
SOURCE_FILE = Structure(Form.SOURCE_FILE)
TRACE = Structure(Form.TRACE)


def by_field(names: Mapping[Structure, str]) -> dict[str, Structure]:
    """From the fields of each structure, with spaces between them."""
    return {field: structure for structure, fields in names.items() for field in fields.split()}


class LongList(NamedTuple):
    """Where a JSON document has the one list that is its bulk."""

    keys: tuple[str, ...]
    is_element: Callable[[Json], bool]  # Tells one from what lies inside it, to find the next one after damage.

    @property
    def opening(self) -> str:
        """The shortest text after which its elements would stand where they do."""
        return "".join(f'{{"{key}":' for key in self.keys) + "["


def _is_other(_file: str) -> FileRole:
    return FileRole.OTHER


def _has_no_structure(_file: str, _kind: str, _field: str) -> Structure | None:
    return None


def _has_no_page(_text: str) -> Mapping[int, str | None]:
    return {}


class Layout(NamedTuple):
    """By default nothing is structure. A bundle that is one file is always records."""

    role_of: Callable[[str], FileRole] = _is_other
    structure_of: Callable[[str, str, str], Structure | None] = _has_no_structure  # By file, kind and field.
    kind_field: str = ""  # The field that gives a record's kind.
    aliases: tuple[tuple[str, str], ...] = ()  # Fields that repeat others, each with the one that it repeats.
    page_table: str = ""  # The list in which a replay's file keeps its strings.
    # Given such a file, the field of each of those strings, or None for the name of a tag or an attribute.
    page_fields: Callable[[str], Mapping[int, str | None]] = _has_no_page
