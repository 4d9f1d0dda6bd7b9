"""A read-only view of a bundle's files, wherever they lie."""

from trailview.files.source.base import Source, is_litter
from trailview.files.source.folder import Folder
from trailview.files.source.members import Member, Members, lone

__all__ = ["Folder", "Member", "Members", "Source", "is_litter", "lone"]
