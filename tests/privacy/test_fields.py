import gzip
import json

import pytest
import zstandard
from hypothesis import given
from hypothesis import strategies as st

from tests.support.samples import LOG, START, lines
from trailview.privacy.fields import skeletons
from trailview.privacy.fields.copies import Copies
from trailview.privacy.fields.leaves import changes_to, records_in
from trailview.privacy.hits import edited

META = json.dumps({"id": "ses_1", "start": START}).encode()


def event(kind, **payload):
    return {"t": START, "k": kind, "d": payload}


def row(**after):
    return event("db.diff", op="insert", table="t", after=after)


def readable(path):
    data = path.read_bytes()
    if path.suffix == ".zst":
        data = zstandard.ZstdDecompressor().decompressobj().decompress(data)
    return (gzip.decompress(data) if path.suffix == ".gz" else data).decode()


@pytest.fixture
def session(folder):
    def make(*events, raw=b"", files=None):
        return folder({"meta.json": META, LOG: lines(events) + raw, **(files or {})})

    return make


@pytest.fixture
def copy(cli, tmp_path):
    def scrub(path, *flags):
        cli("scrub", path, "--out", tmp_path / "out", *flags)
        return tmp_path / "out"

    return scrub


@pytest.fixture
def listed(cli):
    def remains(path, *flags):
        fields = cli.json("remains", path, *flags)["fields"]
        return {field["field"]: {value["text"]: value["count"] for value in field["values"]} for field in fields}

    return remains


def payloads(path):
    return [json.loads(line)["d"] for line in readable(path / LOG).splitlines()]


def test_a_value_is_listed_once_as_the_copy_would_have_it(session, listed):
    body = json.dumps({"plan": {"mood": "glum for ada@corp.io"}})
    fields = listed(session(event("net.req", body=body), event("con", args=['"glum for ada@corp.io"', '{"a":"b c"}'])))
    assert fields["d.body.plan.mood"] == {"glum for [EMAIL-1]": 2}
    assert fields["d.args.a"] == {"b c": 1}
    assert "d.args" not in fields


def test_short_numbers_and_ids_fold_but_long_numbers_do_not(session, listed):
    orders = [row(text=f"order {n} of 9f{n:030x}") for n in range(50)]
    fields = listed(session(*orders, row(ref=80412277), row(ref=80412278)))
    assert list(fields["d.after.text"].values()) == [50]
    assert list(fields["d.after.ref"]) == ["80412277", "80412278"]


def test_the_likeliest_to_be_personal_come_first(session, listed):
    fields = listed(session(row(a="ok", b="plain words"), row(b="for Zorblat Quux")))
    assert next(iter(fields)) == "d.after.b"
    assert next(iter(fields["d.after.b"])) == "for Zorblat Quux"


def test_keys_that_are_data_are_listed(session, listed):
    assert listed(session(row(**{"zorblat quux": "x"})))["d.after (keys)"] == {"zorblat quux": 1}


def test_a_derived_file_adds_only_what_the_stream_lacks(session, listed):
    fields = listed(session(row(mood="very glum"), files={"timeline.md": b"- 12 Very glum\n- zorblat\n"}))
    assert fields["timeline.md"] == {"- zorblat": 1}


def test_the_pages_text_is_listed_and_can_be_dropped(demo, listed, copy, cli):
    fields = listed(demo)
    assert any(field.startswith("page.attributes.") for field in fields)
    text = next(text for text in fields["page.text"] if text.replace(" ", "").isalpha() and " " in text)
    chunks = list(copy(demo, "--drop", "page.text").glob("replay-*"))
    assert chunks
    assert not any(text in readable(chunk) for chunk in chunks)


@pytest.mark.parametrize("field", ["d.after.mood", "d.*.mood", "*mood", "d.after.mo*"])
def test_a_dropped_field_loses_whatever_it_holds(session, copy, field):
    path = copy(session(row(mood=["glum", 3, True, None, {"why": "glum"}], tier="gold")), "--drop", field)
    mood = ["[FIELD-1]", "[FIELD-2]", "[FIELD-3]", None, {"why": "[FIELD-1]"}]
    assert payloads(path)[0]["after"] == {"mood": mood, "tier": "gold"}


def test_a_path_may_name_a_position(session, copy):
    path = copy(session(event("con", args=['"one"', '{"a":"two"}'])), "--drop", "d.args.1")
    assert payloads(path)[0]["args"] == ['"one"', '{"a":"[FIELD-1]"}']


def test_a_dropped_value_goes_from_derived_files_and_the_parsed_body(session, copy):
    body = {"mood": "Glum since May"}
    answer = event("net.res", body=json.dumps(body), bodyMeta={"data": body})
    files = {"timeline.md": b"said glum since may.\n", "llm.md": b"Nothing here\r\n"}
    path = copy(session(answer, files=files), "--drop", "d.body.mood")
    assert "Glum" not in readable(path / LOG)
    assert readable(path / "timeline.md") == "said [FIELD-1].\n"
    assert (path / "llm.md").read_bytes() == files["llm.md"]


@pytest.mark.parametrize(
    ("value", "text", "found"),
    [
        ("one two three four five", "x: one two three fo…", ["one two three fo"]),
        ("Zorblatqux", "by zorblat…", ["zorblat"]),
        ("Zoë Quux", "/u/Zo%C3%AB%20Quux", ["Zo%C3%AB%20Quux"]),
        ("7", 'took 7 ms {"mood":7}', ["7"]),
        ("note", 'a side note on {"note":"note"}', ["note"]),
        ("glum", "the mood went glum today", ["glum"]),
    ],
)
def test_copies_are_known_however_they_are_retold(value, text, found):
    copies = Copies()
    copies.add("mood", value)
    assert [text[start:end] for start, end, _ in copies.find(text)] == found


def test_a_field_that_matches_nothing_gets_a_notice(session, cli, tmp_path):
    reply = cli.json("scrub", session(row(a="b")), "--out", tmp_path / "o", "--drop", "d.after.a", "--drop", "d.nope")
    assert [notice for notice in reply["notices"] if "--drop" in notice] == [
        "--drop d.nope matches no field; `trailview remains` lists them"
    ]


@pytest.mark.parametrize("flags", [["--strict"], ["--drop", "d.after.mood"]])
@pytest.mark.parametrize(
    "payload",
    [
        '{"after":{"mood":"glum","mood":"fine"}}}',
        '{"after":{"mo\\u006fd":"glum"}}}',
        '{"after":{"mood":"glum',
        '{"after":{"mood":glum}}}',
        '{"x":"a "b","after":{"mood":"glum"}}}',
        '{"after":"{\\"mood\\":\\"glum"}}',
        f'{{"x":"torn{{"t":{START},"k":"db.diff","d":{{"after":{{"mood":"glum"}}}}}}',
    ],
)
def test_repeated_keys_and_broken_lines_leave_nothing(session, copy, flags, payload):
    raw = f'{{"t":{START},"k":"db.diff","d":{payload}\n'.encode()
    assert "glum" not in readable(copy(session(row(a="b"), raw=raw), *flags) / LOG)


def test_strict_leaves_structure_and_what_is_kept(session, copy):
    events = [
        row(mood="glum", again="glum", pay=5200, on=True, tier="gold for ada@corp.io", **{"zorblat quux": None}),
        event("net.res", id=4, st=500, dur=12.5, requestId="r1", method="not a method"),
        event("custom", method="GET", st=200),
    ]
    written, answer, unknown = payloads(copy(session(*events), "--strict", "--keep", "d.after.tier"))
    assert written["table"] == "t"
    assert written["after"] == {
        "mood": "[TEXT-1]",
        "again": "[TEXT-1]",
        "pay": "[NUMBER-1]",
        "on": True,
        "tier": "gold for [EMAIL-1]",
        "[TEXT-2]": None,
    }
    assert answer == {"id": 4, "st": 500, "dur": 12.5, "requestId": "r1", "method": "[TEXT-3]"}
    assert unknown == {"method": "[TEXT-4]", "st": "[NUMBER-2]"}


def test_strict_lists_the_files_that_it_leaves_out(session, cli, tmp_path):
    path = session(row(a="b"), files={"llm.md": b"b\n", "notes.txt": b"c\n"})
    reply = cli.json("scrub", path, "--strict", "--out", tmp_path / "o")
    assert [entry["file"] for entry in reply["omitted"]] == ["llm.md", "notes.txt"]
    assert not (tmp_path / "o" / "llm.md").exists()


@pytest.mark.parametrize("name", ["demo", "mcec", "pikopod"])
def test_a_strict_copy_traces_the_same_failure(request, cli, copy, name):
    def traced(path):
        answer = cli.json("explain", path)
        return answer["verdict"], [(failure["kind"], failure["frame"], failure["t"]) for failure in answer["failures"]]

    original = request.getfixturevalue(name)
    assert traced(original)[1]
    assert traced(copy(original, "--strict")) == traced(original)


def hide(text):
    return "#" if text else ""


@pytest.mark.parametrize(
    ("url", "left"),
    [
        ("/api/v2/forgot-password", "/api/v2/forgot-password"),
        ("/users/zorblat/orders/12?q=tea&x", "/users/#/orders/#?q=#&#"),
        ("https://me:pw@shop.test/posts/my-day#/u/zq", "https://#@shop.test/posts/##/u/#"),
        ("GET /users/:id", "GET /users/:id"),
        ("mailto:zq", "#"),
    ],
)
def test_the_plain_words_of_a_route_stay(url, left):
    assert skeletons.route(url, hide) == left


@pytest.mark.parametrize(
    ("line", "left"),
    [
        ("Uncaught TypeError: no zorblat", "Uncaught TypeError: #"),
        ("    at pay (https://shop.test/js/pay.js?u=zq:8:2)", "    at pay (https://shop.test/js/pay.js?u=#:8:2)"),
        ("pay@https://shop.test/users/zq:8:2", "pay@https://shop.test/users/#:8:2"),
        ('  File "/srv/a.py", line 3, in pay', '  File "/srv/a.py", line 3, in pay'),
        ("at home with zorblat 12:30", "#"),
        ("Script error.", "Script error."),
    ],
)
def test_error_types_and_frames_stay(line, left):
    assert skeletons.trace(line, hide) == left


VALUES = st.recursive(
    st.text() | st.integers() | st.booleans(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from("abc"), inner),
)


@given(VALUES, st.booleans())
def test_every_value_is_reached_and_the_json_stays_valid(value, is_ascii):
    def expected(each):
        if isinstance(each, dict):
            return {key: expected(member) for key, member in each.items()}
        return list(map(expected, each)) if isinstance(each, list) else "x"

    text = json.dumps({"a": value}, ensure_ascii=is_ascii)
    leaves = [leaf._replace(text="") for record in records_in(text) for leaf in record]
    assert json.loads(edited(text, changes_to(leaves, lambda _: "x"))) == {"a": expected(value)}
