"""Base64, and the compression or media that it may hold."""

from __future__ import annotations

import base64
import binascii
import re
from collections.abc import Callable, Iterator
from functools import partial

from trailview.files.compression import DamageError, Layers, compressed, compression_of, decompressed
from trailview.model.privacy import Confidence
from trailview.privacy.hits import BINARY, IMAGE, Hit, Packed, Rank

CUE = r"[A-Za-z0-9+/_-]{11}"
_RUN = re.compile(r"(?<![\w+/-])(?:[A-Za-z0-9+/]{60,76}\r?\n){0,100000}[\w+/-]+={0,2}", re.ASCII)
_TO_STANDARD = str.maketrans("-_", "+/", "\r\n=")
_SHORTEST, _OPAQUE_FROM, _MOST_INFLATED = 11, 400, 32 << 20
_MEDIA = {
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II\*\0|MM\0\*|BM....\0\0\0\0": "an image",
    rb"\x1a\x45\xdf\xa3|....ftyp|RIFF....AVI ": "video or audio",
    rb"OggS|ID3[\x02-\x04]|fLaC|RIFF....WAVE": "audio",
    rb"%PDF-": "a PDF",
    rb"PK\x03\x04|7z\xbc\xaf|Rar!\x1a|\xfd7zXZ|BZh\d1AY|.{257}ustar": "an archive",
}


def media_kind(head: bytes) -> str | None:
    return next((kind for magic, kind in _MEDIA.items() if re.match(magic, head, re.DOTALL)), None)


def decoded_base64(run: str) -> bytes | None:
    """Either alphabet, padded or not, and cut off anywhere."""
    plain = run.translate(_TO_STANDARD)
    try:
        return binascii.a2b_base64(plain[: len(plain) - (len(plain) % 4 == 1)] + "==")
    except (binascii.Error, ValueError):
        return None


def packed_hits(text: str, scan: Callable[[str], tuple[Hit, ...]]) -> Iterator[Hit]:
    for match in _RUN.finditer(text):
        run = match[0]
        if len(run) < _SHORTEST or run.islower() or run.isupper() or run.isdigit():
            continue
        read_up_to = 0
        for start, end in _candidates(run):
            if start >= read_up_to and (hits := _opened(run[start:end], scan)) is not None:
                read_up_to = end
                yield from (hit.moved(match.start() + start) for hit in hits)
        if not read_up_to and len(run) >= _OPAQUE_FROM and len(set(run[:2000])) > 48:
            yield Hit(*match.span(), BINARY, Confidence.LOW, run, Rank.PACKED)


def _candidates(run: str) -> Iterator[tuple[int, int]]:
    """The run, then its parts: `/`, `-` and `_` are base64, but also set a value off from a path or prefix."""
    yield 0, len(run)
    cuts = [match.start() for match in re.finditer(r"[/_\n-]", run[:200])][:8]
    ends = [len(run), *[match.start() + max(len(run) - 100, 0) for match in re.finditer("[/\n]", run[-100:])][:-4:-1]]
    for start in (0, *(cut + 1 for cut in cuts)):
        yield from ((start, end) for end in ends if end - start >= _SHORTEST and end - start < len(run))


def _opened(run: str, scan: Callable[[str], tuple[Hit, ...]]) -> list[Hit] | None:
    """The hits inside `run`, or None if it is not base64 of anything readable."""
    head = decoded_base64(run[:400]) or b""
    if media := media_kind(head):
        return [Hit(0, len(run), IMAGE if media == "an image" else BINARY, Confidence.MEDIUM, run, Rank.PACKED)]
    is_packed = compression_of(head) is not None
    if not is_packed and _as_text(head[:48]) is None:
        return None
    data, layers = decoded_base64(run) or b"", Layers()
    if is_packed:
        inflated = bytearray()
        try:
            for block in decompressed(iter([data]), layers):
                inflated += block
                if len(inflated) > _MOST_INFLATED:
                    raise DamageError
        except DamageError:
            inflated = bytearray()
        data = bytes(inflated)
    if (read := _as_text(data)) is None:
        return [Hit(0, len(run), BINARY, Confidence.LOW, run, Rank.PACKED)] if is_packed else None
    inner, encoding = read
    hits = scan(inner)
    packed = Packed(inner, hits, partial(_repacked, run[-4000:], layers, encoding))
    return [Hit(0, len(run), "", Confidence.HIGH, "", Rank.PACKED, packed=packed)] if hits else []


def _as_text(data: bytes) -> tuple[str, str] | None:
    if len(data) >= 8 and not any(data[1:64:2]) and len(data) % 2 == 0:
        text, encoding = data.decode("utf-16-le", "surrogatepass"), "utf-16-le"
    else:
        text, encoding = data.decode("utf-8", "surrogateescape"), "utf-8"
    odd = len(re.findall("[\0-\x08\x0e-\x1f\x7f\udc80-\udcff]", text[:-3]))  # The end may be cut mid-character.
    return (text, encoding) if len(text) >= 4 and odd <= len(text) // 12 else None


def _repacked(like: str, layers: Layers, encoding: str, text: str) -> str:
    data = b"".join(
        compressed([text.encode(encoding, "surrogateescape" if encoding == "utf-8" else "surrogatepass")], layers)
    )
    encoded = (base64.urlsafe_b64encode if "-" in like or "_" in like else base64.b64encode)(data).decode()
    return encoded if like.endswith("=") or len(like) % 4 == 0 else encoded.rstrip("=")
