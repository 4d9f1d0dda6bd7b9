"""The `page` command, and the page in the report."""

import pytest
from markdown_it import MarkdownIt

from tests.support.controls import ACTIVE
from tests.support.samples import HOSTILE, START
from trailview.formats.crumbtrail.recorder import PageRecorder

META = {"id": "ses_test", "app": "notes", "url": "https://notes.test/", "start": START}
ADDRESS = "maren.voss@vossbakery.de"
BODY = "<h2>Notes</h2><button id=save>Save</button><div id=out></div>"


@pytest.fixture
def session_with(folder):
    def write(body, *, fails=True):
        session = PageRecorder(META, f"<html><body>{body}</body></html>")
        if fails:
            session.emit("err", {"msg": "Disk full"}, 2000)
            session.page.append(START + 2050, "body", "<div role=alert>Could not save</div>")
        session.emit("mark", {}, 9000)
        return folder(session.files())

    return write


def test_a_time_gives_the_page_exactly_then(cli, session_with):
    page = cli.json("page", session_with(BODY), "--at", START + 2010)
    assert page["t"] == page["shownAt"] == START + 2010
    assert "Save" in page["text"]
    assert "Could not save" not in page["text"]


def test_the_failure_is_shown_once_the_page_has_answered(cli, session_with):
    path = session_with(BODY)
    page = cli.json("page", path)
    assert page["t"] == START + 2000
    assert page["shownAt"] > page["t"]
    assert "+ Could not save" in cli("page", path).out
    event = cli.json("explain", path)["failures"][0]["event"]
    assert cli.json("page", path, "--at", f"@{event}")["text"] == page["text"]


def test_an_unknown_page_is_no_error(cli, mcec):
    page = cli.json("page", mcec)
    assert page["text"] is None
    assert page["notices"][-1] in " ".join(cli("page", mcec).out.split())
    assert "## The page" not in cli("export", mcec, "--format=md").out


def test_a_wrong_ref_is_refused(cli, demo):
    assert "no candidate" in cli.refusal("page", demo, "--at", "nonsense")


@pytest.mark.parametrize("command", [["page"], ["export", "--format=md"]])
def test_hostile_text_is_shown_as_text(cli, session_with, command):
    text = HOSTILE.removesuffix("\ud83d")
    out = cli(*command, session_with(f"<pre>{text}</pre><input placeholder='{text}'>")).out
    assert out.count("[/x]") == 2
    assert not (ACTIVE - {"\n"}) & set(out)


def test_piped_ascii_stays_within_its_width(cli, session_with):
    out = cli("page", session_with(f"<p>{'été → ' * 60}</p>"), "--ascii").out
    assert out.isascii()
    assert 90 < max(map(len, out.splitlines())) <= 100


@pytest.mark.parametrize(
    "body",
    [
        f"<p>{'word ' * 18}{ADDRESS}</p>",
        "<p>maren.<b>voss@voss</b>bakery.de</p>",
        "<p>maren.voss@\u200bvossbakery.de</p>",
        "<p>maren.voss@<span style='margin-left:2px'>vossbakery.de</span></p>",
        "<table><tr><td>4111 1111</td><td>1111\n  1111</td></tr></table>",
        f"<input placeholder={ADDRESS}><img alt={ADDRESS}><button title={ADDRESS}></button>",
        f"<select><option>{ADDRESS}</option></select>",
    ],
)
def test_the_report_masks_a_value_however_it_is_split(cli, session_with, body):
    path = session_with(body)
    report = cli("export", path, "--format=md").out
    revealed = cli("export", path, "--format=md", "--reveal").out
    for piece in ("maren", "bakery", "1111"):
        assert piece not in report
        assert (piece in revealed) == (piece in body)


def test_masking_keeps_the_words_around_a_value(cli, session_with):
    report = cli(
        "export", session_with(f"<p>Write to <b>{ADDRESS}</b> now<button>Edit</button></p>"), "--format=md"
    ).out
    assert "Write to [EMAIL" in report
    assert "] now [ Edit ]" in report


def test_the_page_stays_in_its_block_and_is_capped(cli, session_with):
    path = session_with("<pre>```\n# Out\n````</pre>" + "<div>row</div>" * 100, fails=False)
    report = cli("export", path, "--format=md").out
    blocks = [token.content for token in MarkdownIt().parse(report) if token.type == "fence"]
    assert any("```\n# Out\n````\n" in block for block in blocks)
    assert "## The page at the end" in report
    assert "24 more lines of the page left out" in report
