"""Asking every format about a file or a folder. The surest one wins."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from trailview.files.source import Source
from trailview.formats.api import Format, Match
from trailview.formats.registry import FORMATS


class Claim(NamedTuple):
    format: Format
    match: Match


def claim_on_file(name: str, head: bytes) -> Claim:
    return _surest([Claim(format_, format_.match_file(name, head)) for format_ in FORMATS])


def claim_on_folder(folder: Source, files: Sequence[str]) -> Claim:
    return _surest([Claim(format_, format_.match_folder(folder, files)) for format_ in FORMATS])


def _surest(claims: list[Claim]) -> Claim:
    return max(claims, key=lambda claim: claim.match)


def bundle_suffixes() -> tuple[str, ...]:
    return tuple(suffix for format_ in FORMATS for suffix in format_.suffixes)


def what_to_give() -> str:
    nouns = ", ".join(format_.noun for format_ in FORMATS)
    return f"give {nouns}, or an archive or folder of them"
