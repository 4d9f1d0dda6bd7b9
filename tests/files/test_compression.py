import gzip
import io

import pytest
import zstandard

from tests.support.samples import COLD, LOG, cold_text, demo_files, in_time_order
from trailview.files.compression import Compression, DamageError, Layers, compressed, decompressed


def unsized(text):
    packer = zstandard.ZstdCompressor(
        compression_params=zstandard.ZstdCompressionParameters(window_log=28, write_checksum=True)
    ).compressobj()
    return packer.compress(text) + packer.flush()


@pytest.mark.parametrize(
    "change",
    [
        lambda text: {
            COLD: b"\x50\x2a\x4d\x18\2\0\0\0hi" + zstandard.compress(text[:999]) + zstandard.compress(text[999:])
        },
        lambda text: {COLD: unsized(text)},
        lambda text: {COLD: gzip.compress(text)},
        lambda text: {COLD: None, LOG: text},
        lambda text: dict.fromkeys(("manifest.json", "index.json", "search.jsonl", "signatures.json")),
    ],
)
def test_other_packings_of_the_stream(cli, folder, change):
    files = demo_files()
    assert cli.every_event(folder(files | {LOG: None} | change(cold_text(files)))) == in_time_order(files)


def test_a_cut_off_stream_gives_its_start_or_falls_back_on_the_log(cli, folder):
    files = demo_files()
    cut = files | {COLD: files[COLD][:-2000]}
    page = cli.json("window", folder(cut | {LOG: None}))
    assert 1000 < page["count"] < 2700 and "cut off" in page["notices"][0]
    for damaged in (cut, files | {COLD: b""}):
        assert cli.json("window", folder(damaged))["count"] == len(in_time_order(files))


def undone(data):
    layers = Layers()
    return b"".join(decompressed(iter([data]), layers)), layers


def test_layers_are_named_outermost_first_and_can_be_put_back():
    content, layers = undone(gzip.compress(zstandard.compress(b"text")))
    assert content == b"text"
    assert layers == [Compression.GZIP, Compression.ZSTD]
    assert undone(b"".join(compressed([b"other"], layers))) == (b"other", layers)


def test_frames_are_joined_across_padding():
    content, _ = undone(gzip.compress(b"one ") + bytes(20_000) + gzip.compress(b"two") + bytes(9))
    assert content == b"one two"


def test_a_gzip_name_and_a_skippable_frame_are_kept_aside():
    buffer = io.BytesIO()
    with gzip.GzipFile("ada.txt", "wb", fileobj=buffer) as file:
        file.write(b"\x50\x2a\x4d\x18\3\0\0\0bob" + zstandard.compress(b"text"))
    content, layers = undone(buffer.getvalue())
    name, frame = layers.asides
    assert content == b"text"
    assert name == b"ada.txt"
    assert frame.endswith(b"bob")


@pytest.mark.parametrize("compress", [gzip.compress, zstandard.compress])
def test_what_comes_before_damage_is_delivered(compress):
    blocks = decompressed(iter([compress(b"first") + b"not a frame"]), Layers())
    assert next(blocks) == b"first"
    with pytest.raises(DamageError, match="data is damaged"):
        next(blocks)
