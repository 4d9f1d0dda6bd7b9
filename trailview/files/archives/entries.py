"""An archive's entries, under tidy and distinct names, within the limits."""

from __future__ import annotations

from bisect import bisect_left

from trailview.errors import LimitError
from trailview.files.source import Member, Source
from trailview.model.notices import Notice, NoticeKind
from trailview.text.words import byte_size

NOT_A_FILE = Member.refused("a link, pipe or device, so it was not opened")

_FOLDER = Member(0, None)
_COPIES_NUMBERED_IN_TURN = 10


class Entries:
    def __init__(self, archive: Source) -> None:
        self.label = archive.label
        self.members: dict[str, Member] = {}
        self.damage = list(archive.damage)
        self._limits = archive.limits
        self._count = 0
        self._bytes = 0

    def check_count(self, count: int) -> None:
        if count > self._limits.archive_entries:
            raise LimitError(self.label, f"{self._limits.archive_entries:,} entries for an archive")

    def count_entry(self, size: int = 0) -> None:
        """Raises LimitError, as `count_bytes` does."""
        self._count += 1
        self.check_count(self._count)
        self.count_bytes(size)

    def count_bytes(self, size: int) -> None:
        self._bytes += size
        if self._bytes > self._limits.archive_bytes:
            raise LimitError(self.label, f"{byte_size(self._limits.archive_bytes)} for an unpacked archive")

    def add(self, stored_name: str, member: Member) -> None:
        if stored_name.endswith(("/", "\\")):
            self.add_folder(stored_name)
            return
        name = _tidied(stored_name)
        if not name or name in self.members:
            name = self._rename(name, "the later entry")
        self.members[name] = member

    def add_folder(self, stored_name: str) -> None:
        name = _tidied(stored_name)
        if name:
            self.members[f"{name}/"] = _FOLDER

    def note_broken_off(self, archive_kind: str) -> None:
        text = f"the {archive_kind} is cut off or damaged; its first entries were read"
        self.damage.append(Notice(NoticeKind.DAMAGE, text, file=self.label))

    def part_files_from_folders(self) -> None:
        """Renames each file that has a folder's name, since no copy on disk could hold both."""
        names = sorted(self.members)
        for name in names:
            if self.members[name].open and _is_folder(name, names):
                self.members[self._rename(name, "the file")] = self.members[name]
                del self.members[name]

    def _rename(self, name: str, which: str) -> str:
        free_name = self._free_name(name)
        text = f"the archive holds this name twice; {which} is listed as {free_name}"
        self.damage.append(Notice(NoticeKind.DAMAGE, text, file=name))
        return free_name

    def _free_name(self, wanted: str) -> str:
        name = wanted
        copy = 1
        while not name or name in self.members:
            if copy >= _COPIES_NUMBERED_IN_TURN:
                copy += self._count  # Trying each number would take quadratic time for thousands of one name.
            copy += 1
            name = f"{wanted} ({copy})"
        return name


def _is_folder(name: str, sorted_names: list[str]) -> bool:
    prefix = f"{name}/"
    position = bisect_left(sorted_names, prefix)
    return position < len(sorted_names) and sorted_names[position].startswith(prefix)


def _tidied(stored_name: str) -> str:
    """Dropping `..` and drive letters keeps a scrubbed copy's files inside its folder."""
    parts = stored_name.replace("\\", "/").replace(":", "_").split("/")
    return "/".join(part for part in parts if part not in ("", ".", ".."))
