from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from tests.support.samples import LOG, recorder, stream_of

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


def test_a_bundle_without_an_id_is_named_by_its_file(cli, folder):
    stream = stream_of((0, "err", {"msg": "boom"}))[LOG]
    path = folder({"tuesday.ndjson": stream}) / "tuesday.ndjson"
    assert "- Recording: `tuesday.ndjson` (crumbtrail, 1 event)" in cli("export", path, "--format=md").out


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
