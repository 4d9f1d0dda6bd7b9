"""Small sample bundles of every format, rewritten, repacked or damaged."""

import json
import random

import zstandard

from tests.support.samples import COLD, demo_files, is_chunk, tarred, zipped
from trailview.formats.crumbtrail.demo import generate
from trailview.formats.registry import FORMATS

FORMAT_NAMES = [format_.name for format_ in FORMATS]

ODD_VALUES = (
    *(None, True, -1, 0, 1e308, 2**70, 0.5),
    *("", "\ud83d\x1b", "fail", "ERROR"),
    *([], [None, [1]], {}, {"t": {}}, [{}]),
    *("x" * 3000, "{}"),
)


def _zipped_by_macos(files):
    inside = {f"bug 7/{name}": data for name, data in files.items()}
    return zipped(inside | {"__MACOSX/bug 7/._meta.json": b"\0\5"})


PACKINGS = {
    "flat.zip": zipped,
    "mac.zip": _zipped_by_macos,
    "windows.zip": lambda files: zipped(files, "run/", "\\"),
    "plain.tar": lambda files: tarred(files, "./"),
    "top.tar.gz": lambda files: tarred(files, "a/b/", "w:gz"),
    "misnamed": lambda files: zstandard.compress(tarred(files)),
}


def small_files(format_):
    if format_ == "crumbtrail":
        return generate(browsing=3)
    return demo_files(format_)


def is_one_document(name):
    return name.endswith((".json", ".har"))


def retyped(files, change):
    """The files, with what `change(text, name)` gives for each that holds JSON, but for a replay's chunks."""

    def retype(name, data):
        if name == COLD:
            return zstandard.compress(change(zstandard.decompress(data).decode(), name))
        is_a_body = name.startswith("resources/")
        if ("json" in name or name.endswith((".har", ".trace", ".network"))) and not is_chunk(name) and not is_a_body:
            return change(data.decode().replace("\r\n", "\n"), name)
        return data

    return {name: retype(name, data) for name, data in files.items()}


def mutated_json(value, dice, rate):
    if dice.random() < rate:
        return dice.choice(ODD_VALUES)
    if isinstance(value, dict):
        return {key: mutated_json(member, dice, rate) for key, member in value.items() if dice.random() > rate / 2}
    if isinstance(value, list):
        return [mutated_json(member, dice, rate) for member in value]
    return value


def mutated_bytes(data, dice):
    at = dice.randrange(len(data) + 1)
    overwritten = data[:at] + dice.randbytes(9) + data[at + 9 :]
    return dice.choice((data[:at], data[at:], overwritten))


def mutated(format_, seed):
    """The files of a sample with odd values, and perhaps with a file damaged or missing, or in a damaged archive."""
    dice = random.Random(seed)
    rate = dice.choice((0.005, 0.03, 0.15))

    def change(text, name):
        documents = [text] if is_one_document(name) else text.splitlines()
        return "\n".join(json.dumps(mutated_json(json.loads(one), dice, rate)) for one in documents).encode()

    files = retyped(small_files(format_), change)
    name = dice.choice(list(files))
    files[name] = dice.choice((files[name], b"", mutated_bytes(files[name], dice)))
    if len(files) > 1 and dice.random() < 0.3:
        del files[dice.choice(list(files))]
    if dice.random() < 0.2:
        packing = dice.choice(list(PACKINGS))
        return {"bundle": mutated_bytes(PACKINGS[packing](files), dice)}
    return files


def write_mutated(folder, format_, seed):
    """Writes a mutated bundle with the `folder` fixture. Returns the path to open: a lone file, or else the folder."""
    files = mutated(format_, seed)
    path = folder(files)
    if len(files) == 1:
        (name,) = files
        return path / name
    return path
