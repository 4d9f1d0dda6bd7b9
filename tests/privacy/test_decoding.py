import base64
import gzip
import random

import pytest

from tests.support.leaks import ENCODINGS, found
from tests.support.samples import LOG

ADDRESS = "ada@example.org"


@pytest.mark.parametrize(
    "text",
    [
        "to ada&#64;example&period;org",
        r"to ada\x40example.org",
        base64.b64encode(ADDRESS.encode("utf-16-le")).decode(),
    ],
)
def test_rarer_encodings_are_read_and_scrubbed(cli, folder, scrubbed, text):
    assert found(text) == [("email", ADDRESS)]
    copy = scrubbed(folder({LOG: b"", "a.txt": text}))
    assert found((copy / "a.txt").read_text()) == []


@pytest.mark.parametrize(
    "data",
    [
        pytest.param(random.Random(1).randbytes(600), id="unknown"),
        pytest.param(b"%PDF-1.7 and so on", id="a PDF"),
        pytest.param(gzip.compress(b"some text" * 50, mtime=0)[:-9], id="cut-off gzip"),
    ],
)
def test_base64_that_is_no_text_is_unchecked_and_removed(cli, folder, scrubbed, data):
    bundle = folder({LOG: b"", "a.txt": base64.b64encode(data)})
    (entry,) = cli.json("audit", bundle, code=3)["unchecked"]
    assert "1 stretch of encoded binary data" in entry["reason"]
    assert (scrubbed(bundle) / "a.txt").read_text() == "[BINARY-1]"


def test_too_many_layers_are_not_cleared():
    text = ADDRESS
    for _ in range(26):
        text = ENCODINGS["base64"](text)
    assert [kind for kind, _ in found(text)] == ["encoded binary data"]


@pytest.mark.parametrize("rest", ["/prefs", "/prefs/mail", "/two-step", "/orders/1207/items/all/new"])
@pytest.mark.parametrize("padding", range(3))
def test_the_rest_of_a_path_stays_after_a_segment_of_base64(folder, scrubbed, rest, padding):
    held = f"v2|{'a19d' * 30}{'x' * padding}|{ADDRESS}"
    segment = base64.urlsafe_b64encode(held.encode()).decode().rstrip("=")
    copy = scrubbed(folder({LOG: b"", "a.txt": f"GET /api/u/{segment}{rest}"}))
    text = (copy / "a.txt").read_text()
    assert text.endswith(rest)
    assert segment not in text
    assert found(text) == []


def test_a_slash_of_the_base64_itself_hides_nothing_after_it():
    whole = base64.b64encode(f"who asked???? it was {ADDRESS} ".encode() + b"\xff\xfe\xfd").decode()
    assert "/" in whole[:20]
    assert found(whole) == [("email", ADDRESS)]
