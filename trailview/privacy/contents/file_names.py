"""What a file's name says about its contents."""

from __future__ import annotations

import re

_MEDIA_ENDING = re.compile(r"(?i)\.(webm|mp4|mov|wav|mp3|ogg|png|jpe?g|gif|webp|bmp|pdf)$")


def is_named_as_compressed(name: str) -> bool:
    return name.endswith((".zst", ".gz"))


def is_named_as_json_lines(name: str) -> bool:
    return _uncompressed(name).endswith((".jsonl", ".ndjson"))


def is_named_as_json(name: str) -> bool:
    return _uncompressed(name).endswith((".json", ".har", ".map"))


def is_named_as_table(name: str) -> bool:
    return _uncompressed(name).endswith((".csv", ".tsv"))


def is_named_as_media(name: str) -> bool:
    return _MEDIA_ENDING.search(name) is not None


def _uncompressed(name: str) -> str:
    return name.lower().removesuffix(".gz").removesuffix(".zst")
