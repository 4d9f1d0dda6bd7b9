"""The Crumbtrail demo with sound events and a damaged replay. Each damage changes the files in place."""

import gzip
import json
import random
from contextlib import contextmanager
from functools import cache

from tests.support.mutations import ODD_VALUES, mutated_bytes, mutated_json, small_files
from tests.support.samples import HOSTILE, is_chunk

MANIFEST = "replay.json"
FIRST_CHUNK = "replay-000000.json.gz"
MUTATION, ELEMENT, TEXT = 1, 1, 3
UNUSED_ID = 1_000_000
HIGHEST_ID = 250  # Of the demo's nodes, roughly.
LONG_STRING_WORDS = 100_000
LONG_STRING_USES = 2000
ODD_NUMBERS = (-1, -(2**40), 0, 1, 2**31, 2**63, 10**30, 1.5, 1e308, float("nan"), True)
ODD_STRINGS = (HOSTILE, "", " ", "\0", "\n" * 500, "x" * 5000, "ｗ\u0301\u200d" * 200, "#document", "a:b", "{a}b", "{")
TAGS = (
    "html body head style table tbody tr td caption select option textarea input label button dialog details "
    "summary ol li pre svg img br hr progress template"
).split()
ATTRIBUTES = (
    "colspan rowspan start size rows type role class style id for hidden open media lang "
    "aria-label aria-labelledby aria-describedby aria-level aria-hidden"
).split()
ATTRIBUTE_VALUES = (
    *("", "0", "-1", "999999999", "9" * 5000, "²", "nan", HOSTILE),
    *("pay", "main", "toast payment", "dialog", "alert", "heading", "checkbox"),
    *("display:table-cell", "display:table", "display:contents", "display:flex", "display:var(--a);--a:var(--a)"),
    *("display:grid;grid-template-columns:repeat(999999999,1fr)", "opacity:1e999;width:1e999px;left:-1e999em"),
)
ODD_STYLE_SHEETS = (
    "@media screen {" * 5000 + "p { display: none }",
    ":not(" * 5000 + "p" + ")" * 5000 + " { display: none }",
    "p { display: " + "(" * 50_000,
    "p {" * 5000,
    "* " * 3000 + "{ display: none }",
    "* ~ " * 40 + "p { display: none }",
    ":has(" * 12 + "q" + ")" * 12 + " { display: none }",
    "p:nth-child(" + "9" * 5000 + "n) { display: none }",
    "a|b, [a|=''], :lang(), ::x, :nth-child(), \\0, #\\d800 { display: none }",
    "@media (min-width: 1e999px) and (1px < width < calc(1/0)), not { p { display: } } @import url(a.css);",
    "* { display: table-row !important }",
    "* { display: grid; position: fixed; float: right; white-space: pre }",
)


@contextmanager
def _editing(files, name):
    """The JSON of a chunk, which is packed again afterwards."""
    chunk = json.loads(gzip.decompress(files[name]))
    yield chunk
    files[name] = gzip.compress(json.dumps(chunk).encode(), compresslevel=1, mtime=0)


def _chunk_names(files):
    return list(filter(is_chunk, files))


def _any_chunk(files, dice):
    return dice.choice(_chunk_names(files))


def _string(chunk, text):
    chunk["s"].append(text)
    return len(chunk["s"]) - 1


def _places(array):
    """Each member of nested arrays, as its array and its position there."""
    for position, member in enumerate(array):
        yield array, position
        if isinstance(member, list):
            yield from _places(member)


def _id_of(chunk, tag):
    """Of the first such element in the chunk's snapshot."""
    wanted = chunk["s"].index(tag)
    for array, position in _places(chunk["e"][0]):
        match array[position]:
            case [1, int(id_), found, list(), list()] if found == wanted:
                return id_
    raise LookupError(tag)


def _add(chunk, additions, attributes=()):
    """As the chunk's last record."""
    last_offset = chunk["e"][-1][1]
    chunk["e"].append([MUTATION, last_offset, additions, [], attributes, []])


def _add_to_body(chunk, nodes):
    body = _id_of(chunk, "body")
    _add(chunk, [[body, None, node] for node in nodes])


def _replace_members(files, dice, choose, *, is_wanted):
    with _editing(files, _any_chunk(files, dice)) as chunk:
        places = [(array, position) for array, position in _places(chunk["e"]) if is_wanted(array[position])]
        for array, position in dice.choices(places, k=dice.choice((1, 1, 3, 20))):
            array[position] = choose()


def _is_number(value):
    return isinstance(value, int)


# Inside a chunk


def wrong_types(files, dice):
    _replace_members(files, dice, lambda: dice.choice(ODD_VALUES), is_wanted=lambda _: True)


def numbers_out_of_range(files, dice):
    _replace_members(files, dice, lambda: dice.choice(ODD_NUMBERS), is_wanted=_is_number)


def wrong_ids_and_string_indexes(files, dice):
    _replace_members(files, dice, lambda: dice.randrange(dice.choice((10, HIGHEST_ID))), is_wanted=_is_number)


def odd_header(files, dice):
    with _editing(files, _any_chunk(files, dice)) as chunk:
        chunk[dice.choice(list(chunk))] = dice.choice((*ODD_VALUES, *ODD_NUMBERS))


def odd_strings(files, dice):
    for name in _chunk_names(files):
        with _editing(files, name) as chunk:
            odd = (*ODD_STRINGS, *TAGS)
            chunk["s"] = [dice.choice(odd) if dice.random() < 0.15 else text for text in chunk["s"]]


def odd_attributes(files, dice):
    with _editing(files, _any_chunk(files, dice)) as chunk:
        changes = []
        for _ in range(300):
            name = _string(chunk, dice.choice(ATTRIBUTES))
            value = _string(chunk, dice.choice(ATTRIBUTE_VALUES))
            changes.append([dice.randrange(HIGHEST_ID), [name, value]])
        _add(chunk, [], attributes=changes)


def odd_style_sheet(files, dice):
    with _editing(files, FIRST_CHUNK) as chunk:
        rules = [TEXT, UNUSED_ID + 1, _string(chunk, dice.choice(ODD_STYLE_SHEETS))]
        _add_to_body(chunk, [[ELEMENT, UNUSED_ID, _string(chunk, "style"), [], [rules]]])


def shuffled_records(files, dice):
    with _editing(files, _any_chunk(files, dice)) as chunk:
        chunk["e"] = dice.choices(chunk["e"], k=2 * len(chunk["e"]))


def cycles(files, dice):
    """Nodes arrive again: under themselves, under what they hold, and inside themselves."""
    with _editing(files, _any_chunk(files, dice)) as chunk:
        for _ in range(dice.choice((1, 10))):
            id_ = dice.randrange(HIGHEST_ID)
            tag = _string(chunk, dice.choice(TAGS))
            parent = id_ + dice.randrange(4)
            child = [ELEMENT, dice.choice((id_, parent, 1)), tag, [], []]
            _add(chunk, [[parent, dice.choice((None, id_)), [ELEMENT, id_, tag, [], [child]]]])


def deep_node(files, dice):
    with _editing(files, FIRST_CHUNK) as chunk:
        tag = _string(chunk, dice.choice(("div", *TAGS)))
        node = [TEXT, UNUSED_ID, _string(chunk, "deep")]
        for level in range(1, dice.choice((60, 200, 3000))):
            node = [ELEMENT, UNUSED_ID + level, tag, [], [node]]
        _add_to_body(chunk, [node])


def deep_chain_of_additions(files, dice):
    """The JSON stays shallow."""
    with _editing(files, FIRST_CHUNK) as chunk:
        tags = [_string(chunk, tag) for tag in dice.choice((["div"], ["table", "tr", "td"], ["ul", "li"], ["b"]))]
        parent = _id_of(chunk, "body")
        additions = []
        for level in range(dice.choice((100, 20_000))):
            words = [TEXT, 2 * UNUSED_ID + level, tags[0]]
            additions.append([parent, None, [ELEMENT, UNUSED_ID + level, tags[level % len(tags)], [], [words]]])
            parent = UNUSED_ID + level
        _add(chunk, additions)


def one_long_string_many_times(files, dice):
    with _editing(files, FIRST_CHUNK) as chunk:
        text = _string(chunk, dice.choice(("word ", "xxxxx")) * LONG_STRING_WORDS)
        _add_to_body(chunk, [[TEXT, UNUSED_ID + number, text] for number in range(LONG_STRING_USES)])


def cut_json(files, dice):
    name = _any_chunk(files, dice)
    files[name] = gzip.compress(mutated_bytes(gzip.decompress(files[name]), dice), mtime=0)


# Whole files


def cut_gzip(files, dice):
    name = _any_chunk(files, dice)
    files[name] = mutated_bytes(files[name], dice)


@cache
def _packed_mebibyte(filling):
    return gzip.compress(filling * (2**20 // len(filling)), mtime=0)


def gzip_bomb(files, dice):
    """Two gibibytes, as gzip members one after another."""
    files[_any_chunk(files, dice)] = _packed_mebibyte(dice.choice((b" ", b"[", b"[],"))) * 2048


def misplaced_chunk(files, dice):
    name, other = dice.sample(_chunk_names(files), 2)
    files[name] = dice.choice((None, b"", files[other], gzip.decompress(files[name]), gzip.compress(files[name])))


def odd_manifest(files, dice):
    manifest = mutated_json(json.loads(files[MANIFEST]), dice, rate=dice.choice((0.05, 0.2)))
    files[MANIFEST] = json.dumps(manifest).encode()


def odd_list_of_chunks(files, dice):
    manifest = json.loads(files[MANIFEST])
    listed = [dict(entry) for entry in dice.choices(manifest["chunks"], k=8)]
    for entry in dice.sample(listed, 3):
        entry[dice.choice(list(entry))] = dice.choice(ODD_NUMBERS)
    files[MANIFEST] = json.dumps(manifest | {"chunks": listed}).encode()


def cut_manifest(files, dice):
    files[MANIFEST] = dice.choice((None, b"", mutated_bytes(files[MANIFEST], dice)))


_DAMAGES = (
    *(wrong_types, numbers_out_of_range, wrong_ids_and_string_indexes, odd_header, odd_strings, odd_attributes),
    *(odd_style_sheet, shuffled_records, cycles, deep_node, deep_chain_of_additions, one_long_string_many_times),
    *(cut_json, cut_gzip, gzip_bomb, misplaced_chunk, odd_manifest, odd_list_of_chunks, cut_manifest),
)
DAMAGES = {damage.__name__: damage for damage in _DAMAGES}


def mutated_replay(damage, seed):
    """Files for the `folder` fixture."""
    files = small_files("crumbtrail")
    DAMAGES[damage](files, random.Random(f"{damage} {seed}"))
    return files
