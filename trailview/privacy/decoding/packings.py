"""Base64, and the compression or media that it may hold."""

from __future__ import annotations

import base64
import binascii
import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from trailview.files.compression import DamageError, Layers, compressed, compression_of, decompressed
from trailview.model.privacy import Confidence, Kind
from trailview.privacy.decoding.media import Media, media_of
from trailview.privacy.hits import Hit, Packed, Rank, moved

IMAGE = Kind("embedded image", "IMAGE", is_opaque=True)
BINARY = Kind("encoded binary data", "BINARY", is_opaque=True)
_PACKED_TEXT = Kind("packed text", "PACKED")  # Never reported: the hits inside it are.

_SHORTEST = 11
_CHARACTER = "[A-Za-z0-9+/_-]"
_SHORTEST_UNPADDED = _SHORTEST - len("==")


def _a_run_with(special: str, plain: str) -> str:
    """An re2 pattern for a long enough run of both classes of characters, with a special one at any place.

    It goes from the start of the run to its first special character, so that there is one way to match.
    """
    either = f"{special}{plain}"
    last = _SHORTEST_UNPADDED - 1
    early = [f"[{plain}]{{{place}}}[{special}][{either}]{{{last - place}}}" for place in range(last)]
    late = f"[{plain}]{{{last},}}[{special}]"
    return f"(?:^|[^{either}])(?:{'|'.join(early)}|{late})"


# All that is neither a word nor a number: it has a capital, or signs and no letter, or goes on in the next line.
BASE64_CUE = "|".join(
    (
        _a_run_with("A-Z", r"a-z0-9+/_\-"),
        _a_run_with(r"+/_\-", "0-9"),
        rf"[0-9]{{{_SHORTEST_UNPADDED}}}=",
        rf"{_CHARACTER}{{60}}\r?\n",
    )
)

_RUN = re.compile(r"(?<![\w+/-])(?:[A-Za-z0-9+/]{60,76}\r?\n){0,100000}[\w+/-]+={0,2}", re.ASCII)
_TO_STANDARD = str.maketrans("-_", "+/", "\r\n=")
_NOT_TEXT = re.compile("[\0-\x08\x0e-\x1f\x7f\udc80-\udcff]")

# A run that cannot be read is binary data if it is long, and uses most of the alphabet.
_OPAQUE_FROM = 400
_ALPHABET_SAMPLE = 2000
_MOST_OF_THE_ALPHABET = 49

_PREFIX_WITHIN = 200
_MOST_PREFIXES = 8
_SUFFIX_WITHIN = 100
_MOST_SUFFIXES = 3
_REST_OF_A_PATH = re.compile(r"/[a-z0-9_-]{3}[a-z0-9/_-]*\Z")

_HEAD_CHARACTERS = 400
_TEXT_SAMPLE_BYTES = 48
_STYLE_SAMPLE = 4000
_MOST_INFLATED = 32 << 20
_SHORTEST_TEXT = 4
_CHARACTERS_PER_ODD_ONE = 12

Scan = Callable[[str], tuple[Hit, ...]]


class _Encoding(NamedTuple):
    name: str
    errors: str


_UTF8 = _Encoding("utf-8", "surrogateescape")
_UTF16 = _Encoding("utf-16-le", "surrogatepass")


class _Packing(NamedTuple):
    """How a text was packed, so that its scrubbed form can be packed alike."""

    encoding: _Encoding
    layers: Layers
    sample: str  # The end of its base64.

    def pack(self, text: str) -> str:
        data = b"".join(compressed([text.encode(*self.encoding)], self.layers))
        return base64_like(self.sample, data)


def base64_like(sample: str, data: bytes) -> str:
    """In the alphabet of `sample`, and padded if that is."""
    is_url_safe = "-" in sample or "_" in sample
    encoded = base64.urlsafe_b64encode(data) if is_url_safe else base64.b64encode(data)
    is_padded = sample.endswith("=") or len(sample) % 4 == 0 or "\n" in sample
    if not is_padded:
        encoded = encoded.rstrip(b"=")
    return encoded.decode()


def decoded_base64(run: str) -> bytes:
    """Either alphabet, padded or not, and cut off anywhere. What is not base64 gives no bytes."""
    standard = run.translate(_TO_STANDARD)
    if len(standard) % 4 == 1:  # One character is less than a byte.
        standard = standard[:-1]
    try:
        return binascii.a2b_base64(standard + "==")
    except ValueError:
        return b""


def readable(run: str) -> str:
    """The text that it holds as base64, or else itself."""
    data = decoded_base64(run)
    return data.decode(*_encoding_of(data)) if _is_text(data) else run


def packed_hits(text: str, scan: Scan) -> Iterator[Hit]:
    """The media, the binary data, and the hits in text, that `text` holds as base64."""
    for match in _RUN.finditer(text):
        run = match[0]
        if len(run) >= _SHORTEST and not _is_word_or_number(run):
            yield from moved(_hits_in_run(run, scan), match.start())


def body_hits(text: str, scan: Scan) -> list[Hit]:
    """For text that is known to be base64 as a whole. Whatever takes its place is base64 too."""
    data = decoded_base64(text)
    if not data:
        return list(scan(text))
    if len(data) < _SHORTEST_TEXT:
        return []
    hits = _unpacked_hits(text, scan)
    if hits is None:
        hits = [_opaque(text, BINARY, Confidence.LOW)]
    return [hit if hit.packed else hit._replace(encoders=(_placeholder_as_base64,)) for hit in hits]


def _placeholder_as_base64(replacement: str) -> str:
    """A picture that was painted over is base64 already."""
    return base64.b64encode(replacement.encode()).decode() if replacement.startswith("[") else replacement


def _is_word_or_number(run: str) -> bool:
    return run.islower() or run.isupper() or run.isdigit()


def _hits_in_run(run: str, scan: Scan) -> Iterator[Hit]:
    read_up_to = 0
    for start, end in _parts(run):
        if start < read_up_to:
            continue
        part = _without_the_rest_of_a_path(run[start:end])
        hits = _unpacked_hits(part, scan)
        if hits is not None:
            read_up_to = start + len(part)
            yield from moved(hits, start)
    if read_up_to == 0 and _looks_binary(run):
        yield _opaque(run, BINARY, Confidence.LOW)


def _without_the_rest_of_a_path(part: str) -> str:
    """Segments after the base64 decode to a few odd bytes, and would be lost from a scrubbed copy."""
    rest = _REST_OF_A_PATH.search(part, max(len(part) - _SUFFIX_WITHIN, _SHORTEST))
    if rest is None or _is_clean_text(part):
        return part
    shorter = part
    while len(shorter) > rest.start():
        shorter = shorter.rpartition("/")[0]
        if _is_clean_text(shorter):
            return shorter
    return part


def _is_clean_text(run: str) -> bool:
    data = decoded_base64(run)
    return bool(data) and not _NOT_TEXT.search(data.decode(*_encoding_of(data)))


def _looks_binary(run: str) -> bool:
    return len(run) >= _OPAQUE_FROM and len(set(run[:_ALPHABET_SAMPLE])) >= _MOST_OF_THE_ALPHABET


def _parts(run: str) -> Iterator[tuple[int, int]]:
    """The run, then its parts: `/`, `-` and `_` are base64, but also set a value off from a path or prefix."""
    yield 0, len(run)
    ends = _possible_ends(run)
    for start in _possible_starts(run):
        for end in ends:
            if _SHORTEST <= end - start < len(run):
                yield start, end


def _possible_starts(run: str) -> list[int]:
    after_separators = [separator.end() for separator in re.finditer(r"[/_\n-]", run[:_PREFIX_WITHIN])]
    return [0, *after_separators[:_MOST_PREFIXES]]


def _possible_ends(run: str) -> list[int]:
    """The last first."""
    tail = max(len(run) - _SUFFIX_WITHIN, 0)
    separators = [tail + separator.start() for separator in re.finditer("[/\n]", run[tail:])]
    return [len(run), *reversed(separators[-_MOST_SUFFIXES:])]


def _unpacked_hits(run: str, scan: Scan) -> list[Hit] | None:
    """The hits inside `run`, or None if it is not base64 of anything readable."""
    head = decoded_base64(run[:_HEAD_CHARACTERS])
    if media := media_of(head):
        kind = IMAGE if media is Media.IMAGE else BINARY
        return [_opaque(run, kind, Confidence.MEDIUM)]
    layers = Layers()
    if compression_of(head) is not None:
        data = _inflated(decoded_base64(run), layers)
        if not _is_text(data):
            return [_opaque(run, BINARY, Confidence.LOW)]
        return _hits_in_text(run, data, layers, scan)
    if not _is_text(head[:_TEXT_SAMPLE_BYTES]):
        return None
    data = decoded_base64(run)
    if not _is_text(data):
        return None
    return _hits_in_text(run, data, layers, scan)


def _hits_in_text(run: str, data: bytes, layers: Layers, scan: Scan) -> list[Hit]:
    encoding = _encoding_of(data)
    text = data.decode(*encoding)
    hits = scan(text)
    if not hits:
        return []
    packing = _Packing(encoding, layers, run[-_STYLE_SAMPLE:])
    packed = Packed(text, hits, packing.pack)
    return [Hit(0, len(run), _PACKED_TEXT, confidence=Confidence.HIGH, value="", rank=Rank.PACKED, packed=packed)]


def _opaque(run: str, kind: Kind, confidence: Confidence) -> Hit:
    return Hit(0, len(run), kind, confidence=confidence, value=run, rank=Rank.PACKED)


def _inflated(data: bytes, layers: Layers) -> bytes:
    """Fills `layers`. Data that is damaged or too large gives no bytes, and so is reported as binary."""
    inflated = bytearray()
    try:
        for block in decompressed(iter([data]), layers):
            inflated += block
            if len(inflated) > _MOST_INFLATED:
                return b""
    except DamageError:
        return b""
    return bytes(inflated)


def _encoding_of(data: bytes) -> _Encoding:
    high_bytes = data[1:64:2]
    if len(data) >= 2 * _SHORTEST_TEXT and len(data) % 2 == 0 and not any(high_bytes):
        return _UTF16
    return _UTF8


def _is_text(data: bytes) -> bool:
    text = data.decode(*_encoding_of(data))
    odd_characters = _NOT_TEXT.findall(text[:-3])  # The end may be cut mid-character.
    return len(text) >= _SHORTEST_TEXT and len(odd_characters) <= len(text) // _CHARACTERS_PER_ODD_ONE
