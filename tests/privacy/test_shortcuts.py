"""Every shortcut of the audit gives what a scan of every line gives."""

import json
import random
import re

import pytest

from tests.support.samples import LOG, START, stream_of
from trailview.bundle.bundle import Bundle
from trailview.cores import Worker
from trailview.files.lines import Chunk, TextFile
from trailview.model.privacy import Confidence
from trailview.privacy.audit import Auditor
from trailview.privacy.contents.helpers import Helpers
from trailview.privacy.contents.shortcuts import Care
from trailview.privacy.rules import Rules

# Each `#` becomes a digit, and each `%` a digit of a hash.
VALUES = [
    "tom#@gmail.com",
    "ORD-48291#",
    "ord 48291#",
    "61234567#",
    "+33 6 12 34 56 7#",
    "06.12.34.56.7#",
    "4111 1111 1111 111#",
    "81.2.69.#",
    "room #",
    "Quill#wFern",
    "a1b2%3d4e",
    "cafe%%12",
    "zébu#",
    "tom#%40gmail.com",
    "198#-03-12",
    "#",
]
SENTENCES = ["sent to {}", "password: {}", "phone={}", "{}", "took 1# ms for {}", "/u/{}/orders?page=#", "dob {}"]
KEYS = ["note", "phone", "password", "email", "id", "t", "birthDate"]
FILES = 10
LINES_IN_A_FILE = 8


def filled(dice, pattern):
    with_digits = re.sub("#", lambda _mark: dice.choice("0125"), pattern)
    return re.sub("%(?!40)", lambda _mark: dice.choice("1af"), with_digits)


def payload(dice, shape):
    key, sentence, value, is_a_body = shape
    text = filled(dice, sentence.format(value))
    inner = {key: int(text) if text.isdigit() and text[0] != "0" else text}
    return {"body": json.dumps(inner)} if is_a_body else inner


def lookalikes(dice):
    """Many small files, since what is clean is learnt from one chunk for the next."""
    shapes = [(dice.choice(KEYS), dice.choice(SENTENCES), dice.choice(VALUES), dice.random() < 0.3) for _ in range(4)]
    shapes += [("note", "sent to {}", value, False) for _key, _sentence, value, _is_a_body in shapes]
    files = stream_of((0, "mark", {}))
    for number in range(FILES):
        events = [
            {"t": START + dice.randrange(9999), "k": "con", "d": payload(dice, dice.choice(shapes))}
            for _ in range(LINES_IN_A_FILE)
        ]
        files[f"part-{number}.ndjson"] = "".join(json.dumps(event, ensure_ascii=False) + "\n" for event in events)
        files[f"part-{number}.log"] = "".join(
            f"{key}: {text}\n" for event in events for key, text in event["d"].items()
        )
    return files, [value for _key, _sentence, value, _is_a_body in shapes]


def some_rules(dice, values):
    def some():
        return tuple(filled(dice, value) for value in dice.sample(values, dice.randrange(3)) if len(value) > 1)

    return Rules(also=some(), allow=some(), min_confidence=dice.choice(list(Confidence)))


@pytest.mark.parametrize("seed", range(40))
def test_a_shortcut_changes_no_answer(folder, seed):
    dice = random.Random(seed)
    files, values = lookalikes(dice)
    rules = some_rules(dice, values)
    subject = Bundle.open(folder(files)).privacy_subject
    plain = Auditor(subject, rules, care=Care.EVERY_LINE).run()
    for care in (Care.USUAL, Care.EVERY_VALUE):
        assert Auditor(subject, rules, care=care).run() == plain


def test_an_allowed_value_does_not_clear_its_lookalike(folder):
    files = stream_of((0, "con", {"args": ["to tom1@gmail.com"]}))
    files["later.ndjson"] = files[LOG].replace(b"tom1", b"tom2")
    audit = Auditor(Bundle.open(folder(files)).privacy_subject, Rules(allow=("tom1@gmail.com",))).run()
    assert [group.value for group in audit.groups] == ["tom2@gmail.com"]


def test_a_line_that_only_its_digits_break_is_reported(folder):
    files = stream_of((0, "mark", {"n": 12}))
    files["later.ndjson"] = files[LOG].replace(b":12", b":02")
    (entry,) = Auditor(Bundle.open(folder(files)).privacy_subject, Rules()).run().unchecked
    assert (entry.file, entry.reason) == ("later.ndjson", "line 1 not valid JSON, and read as plain text")


def test_the_check_of_a_copy_does_not_rest_on_templates(folder, monkeypatch):
    monkeypatch.setattr("trailview.privacy.contents.clean_lines.CleanLines.has_alike", lambda _self, _line: True)
    subject = Bundle.open(folder(stream_of((0, "con", {"args": ["to ada@gmail.com"]})))).privacy_subject
    assert Auditor(subject, Rules()).run().findings == ()
    assert len(Auditor(subject, Rules(), care=Care.EVERY_VALUE).run().findings) == 1


@pytest.fixture
def helped(monkeypatch):
    """Helpers from the first line on, with a few lines in each chunk. Gives the list of their answers."""
    answers = []
    take = Helpers.take
    monkeypatch.setattr(Helpers, "take", lambda helpers: answers.append(take(helpers)) or answers[-1])
    monkeypatch.setattr("trailview.privacy.audit.helper_count", lambda: 2)
    monkeypatch.setattr("trailview.privacy.contents.lookahead._WORTH_A_FORK", 500)
    monkeypatch.setattr("trailview.privacy.contents.lookahead._WORTH_NEW_INTERPRETERS", 500)
    monkeypatch.setattr(TextFile, "chunks", in_small_chunks(TextFile.chunks))
    return answers


def in_small_chunks(chunks):
    def small(file):
        for chunk in chunks(file):
            lines = chunk.data.splitlines(keepends=True)
            for start in range(0, len(lines), 5):
                some = lines[start : start + 5]
                yield Chunk(chunk.first_line + start, len(some), b"".join(some))

    return small


def one_long_file(dice):
    files, values = lookalikes(dice)
    parts = [files.pop(name) for name in list(files) if name.startswith("part-")]
    events = [json.dumps({"t": START, "k": "con", "d": {"n": "quiet " * n}}) + "\n" for n in range(20)]
    return files | {"long.ndjson": "".join(events + parts[::2])}, values


@pytest.mark.parametrize("seed", range(3))
def test_helpers_change_no_answer(folder, request, seed):
    dice = random.Random(seed)
    files, values = one_long_file(dice)
    rules = some_rules(dice, values)
    subject = Bundle.open(folder(files)).privacy_subject
    plain = Auditor(subject, rules, care=Care.EVERY_LINE).run()
    answers = request.getfixturevalue("helped")
    assert Auditor(subject, rules).run() == plain
    assert any(answer.positions for answer in answers)


def test_a_value_found_late_is_found_in_the_lines_that_helpers_cleared(folder, helped):
    lines = [(n, "con", {"args": ["quiet " * n]}) for n in range(30)]
    lines += [(40, "con", {"args": ["tried Quill7wFern"]}), (50, "mark", {"password": "Quill7wFern"})]
    audit = Auditor(Bundle.open(folder(stream_of(*lines))).privacy_subject, Rules()).run()
    assert [finding.line for finding in audit.findings] == [31, 32]
    assert helped


def test_the_lines_of_a_helper_that_ends_are_scanned_all_the_same(folder, request, monkeypatch):
    subject = Bundle.open(folder(one_long_file(random.Random(1))[0])).privacy_subject
    plain = Auditor(subject, Rules(), care=Care.EVERY_LINE).run()
    answers = request.getfixturevalue("helped")
    monkeypatch.setattr(Worker, "give", lambda worker, _task: worker._process.kill())
    assert Auditor(subject, Rules()).run() == plain
    assert set(answers) == {None}
