import json
import shutil
import subprocess

import pytest
from haralyzer import HarParser
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from tests.support.samples import recorder

MARKUP = [
    "`",
    "```",
    "[a](http://x.test)",
    "![i](x)",
    "<img src=x>",
    "@team",
    "#12",
    "|",
    "\n",
    " ",
    "www.x.test",
    "~~~",
    "\\",
    "*",
]


@pytest.fixture
def requests(folder):
    session = recorder()
    session.emit("nav", {"to": "https://notes.test/app/list"})
    session.request("POST", "/api/notes?for=ada%40example.org", 201, body={"text": "née \ud83d"}, answer={"id": 7})
    session.request("GET", "relative path", 404)
    session.emit("net.req", {"id": 8, "method": "GET", "url": "//cdn.test/font"}, 5)
    session.emit("net.err", {"id": 8, "msg": "Failed to fetch"}, 5)
    session.emit("net.req", {"id": 9, "method": "GET", "url": "/never"}, 5)
    return folder(session.files())


def test_har_has_absolute_urls_and_status_0_for_no_answer(cli, requests):
    (page,) = HarParser(json.loads(cli("export", requests, "--format=har", "--reveal").out)).pages
    assert [(entry.request.url, entry.status) for entry in page.entries] == [
        ("https://notes.test/api/notes?for=ada%40example.org", 201),
        ("https://notes.test/app/relative%20path", 404),
        ("https://cdn.test/font", 0),
        ("https://notes.test/never", 0),
    ]
    assert page.entries[0].response.text == '{"id":7}'


@pytest.mark.skipif(not shutil.which("mitmdump"), reason="mitmproxy is not on the PATH; .ci/run puts it there")
def test_mitmproxy_reads_the_har(cli, requests, pikopod, tmp_path):
    for bundle, wanted in (
        (requests, ["<< 201", "<< 404", "https://notes.test/never"]),
        (pikopod, ["https://parcelwing.invalid/shipments/", "<< 503"]),
    ):
        har = tmp_path / f"{bundle.stem}.har"
        cli("export", bundle, "--format=har", "--out", har)
        read = subprocess.run(
            ["mitmdump", "--no-server", "--set", f"confdir={tmp_path}", "-r", har],
            capture_output=True,
            text=True,
            check=True,
        )
        assert all(text in read.stdout for text in wanted), read


def test_exports_are_masked_unless_revealed(cli, requests, mcec):
    assert "ada" not in cli("export", requests, "--format=har").out
    assert 'Typed "[TYPED-1]"' in cli("export", mcec, "--format=md").out
    assert "Ingrid Halvorsen" in cli("export", mcec, "--format=md", "--reveal").out


def test_the_report_has_what_a_ticket_needs(cli, demo):
    report = cli("export", demo, "--format=md", "--tz=Europe/Oslo").out
    for text in (
        "`skerry-ferries 4.8.0`",
        "10:35:00 CET",
        "`priceVehicle src/fares.ts:88`",
        'Clicked "Pay now" → failed',
        "browser.name: Firefox",
    ):
        assert text in report


@settings(max_examples=40)
@given(st.lists(st.sampled_from(MARKUP), max_size=8).map("".join))
def test_bundle_text_stays_text_in_markdown(cli, folder, text):
    text = f"{text}zzz{text}"
    session = recorder(app=text, note=text)
    session.click("a", text)
    session.emit("err", {"msg": text}, 2)
    blocks = MarkdownIt("gfm-like").parse(cli("export", folder(session.files()), "--format=md").out)
    inline = [child for block in blocks for child in block.children or ()]
    assert {token.type for token in inline} == {"text", "code_inline"}
    assert not any(mark in token.content for token in inline if token.type == "text" for mark in ("zzz", "@", "`"))
    assert [block.type for block in blocks].count("fence") == 2
