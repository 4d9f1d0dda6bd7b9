"""The body of a request or of an answer, decoded."""

from __future__ import annotations

import base64
import re
from typing import NamedTuple

from trailview.files.compression import DamageError, Layers, compression_of, decompressed
from trailview.model.json import Json
from trailview.text.jsonio import as_dict, as_text

_MOST_INFLATED = 16 << 20
_CHARSET = re.compile(r"(?i)charset=[\"']?(iso-8859-\d+|windows-125\d|shift_jis|euc-[jk][pr]|gbk|big5|utf-16)")
_BINARY_TYPE = re.compile(r"(?:image/(?!svg)|font/|audio/|video/)")
_CONTROLS = re.compile(b"[\0-\x08\x0e-\x1a]")
_TELLING_BYTES = 512


class Body(NamedTuple):
    text: str = ""
    binary: bytes = b""  # Where it is no text.


def decoded_body(holder: Json) -> Body:
    """`holder` is a `content` or a `postData`."""
    holder = as_dict(holder)
    text = as_text(holder.get("text"))
    if holder.get("encoding") != "base64":
        return Body(text)
    try:
        data = base64.b64decode(text)
    except ValueError:  # Some writers say base64 of text that is none.
        return Body(text)
    return body_of(data, as_text(holder.get("mimeType")))


def body_of(data: bytes, media_type: str) -> Body:
    data = _inflated(data)
    charset = _CHARSET.search(media_type)
    if not charset and (_CONTROLS.search(data[:_TELLING_BYTES]) or _is_binary(data, media_type)):
        return Body(binary=data)
    try:
        return Body(data.decode(charset[1] if charset else "utf-8", "replace"))
    except LookupError:
        return Body(data.decode("utf-8", "replace"))


def _is_binary(data: bytes, media_type: str) -> bool:
    """A scrub leaves a placeholder in the place of a picture."""
    return _BINARY_TYPE.match(media_type) is not None and not data.startswith(b"[")


def _inflated(data: bytes) -> bytes:
    """A proxy can store a body as it went over the wire. One that is damaged or huge stays so."""
    if compression_of(data[:_TELLING_BYTES]) is None:
        return data
    inflated = bytearray()
    try:
        for block in decompressed(iter([data]), Layers()):
            inflated += block
            if len(inflated) > _MOST_INFLATED:
                return data
    except DamageError:
        return data
    return bytes(inflated)


def with_text(holder: dict[str, Json], data: bytes | None) -> dict[str, Json]:
    """With the body that it keeps in another file, if that is text."""
    text = "" if data is None else body_of(data, as_text(holder.get("mimeType"))).text
    return holder | {"text": text} if text and not holder.get("text") else holder
