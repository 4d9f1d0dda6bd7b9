"""What the page replay adds to a story: the names of controls, and what the page answered."""

import pytest

from tests.support.samples import START
from tests.support.visits import Visit
from trailview.bundle.bundle import Bundle


@pytest.fixture
def told(folder):
    return lambda visit: [step.text for step in Bundle.open(folder(visit.files())).story()[1:]]


@pytest.mark.parametrize(
    ("body", "tag", "name"),
    [
        ('<button id="x">Save <b>all</b><span hidden>Saving</span></button>', "BUTTON", '"Save all"'),
        ('<button><svg id="x"></svg> Export</button>', "SVG", '"Export"'),
        ('<button aria-label="Close"><span id="x">×</span></button>', "SPAN", '"Close"'),
        ('<a href="/"><img id="x" alt="Home"></a>', "IMG", '"Home"'),
        ('<button id="x" aria-labelledby="y"></button><p id="y" hidden>Mute</p>', "BUTTON", '"Mute"'),
        ('<button id="x"><i class="fa fa-solid fa-trash"></i></button>', "BUTTON", '"trash icon"'),
        ('<button id="x"><i class="material-icons">add</i> New</button>', "BUTTON", '"New"'),
        ('<div>Open the card<div id="x"></div></div>', "DIV", '"Open the card"'),
        (
            '<table><tr><td>Ada</td><td><button id="x">Edit</button></td></tr></table>',
            "BUTTON",
            '"Edit" in the row "Ada"',
        ),
        ('<ul><li><a id="x">Home</a></li></ul>', "A", '"Home"'),
        (f'<div id="x">{"<p>text</p>" * 9}</div>', "DIV", "div"),
        ('<button id="x">****</button>', "BUTTON", "button"),
    ],
)
def test_a_click_is_named_by_its_control(told, body, tag, name):
    visit = Visit(body)
    visit.click(1000, "x", tag)
    assert told(visit) == [f"Clicked {name}"]


@pytest.mark.parametrize(
    "body",
    [
        '<label for="x">Email *</label><input id="x" placeholder="you@example.com">',
        '<label>Email: <input id="x"><span role="alert"></span></label>',
        '<div><label>Email</label><div><input id="x"></div></div><input>',
        '<input id="x" aria-label="Email">',
        '<input id="x" placeholder="Email">',
    ],
)
def test_a_field_is_named_by_its_label_and_the_click_into_it_is_no_step(told, body):
    visit = Visit(body)
    visit.click(1000, "x", "INPUT")
    visit.page.type(START + 1500, "x", "a")
    visit.emit(1500, "inp", el={"tag": "INPUT", "path": "[id=x]"}, val="*", ev="input")
    assert told(visit) == ['Typed into "Email" (hidden)']


def test_a_click_on_a_label_ticks_its_box(told):
    visit = Visit('<label id="l"><input id="x" type="checkbox"> Remember me</label>')
    for at, is_checked in ((1000, True), (3000, False)):
        visit.click(at, "l", "LABEL")
        visit.click(at, "x", "INPUT")
        visit.page.check(START + at + 21, "x", is_checked)
        visit.emit(at + 1, "inp", el={"tag": "INPUT", "path": "[id=x]", "type": "checkbox"}, val="**", ev="input")
    assert told(visit) == ['Ticked "Remember me"', 'Unticked "Remember me"']


def test_only_clicks_on_one_control_are_counted_together(told):
    visit = Visit('<button id="a"><i id="icon"></i>Add</button><button id="b">Add</button>')
    visit.click(1000, "a")
    visit.click(2000, "icon", "I")
    visit.click(3000, "b")
    assert told(visit) == ['Clicked "Add" (2 times)', 'Clicked "Add"']


def test_a_click_that_the_replay_lacks_is_named_like_the_same_one_before(told):
    visit = Visit('<button id="a">Add</button>')
    visit.click(1000, "a")
    visit.events.append((9000, *visit.events[0][1:]))
    assert told(visit) == ['Clicked "Add" (2 times)']


def test_a_scripts_click_is_not_the_users_but_a_keys_is(told):
    visit = Visit('<button id="a">Export</button><a id="b" hidden>file</a>')
    visit.click(1000, "a", pos=[0, 0], box={"w": 80, "h": 20})
    visit.click(2000, "b", "A", pos=[0, 0], box={"w": 0, "h": 0})
    assert told(visit) == ['Clicked "Export"']


@pytest.mark.parametrize(
    ("added", "answer"),
    [
        ('<div role="alert">Not <b>saved</b><button>Close</button></div>', ' → the page said "Not saved"'),
        ('<div class="my-toast"><h4>Error</h4><p>Try again</p></div>', ' → the page said "Error · Try again"'),
        ('<span class="text-red-600">Required</span>', ' → the page said "Required"'),
        ('<div role="dialog"><p>Close</p><h2>Are you sure?</h2></div>', ' → a dialog opened: "Are you sure?"'),
        ("<p>That name is taken</p>", ' → the page showed "That name is taken"'),
        ('<p role="alert" hidden>Not saved</p>', ""),
        ('<p class="notification-count">3</p>', ""),
        ("<ul><li>A third note of mine</li></ul>", ""),
    ],
)
def test_the_story_says_what_the_page_answered(told, added, answer):
    visit = Visit('<button id="x">Save</button>')
    visit.click(1000, "x")
    visit.page.append(START + 1300, "body", added)
    assert told(visit) == [f'Clicked "Save"{answer}']


def test_a_message_is_shown_by_a_class_and_a_flicker_is_none(told):
    visit = Visit(
        '<button id="x">Save</button><p id="m" class="error">Too long</p>', ".error:not(.on) { display: none }"
    )
    visit.click(1000, "x")
    visit.page.append(START + 1100, "body", '<p id="wait" role="status">Saving</p>')
    visit.page.remove(START + 1200, "wait")
    visit.page.set_attribute(START + 1200, "m", "class", "error on")
    visit.page.append(START + 20_000, "body", '<p role="alert">Signed out</p>')
    assert told(visit) == ['Clicked "Save" → the page said "Too long"', 'The page said "Signed out"']


@pytest.mark.parametrize(("back_after", "answer"), [(100, ""), (8000, " → the page went blank")])
def test_a_page_goes_blank_unless_it_is_back_at_once(told, back_after, answer):
    visit = Visit('<button id="x">Open</button>')
    visit.click(1000, "x")
    visit.page.replace_children(START + 1100, "body", "")
    visit.page.append(START + 1100 + back_after, "body", "<h1>Note</h1>")
    assert told(visit) == [f'Clicked "Open"{answer}']


def test_the_numbers_that_an_action_changed(told):
    def shown(at, total, rows):
        items = [("Total", total), ("Tax", 2), *(("open", row) for row in rows)]
        visit.emit(at, "ui.num", region="dl", items=[{"label": k, "value": v, "unit": "$"} for k, v in items])

    visit = Visit('<button id="x">Apply</button>')
    shown(500, 1200, rows=[1, 2])
    visit.click(1000, "x")
    shown(1500, 1100, rows=[2, 3])
    shown(2000, 960.5, rows=[2, 3])
    assert told(visit) == ['Clicked "Apply" → Total went from $1,200.00 to $960.50']


def test_names_reach_the_trigger_the_window_and_search(cli, folder):
    visit = Visit('<button id="x">Send reminder</button>')
    visit.click(1000, "x")
    visit.emit(1010, "err", msg="boom")
    visit.page.append(START + 1300, "body", "<p>Could not <b>send</b> it</p>")
    path = folder(visit.files())
    assert cli.json("explain", path)["failures"][0]["trigger"] == 'click "Send reminder"'
    assert '"Send reminder"' in cli("window", path).out
    bundle = Bundle.open(path)
    assert bundle.early_assessment().failures[0].trigger == "click button"
    (hit,) = bundle.search("could not sned", 5).hits
    assert (hit.text, bundle.moment_of_hit(hit), bundle.event_of_hit(hit)) == ("Could not send it", START + 1300, 3)
    (click,) = [hit for hit in bundle.search("click reminder", 5).hits if hit.kind == "clk"]
    assert (bundle.moment_of_hit(click), bundle.event_of_hit(click)) == (None, 2)


def test_a_click_without_a_pointer_is_a_scripts_unless_a_key_came_first(told):
    visit = Visit('<button id="a">Save</button><button id="b">Sync</button>')
    visit.emit(990, "key", code="Enter", dir="dn")
    visit.click(1000, "a", pos=[0, 0], box={"w": 80, "h": 20})
    visit.click(2000, "b", pos=[0, 0], box={"w": 80, "h": 20})
    assert told(visit) == ['Clicked "Save"']


@pytest.mark.parametrize(
    "body",
    [
        '<button id="x" role="switch" aria-label="Alarm"></button>',
        '<div><input type="checkbox" role="switch"><span id="x"></span><span aria-hidden="true">Alarm</span></div>',
    ],
)
def test_a_switch_that_reports_no_change_is_still_clicked(told, body):
    visit = Visit(body)
    visit.click(1000, "x", "")
    assert told(visit) == ['Clicked "Alarm"']


@pytest.mark.parametrize(
    ("opening", "title"),
    [
        ('style="position: fixed; inset: 0; display: flex; justify-content: center"', "Careful · Delete it?"),
        ('style="position: absolute"', "Delete it?"),
    ],
)
def test_a_dialog_without_a_role_is_told_with_its_question(told, opening, title):
    visit = Visit('<button id="x">Delete</button>')
    visit.click(1000, "x")
    visit.page.append(
        START + 1100, "body", f"<div {opening}><h2>Careful</h2><p>Delete it?</p><button>Yes</button></div>"
    )
    assert told(visit) == [f'Clicked "Delete" → a dialog opened: "{title}"']


def test_a_required_field_that_was_left_empty_shows_its_message(told):
    fields = (
        '<p><input id="a" required><i class="error">Name it</i></p><p><input required><i class="error">Date it</i></p>'
    )
    visit = Visit(
        f'{fields}<button id="x">Book</button>', "i { display: none } .checked :invalid ~ i { display: block }"
    )
    visit.page.type(START + 500, "a", "Ada")
    visit.click(1000, "x")
    visit.page.set_attribute(START + 1100, "body", "class", "checked")
    assert told(visit) == ['Clicked "Book" → the page said "Date it"']


def test_a_clock_is_not_put_down_to_the_user(told):
    visit = Visit('<button id="x">Save</button>')
    for second in range(0, 15, 3):
        visit.emit(second * 1000, "ui.num", region="p", items=[{"label": "Open for", "value": second}])
    for at in (2000, 4000, 8800):
        visit.click(at, "x")
    assert told(visit) == ['Clicked "Save" → nothing happened (3 times)']


def test_a_control_that_moves_into_anothers_place_is_another(told):
    visit = Visit('<div id="one"><button id="a">Delete</button></div><div><button id="b">Delete</button></div>')
    visit.click(1000, "a")
    visit.page.remove(START + 1100, "one")
    visit.click(2000, "b")
    assert told(visit) == ['Clicked "Delete"', 'Clicked "Delete"']


def test_quick_clicks_keep_their_own_names(told):
    visit = Visit('<button id="a">Back</button><button id="b">Next</button>')
    for at, id_ in ((1000, "a"), (1050, "b")):
        visit.page.click(START + at + 45, id_)
        visit.emit(at, "clk", el={"tag": "BUTTON", "path": f"[id={id_}]"})
    assert told(visit) == ['Clicked "Back"', 'Clicked "Next"']


def test_no_name_is_guessed_once_the_label_may_have_changed(told):
    visit = Visit('<button id="a">Start</button>')
    visit.click(1000, "a")
    visit.page.set_text(START + 1100, "a", "Abort")
    visit.events.append((3000, *visit.events[0][1:]))
    assert told(visit) == ['Clicked "Start"', "Clicked button"]


def test_an_error_that_is_said_again_is_told_again(told):
    visit = Visit('<button id="x">Pay</button><div id="answer"></div>')
    for at in (1000, 3000):
        visit.click(at, "x")
        visit.page.replace_children(START + at + 100, "answer", '<p role="alert">Declined</p>')
    assert told(visit) == ['Clicked "Pay" → the page said "Declined" (2 times)']


@pytest.mark.parametrize("classes", ["form-group has-error", "error-boundary", "notifications-settings"])
def test_a_part_of_the_page_is_no_message(told, classes):
    visit = Visit('<button id="x">Open</button>')
    visit.click(1000, "x")
    visit.page.append(START + 1100, "body", f'<div class="{classes}">Email</div>')
    assert told(visit) == ['Clicked "Open"']


def test_the_report_masks_what_the_story_quotes(cli, folder):
    label = "Pay for this order and all the later ones with card <i>4242 </i><i>4242 </i><i>4242 </i><i>4242</i>"
    visit = Visit(f'<button id="x">{label}</button><p id="own" data-crumbtrail-mask>****</p>')
    visit.click(1000, "x")
    visit.page.append(START + 1100, "body", '<div role="alert"><p>Password:</p><p>Hunter2xQ9zz</p></div>')
    visit.page.set_text(START + 1200, "own", "Your test was positive")
    report = cli("export", folder(visit.files()), "--format", "md").out
    assert "the page said" in report
    assert [value for value in ("4242", "Hunter2xQ9zz", "positive") if value in report] == []
