"""`--names`, with the real model."""

import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.extras import needs_names, uninstall_extras
from tests.support.models import real_model, tiny_model
from tests.support.notes import write_notes
from trailview.model.config import DEFAULT_NAMES_MODEL
from trailview.model.progress import no_progress
from trailview.names.tagger import Tagger
from trailview.privacy.detectors.api import Role
from trailview.privacy.names.recognised import ProseGatherer, RecognisedNames


@pytest.fixture
def names():
    real_model()
    return RecognisedNames(DEFAULT_NAMES_MODEL)


@pytest.fixture
def stream(tmp_path):
    def write(*payloads):
        events = [{"t": 1_800_000_000_000 + n, "k": "mark", "d": payload} for n, payload in enumerate(payloads)]
        (tmp_path / "events.ndjson").write_text("".join(json.dumps(event) + "\n" for event in events))
        return tmp_path / "events.ndjson"

    return write


@pytest.fixture
def scrubbed(cli, stream, tmp_path):
    def scrub(*payloads):
        real_model()
        cli("scrub", stream(*payloads), "--names", "--out", tmp_path / "copy.ndjson")
        return [json.loads(line)["d"] for line in (tmp_path / "copy.ndjson").read_text().splitlines()]

    return scrub


def found(names, text, meaning=None):
    return [(hit.kind.name, hit.value) for hit in names.hits_in(text, meaning)]


@needs_names
def test_a_name_in_a_remark_is_found(cli, stream, tmp_path):
    real_model()
    notes = write_notes(tmp_path / "notes.json", {"event": 1, "remark": "I rang Ingrid Solvang about the refund"})
    reply = cli.json("scrub", stream({}), "--names", "--notes", notes, "--out", tmp_path / "copy.ndjson")
    assert reply["marks"] == [{"event": 1, "remark": "I rang [NAME-1] about the refund"}]


def test_without_the_extra_it_says_how_to_get_it(cli, demo, monkeypatch):
    uninstall_extras(monkeypatch)
    assert "pip install '.[names]'" in cli.refusal("audit", demo, "--names")


@needs_names
@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("The parcel for Wei Zhang is stuck in Rotterdam", [("name", "Wei Zhang"), ("place", "Rotterdam")]),
        ("Ticket 12 reassigned to Thandiwe K. Mokoena", [("name", "Thandiwe K. Mokoena")]),
        ("| 3 | Ingrid Solberg | paid |", [("name", "Ingrid Solberg")]),
        ("please ring marta kowalczyk about it", [("name", "marta kowalczyk")]),
        ("MARTA KOWALCZYK", [("name", "MARTA KOWALCZYK")]),
        ("Jack asked for a refund", [("name", "Jack")]),
        ("Ask Ingrid", [("name", "Ingrid")]),
        ("ping ingrid when the fix is live", [("name", "ingrid")]),
        ("Note from K. Mokoena: call first", [("name", "K. Mokoena")]),
        ("Customer moved from Leeds to Aberdeen last month.", [("place", "Leeds"), ("place", "Aberdeen")]),
        ("Tromsø", [("place", "Tromsø")]),
        ("\udc80 Ingrid Solberg's order", [("name", "Ingrid Solberg")]),
    ],
)
def test_people_and_places(names, text, wanted):
    assert found(names, text) == wanted


@needs_names
def test_an_apps_own_words_are_neither(names):
    texts = [
        "Align to top",
        "Parser",
        "Warenkorb",
        "Meine Bestellungen",
        "Iniciar Sesión",
        "Max Retries",
        "Walnut Desk Lamp",
        "navigation to MainActivity",
        "Could not connect to Cassandra",
        "Powered by Django and Redis",
        "I cannot log in with Firefox",
        "my webhook keeps failing on the frontend",
        "Click landed on an element that was covered by a dialog",
        "Fri, 25 Jan 2026 06:15:42 GMT",
        "Traceback (most recent call last):",
    ]
    assert [text for text in texts if found(names, text)] == []


@needs_names
def test_an_id_is_not_read(names):
    assert found(names, "Ingrid Solberg", Role.ID) == []


@needs_names
def test_distinct_prose_goes_to_the_model_once(names, monkeypatch):
    asked = []
    tag = Tagger.tag

    def noting(self, sentences, progress):
        asked.extend(sentences)
        return tag(self, sentences, progress)

    monkeypatch.setattr(Tagger, "tag", noting)
    texts = [f"Order {n} of Ingrid Solberg" for n in range(200)] + ["cache row is warm", "https://a.test/Oslo"]
    gatherer = ProseGatherer()
    for text in texts:
        gatherer.hits_in(text, None)
    names.learn(gatherer, no_progress)
    names.learn(gatherer, no_progress)
    assert sum(len(found(names, text)) for text in texts) == 200
    assert asked == [("Order", "0", "of", "Ingrid", "Solberg")]


@needs_names
def test_threads_may_overlap(names):
    texts = [f"I met Ingrid Solberg {'again ' * n}" for n in range(4)] * 3
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(lambda text: found(names, text), texts))
    assert answers == [[("name", "Ingrid Solberg")]] * len(texts)


@needs_names
def test_a_name_spreads_but_its_everyday_part_does_not(scrubbed):
    copy = scrubbed({"note": "Keanu Strange"}, {"url": "/u/keanu", "msg": "a strange reply"})
    assert copy == [{"note": "[NAME-1]"}, {"url": "/u/[NAME-1]", "msg": "a strange reply"}]


@needs_names
def test_an_everyday_word_is_a_name_only_where_it_stands(scrubbed):
    copy = scrubbed({"note": "Jack asked for a refund"}, {"part": "Jack", "msg": "the jack is loose"})
    assert copy == [{"note": "[NAME-1] asked for a refund"}, {"part": "Jack", "msg": "the jack is loose"}]


@needs_names
def test_keys_and_time_zones_stay(scrubbed):
    stays = {"Oslo": 1, "Priya": {"Thandiwe Mokoena": 2}, "tz": "Europe/Oslo"}
    copy = scrubbed({"note": "I have moved to Oslo", "url": "/shops/oslo"}, stays)
    assert copy == [{"note": "I have moved to [PLACE-1]", "url": "/shops/[PLACE-1]"}, stays]


@needs_names
def test_a_team_can_name_its_own_model(cli, stream, tmp_path):
    tiny_model(tmp_path / "own", labels=("B-GIVENNAME",))  # To which every word is a name.
    (tmp_path / "own.toml").write_text('[privacy]\nnames_model = "own"')
    path = stream({"note": "Zorp Quux 7"})
    audit = cli.json("audit", path, "--names", "--reveal", "--config", tmp_path / "own.toml", code=1)
    assert [finding["preview"] for finding in audit["findings"]] == ["Zorp Quux"]


@needs_names
def test_the_libraries_print_nothing_and_look_nothing_up(stream):
    real_model()
    script = """
import os, sys
sys.addaudithook(lambda event, _: event in ("socket.connect", "socket.getaddrinfo") and os._exit(9))
from trailview.cli.main import run
sys.exit(run(["audit", sys.argv[1], "--names", "--json"]))
"""
    path = stream({"note": "I have moved to Oslo"})
    ending = subprocess.run([sys.executable, "-c", script, path], capture_output=True, text=True)
    assert (ending.returncode, ending.stderr) == (1, "")
    assert [finding["kind"] for finding in json.loads(ending.stdout)["findings"]] == ["place"]
