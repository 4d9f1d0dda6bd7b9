import json

from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from tests.support.samples import LOG, recorder, stream_of
from trailview.export.settings import digest
from trailview.formats.pikopod import demo as pikopod_demo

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


def test_the_first_lines_say_what_broke_and_name_its_events(cli, folder):
    session = recorder()
    session.click("button", "Pay")
    session.emit("err", {"msg": "boom"}, 2)
    path = folder(session.files())
    (failure,) = cli.json("explain", path)["failures"]
    report = cli("export", path, "--format=md").out
    broke, trigger = report.splitlines()[3:5]
    assert broke.startswith("- What broke: `boom` at ") and broke.endswith(f"event `@{failure['event']}`")
    assert trigger.startswith("- Set off by") and trigger.endswith(f"event `@{failure['event'] - 1}`")
    assert f"  @{failure['event'] - 1}  Clicked" in report
    assert report.index("## Steps") < report.index("## Failures")


def test_the_environment_keeps_what_matters_and_counts_the_rest():
    environment = {
        "ua": "Mozilla/5.0",
        "browser": {"name": "Firefox"},
        "connection": {"rtt": 100, "downlink": 1.5},
        "flags": {"newFares": True},
    }
    assert digest(environment, str) == (["Browser  browser.name: Firefox", "Flags    flags.newFares: true"], 3)
    assert digest({"ua": "curl/8", "userAgent": "curl/8"}, str) == (["Browser  userAgent: curl/8"], 1)


def test_settings_are_masked_and_the_report_says_where_the_others_are(cli, folder):
    path = folder(recorder(url="https://shop.test/?email=ingrid@mail.test", shelf="B7").files())
    report = cli("export", path, "--format=md").out
    assert "url: https://shop.test/" in report and "ingrid" not in report and "B7" not in report
    assert "left out. `trailview summary` shows all" in report
    assert "B7" in cli("summary", path).out


def test_incidents_name_their_provider_and_have_no_pauses_between_them(cli, folder):
    def incident(provider, day):
        seen = f"2026-10-{day}T08:00:00Z"
        stored = pikopod_demo.incident()
        stored["event"] |= {"upstream": provider, "fingerprint": f"fp_{day}", "first_seen": seen, "last_seen": seen}
        return stored

    path = folder({"all.json": json.dumps([incident("acmepay", 10), incident("textline", 12)]).encode()}) / "all.json"
    report = cli("export", path, "--format=md", "--tz=UTC").out
    assert "from the provider `acmepay`" in report.splitlines()[3] and "from the provider `textline`" in report
    assert "2026-10-12 08:00:00 UTC  @" in report
    assert "pause" not in report + cli("story", path).out


def test_a_bundle_without_an_id_is_named_by_its_file(cli, folder):
    stream = stream_of((0, "err", {"msg": "boom"}))[LOG]
    path = folder({"tuesday.ndjson": stream}) / "tuesday.ndjson"
    assert "- Recording: `tuesday.ndjson` (crumbtrail, 1 event)" in cli("export", path, "--format=md").out


@settings(max_examples=40)
@given(st.lists(st.sampled_from(MARKUP), max_size=8).map("".join))
def test_bundle_text_stays_text_in_markdown(cli, folder, text):
    text = f"{text}zzz{text}"
    session = recorder(app=text, note=text, build=text)
    session.click("a", text)
    session.emit("err", {"msg": text}, 2)
    blocks = MarkdownIt("gfm-like").parse(cli("export", folder(session.files()), "--format=md").out)
    inline = [child for block in blocks for child in block.children or ()]
    assert {token.type for token in inline} == {"text", "code_inline"}
    assert not any(mark in token.content for token in inline if token.type == "text" for mark in ("zzz", "@", "`"))
    assert [block.type for block in blocks].count("fence") == 2
