"""The scanner's own shortcuts give what the plain way gives."""

import json
import re
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from trailview.model.privacy import PASSWORD, Confidence, PrivacyHints
from trailview.privacy.decoding import packings
from trailview.privacy.detectors.api import ShapeDetector
from trailview.privacy.detectors.emails import EMAIL
from trailview.privacy.detectors.registry import registered
from trailview.privacy.hits import leaves
from trailview.privacy.matching import spellings
from trailview.privacy.matching.known import NAMED_BY_USER, KnownValue, KnownValues
from trailview.privacy.matching.labels import labelled
from trailview.privacy.matching.meanings import Vocabulary
from trailview.privacy.rules import Rules
from trailview.privacy.scanner import Scanner
from trailview.privacy.shadow import compiled, shadow

KEYS = (
    "title note title note items items id t requestId name key value newValue password token email phone user city "
    "table after version number old price ip url ada@gmail.com cookies address"
).split()
HARMLESS = ["blue chair", "ok", "", " ", "2.4.0", "1798000000000", "c9e432b1d7f7f29c", "/api/items/7", "spin it", "é"]
TELLING = [
    *("password", "users", "pin", "pin 4821", "the password is Quill7wFern", "token=Zx81kQp02mVb77Lw", "Quill7wFern"),
    *("ada@gmail.com", "ada%40gmail.com", "ada&commat;gmail.com", "YWRhQGdtYWlsLmNvbQ==", "Ingrid Solvang"),
    *("4111111111111111", "81.2.69.160", "ORD-48291", "EMP-1234", "<pin>4821</pin>", "/home/ada/x", "a\0b", "Berlin"),
]
HINTS = PrivacyHints(kept_keys=frozenset(("t", "requestId")), shape_only_keys=frozenset(("url",)))
RULES = Rules(patterns=(("staff number", r"^EMP-\d+$"),))
KNOWN = [KnownValue("ORD-48291", NAMED_BY_USER, Confidence.HIGH)]


def as_object(members):
    return "{" + ",".join(f"{json.dumps(key)}:{value}" for key, value in members) + "}"


def containers(values):
    """As text, so that keys can repeat."""
    objects = st.lists(st.tuples(st.sampled_from(KEYS), values), min_size=1, max_size=3).map(as_object)
    arrays = st.lists(values, max_size=3).map(lambda elements: f"[{', '.join(elements)}]")
    return objects | arrays | objects.map(json.dumps)


SCALARS = st.sampled_from([*HARMLESS * 3, *TELLING, 7, 4821, 4111111111111111, 1.5, None, True]).map(json.dumps)
DOCUMENTS = containers(st.recursive(SCALARS, containers, max_leaves=4))


def found(scanner, text):
    return [(hit.span, hit.kind, hit.value, hit.path) for hit in leaves(scanner.scan(text))]


GLANCING = Scanner(HINTS, RULES, KnownValues(KNOWN))
WALKING = Scanner(HINTS, RULES, KnownValues(KNOWN), may_glance=False)


@settings(max_examples=1500)
@given(DOCUMENTS)
def test_a_glance_changes_no_answer(text):
    assert found(GLANCING, text) == found(WALKING, text)


def test_an_escaped_value_under_a_kept_key_is_read_although_it_also_stands_plainly():
    text = '{"requestId":"\\u0034111111111111111","t":"4111111111111111"}'
    assert found(GLANCING, text) == found(WALKING, text) != []


def test_ordinary_records_are_cleared_without_a_walk(monkeypatch):
    monkeypatch.delattr("trailview.privacy.decoding.structure.JsonWalker.walk")
    body = json.dumps({"items": [{"id": 7, "name": "Blue chair", "price": 12.5, "tags": ["oak"]}]})
    assert Scanner(HINTS, Rules(), KnownValues([])).scan(json.dumps({"t": 1, "d": {"body": body}})) == ()


def test_what_a_glance_cleared_is_remembered_for_values_that_are_found_later():
    scanner = Scanner(HINTS, Rules(), KnownValues([]))
    assert scanner.scan('{"title": "ok", "note": "tried quill7wfern"}') == ()
    assert scanner.history.may_hold_more(KnownValues([KnownValue("quill7wfern", PASSWORD, Confidence.HIGH)]))
    assert not scanner.history.may_hold_more(KnownValues([KnownValue("quill7wbirch", PASSWORD, Confidence.HIGH)]))


VOCABULARY = Vocabulary(registered())
UNGUARDED = Vocabulary(registered())
UNGUARDED.names_in_prose = lambda text: [(0, len(text))]
WORDS = "pass word code PIN pin spin Api Key key secret Token session ID id card no 2 value is was x7Kq92Lm".split()


@settings(max_examples=1500)
@given(st.lists(st.tuples(st.sampled_from(WORDS), st.sampled_from([" ", " ", " ", "", "_", "-", ".", ": ", " --"]))))
def test_labels_in_prose_are_passed_over_only_where_there_is_none(parts):
    text = "".join(word + sign for word, sign in parts)
    assert list(labelled(text, VOCABULARY)) == list(labelled(text, UNGUARDED))


@settings(max_examples=1000)
@given(st.lists(st.sampled_from(["abc", "0123", "7", "Q", "/", "-", "_", "+", "=", " ", "\n", "a" * 60])).map("".join))
def test_the_cue_of_base64_is_in_every_run_that_would_be_decoded(text):
    runs = [run for run in packings._RUN.findall(text) if len(run) >= packings._SHORTEST]
    if not all(map(packings._is_word_or_number, runs)):
        assert re.search(packings.BASE64_CUE, text)


AZURE_SECRET = "x_b8" + "Q~" + "Zk3" * 11
AZURE_KEY = "h7Tq" * 13 + "JQQJ9" + "9Ab" * 9
PIECES_OF_SHAPES = ["ada", "é", ".", "'", "@", "gmail", ".com", " ", "\n", "-", AZURE_SECRET, AZURE_KEY]


@pytest.mark.parametrize(
    "detector",
    [detector for detector in registered() if isinstance(detector, ShapeDetector) and detector.cue],
    ids=lambda detector: detector.kind.name,
)
def test_a_detectors_cue_is_wherever_its_pattern_is(detector):
    pattern = compiled(detector.pattern.encode("latin-1"))
    cue = compiled(detector.cue.encode("latin-1"))
    texts = [shadow("".join(pieces)) for pieces in product(PIECES_OF_SHAPES, repeat=4)]
    matching = [text for text in texts if pattern.search(text)]
    assert matching
    assert [text for text in matching if not cue.search(text)] == []


ENDS = st.lists(st.sampled_from(["7Kq9", "x2Zp", "7", "-", "_secret", "@a.io"]), max_size=6).map("".join)


@settings(max_examples=400)
@given(
    st.lists(st.tuples(ENDS, st.sampled_from([PASSWORD, EMAIL, NAMED_BY_USER])), min_size=9, max_size=40),
    st.lists(st.tuples(ENDS, st.sampled_from([" ", "…", "...", "", "-"])), min_size=1, max_size=5),
)
def test_values_with_one_beginning_are_found_as_if_each_were_tried(ends, parts):
    values = [KnownValue(f"sk_live_{end}", kind, Confidence.HIGH) for end, kind in ends]
    text = "".join(f"sk_live_{end}{after}" for end, after in parts)
    each_tried = KnownValues(values)
    for branch in each_tried._by_head.values():
        branch.candidates = lambda *_place, every=branch._spellings: every
    assert len(values) > spellings._FEW
    assert list(KnownValues(values).find(text)) == list(each_tried.find(text))
