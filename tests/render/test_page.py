import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.boxes import boxes
from trailview.model.page import Box, Page, Purpose, Words
from trailview.page.layout.screen import lay_out
from trailview.render.lines import layout, row_width
from trailview.render.page import Highlight, address_line, marked_page_lines, page_lines
from trailview.render.styles import Style
from trailview.text.times import Clock, find_zone

PANEL = "position:absolute;top:0;bottom:0"
PEOPLE = (
    "<table><tr><th>Name</th><th>Note</th><th></th></tr>"
    "<tr><td>Ada</td><td>pays late in most months</td><td><button>Edit</button></td></tr>"
    "<tr><td colspan=2>Nobody else</td><td>-</td></tr></table>"
)


def shown(html, width=40):
    return [line.text.rstrip() for line in page_lines(Page(0, root=boxes(html)), width)]


@pytest.mark.parametrize(
    ("html", "rows"),
    [
        ("  a \n b<b>c</b> <i> d</i>", ["a bc d"]),
        ("<pre>a  b\n\n\n\n\tc</pre>", ["a  b", "", "    c"]),
        ("a<br>b<br><br><br>c<hr>", ["a", "b", "", "c", "─" * 40]),
        ("<h1>Top</h1><div><p>a</p></div><p></p><p>b</p>", ["Top", "━━━", "", "a", "", "b"]),
        ("<ul><li>a<ol start=9><li>b</li><li>c</li></ol></li></ul>", ["• a", "  9. b", "  10. c"]),
        ("<ul style='list-style-type:none'><li>a</li></ul>", ["a"]),
        ("<span>Tax</span><span style='margin:0 0 0 4em'>$2</span>", ["Tax $2"]),
        ("a\u200bb\x1b", ["ab\\x1b"]),
        ("<button>Save</button><button><img alt=Bin></button><button><i></i></button>", ["[ Save ] [ Bin ]"]),
        ("<a title=Home><i></i></a><img alt=Logo><img>", ["Home [Logo]"]),
        ("<input entered=***><input placeholder=Find>", ["[***_________] [(Find)______]"]),
        ("<input type=checkbox><input type=checkbox ticked=no><input type=radio ticked=yes>", ["[?] [ ] (x)"]),
        ("<div role=switch aria-checked=true>Dark</div>", ["[x] Dark"]),
        ("<select><option>card</option><option>cash</option></select>", ["[▾ card | cash]"]),
        ("<div style='display:flex'><p>a</p><div>b</div>c</div>", ["a  b  c"]),
        ("<div style='display:flex'><div>a<br>b</div><div>c</div></div>", ["a   c", "b"]),
        ("<div style='display:flex;flex-wrap:wrap'>" + "<i style='width:50%'>a</i>" * 3 + "</div>", ["a  a", "a"]),
        ("<div style='float:left'>a</div><div style='float:left'>b</div>", ["a  b"]),
        (
            "<div style='display:grid;grid-template-columns:repeat(2, minmax(0, 1fr))'>"
            "<i>a</i><i>b</i><i>long</i><i>c</i></div>",
            ["a     b", "long  c"],
        ),
        (f"<div style='{PANEL};right:0'>R</div>M<div style='{PANEL};left:0'>L</div>", ["L │ M │ R"]),
        ("<table><tr><td rowspan=2>a</td><td>b</td></tr><tr><td>c</td></tr></table>", ["a  b", "   c"]),
        (
            "<div role=grid><div><div role=row><i>a</i><i>b</i></div>"
            "<div role=row><i>ccc</i><i>d</i></div></div></div>",
            ["a    b", "ccc  d"],
        ),
        ("(<a><i>x</i></a>)<canvas></canvas><iframe></iframe>", ["(x) [canvas: not recorded]"]),
        ("<div style='position:absolute;inset:30px 0 0'>below</div>tabs", ["tabs", "below"]),
        ("<div style='display:flex'>" + f"<div>{'a<br>' * 6}</div>" * 2 + "</div>", ["a │ a"] * 6),
        ("<nav style='position:fixed'>Inbox <i role=alert>3</i></nav>", ["Inbox 3"]),
        (f"<app-root><div style='{PANEL};left:0'>L</div>M</app-root>", ["L │ M"]),
        ("<div role=combobox>Ten</div><input aria-hidden=true>", ["[ Ten ▾]"]),
        ("<div><i></i></div>", ["The page is blank."]),
    ],
)
def test_markup_is_drawn(html, rows):
    assert shown(html) == rows


def test_a_table_wraps_its_widest_column():
    assert shown(PEOPLE, 30) == [
        "Name  Note",
        "─" * 30,
        "Ada   pays late in    [ Edit ]",
        "      most months",
        "Nobody else           -",
    ]


def test_a_table_without_room_keeps_its_rows_apart():
    assert shown(PEOPLE, 14)[:3] == ["Name  Note", "", "Ada"]


def test_toasts_and_dialogs_come_first_and_the_rest_is_dim():
    html = (
        "<a>Back</a><div style='position:fixed'><div role=dialog>Pay<div role=alert>Too much</div></div></div>"
        "<div style='position:fixed'><div role=alert>Failed</div></div>"
    )
    lines = page_lines(Page(0, root=boxes(html)), 20)
    words = [line.text.strip(" │╭╮╰╯─") for line in lines]
    assert list(filter(None, words)) == ["Failed", "Pay", "Too much", "behind the dialog", "Back"]
    assert lines[-1].spans == (("Back", Style.DIM),)


def test_a_message_pinned_to_the_window_is_a_toast_but_one_pinned_to_a_field_is_not():
    message = "<div style='position:absolute;top:1px'><div role=alert>No</div></div>"
    assert shown(f"a{message}", 14) == ["╭────────────╮", "│ No         │", "╰────────────╯", "a"]
    assert shown(f"<div style='position:relative'>a{message}</div>") == ["a", "No"]


def test_a_disabled_button_is_dim():
    (line,) = page_lines(Page(0, root=boxes("<button disabled>Go</button>")), 20)
    assert {style for _, style in line.spans} == {Style.DIM}


def test_the_clicked_control_and_new_words_are_marked():
    root = boxes("<div><button><i id=7></i>Go</button></div><div>Old</div>New")
    page = Page(0, root=root, clicked=7, appeared=frozenset([root.children[-1].id]))
    assert [line.target for line in page_lines(page, 20)] == [Highlight.CLICKED, None, Highlight.APPEARED]
    assert [line.text for line in marked_page_lines(page, 20)] == ["▸ [ Go ]", "  Old", "+ New"]


def test_an_unknown_page_says_only_why():
    assert [line.text for line in page_lines(Page(0, caveat="No replay."), 20)] == ["No replay."]


def test_the_address_has_the_time_that_is_shown():
    page = Page(0, url="/pay", settled_at=1500)
    assert address_line(page, Clock(find_zone("UTC"))).text == "/pay  00:00:01.500 UTC"


def test_an_unchanged_box_is_not_drawn_again():
    before = boxes("<p>a</p><p>b</p>")
    after = Box(before.id, "body", {}, before.style, Purpose.NONE, (before.children[0], Words(1, "c")))
    assert lay_out(before, 20).front[0] is lay_out(after, 20).front[0]


WRAPPERS = [
    "<div>{}</div>",
    "<span>{}</span>",
    "<p>{}</p>",
    "<h1>{}</h1>",
    "<pre>{}</pre>",
    "<ul><li>{}</li></ul>",
    "<button>{}</button>",
    "<textarea>{}</textarea>",
    "<dialog open>{}</dialog>",
    "<div style='display:flex'>x{}</div>",
    "<div style='display:grid;grid-template-columns:1fr 1fr'>x{}</div>",
    "<div style='float:left'>{}</div>",
    f"<div style='{PANEL};left:0'>{{}}</div>",
    "<table><tr><td>x</td><td>{}</td></tr><tr><td colspan=3>y</td></tr></table>",
    "<table><tr><td colspan=2>{}</td><td></td></tr><tr><td></td><td colspan=2>yy y</td></tr></table>",
]
LEAVES = st.sampled_from(
    ["a b ", "請求書を送る", "é\x07", "w" * 45, "<br>", "<hr>", "\n\n", "<input>", "some more words"]
)
PAGES = st.recursive(
    LEAVES, lambda inner: st.builds(str.format, st.sampled_from(WRAPPERS), st.lists(inner, max_size=4).map("".join))
)


@given(PAGES, st.integers(1, 200), st.booleans())
def test_every_line_fits_and_no_two_are_blank(html, width, ascii_only):
    lines = page_lines(Page(0, root=boxes(html)), width, ascii_only=ascii_only)
    for line in lines:
        assert row_width(layout(line, None, ascii_only=ascii_only)[0]) <= width
    assert "\n\n\n" not in "\n".join(line.text.strip() for line in lines)


@pytest.mark.parametrize("wrapper", WRAPPERS)
def test_the_deepest_words_are_kept(wrapper):
    html = "Q"
    for _ in range(250):
        html = wrapper.format(html)
    assert "Q" in "".join(shown(html, 80))
