"""The rules over a picture's text, given as OCR might read it. No extra is needed."""

import pytest

from trailview.model.pictures import Box, TextRun
from trailview.model.privacy import Confidence, PrivacyHints
from trailview.privacy.detectors.emails import EMAIL
from trailview.privacy.matching.known import NAMED_BY_USER, KnownValue, KnownValues
from trailview.privacy.pictures.finder import Finder
from trailview.privacy.rules import Rules
from trailview.privacy.scanner import Scanner

CHARACTER = 8
HEIGHT = 20
TOKEN = "ghp" + "_" + "Zk3mQ9vT1xLw7RbN5cYh2PdJ8sGf4AeU6iOq"


def run(text, x=0, y=0):
    centres = tuple(x + CHARACTER * (position + 0.5) for position in range(len(text)))
    return TextRun(text, Box(x, y, x + CHARACTER * len(text), y + HEIGHT), centres)


def table(*rows):
    return [run(text, 300 * column, 40 * number) for number, row in enumerate(rows) for column, text in enumerate(row)]


def marks(runs, *known, rules=None):
    values = [KnownValue(value, EMAIL if "@" in value else NAMED_BY_USER, Confidence.HIGH) for value in known]
    return Finder(Scanner(PrivacyHints(), rules or Rules(), KnownValues(values))).marks_in(tuple(runs))


def values(runs, *known, rules=None):
    return [mark.hit.value for mark in marks(runs, *known, rules=rules)]


def test_a_box_covers_its_value_and_not_the_whole_line():
    (mark,) = marks([run("Please write to ann@corp.io about it")])
    (box,) = mark.boxes
    assert 15 * CHARACTER <= box.left <= 16 * CHARACTER and 27 * CHARACTER <= box.right <= 28 * CHARACTER


def test_a_run_whose_characters_have_no_places_is_covered_whole():
    whole = run("Please write to ann@corp.io")._replace(centres=())
    assert [mark.boxes for mark in marks([whole])] == [(whole.box,)]


@pytest.mark.parametrize(
    ("known", "read"),
    [
        ("Olliver-0041", "0IIiver-OO4l"),
        ("Olliver-0041", "Oll iver 0041"),
        ("Gwendolyn Thistlewood", "Gwendolyn Thistiewod"),
        ("Zoë Müllerei", "Zoe Mullerei"),
        ("ann.lee@corp.io", "ann.Iee@corp io"),
    ],
)
def test_a_known_value_is_found_through_slips(known, read):
    (mark,) = marks([run(f"for {read} today")], known)
    assert (mark.hit.value, mark.hit.whole_value) == (read, known)


def test_a_short_known_value_is_not_found_inside_or_across_other_words():
    assert values([run("retire each of the entireerror"), run("Tirea", y=99)], "Tiree") == []


def test_another_address_that_resembles_a_known_one_is_a_value_of_its_own():
    (mark,) = marks([run("annabel.lee4@corp.io")], "annabel.lee3@corp.io")
    assert mark.hit.whole_value == "annabel.lee4@corp.io"


def test_an_allowed_value_stays_although_it_resembles_a_known_one():
    rules = Rules(allow=("annabel.lee4@corp.io",))
    assert values([run("annabel.lee4@corp.io")], "annabel.lee3@corp.io", rules=rules) == []


@pytest.mark.parametrize(
    "read",
    [
        "4539 1488 0343 6461",  # A digit is misread, so the check digit fails.
        "4539 1488 O343 6467",
        "AKlA" + "Q7XW3MNB5RTY2KDF",
        "ann. lee @corp .io",
    ],
)
def test_a_value_that_ocr_spoilt_is_still_found_whole(read):
    (mark,) = marks([run(read)])
    assert (mark.boxes[0].left, mark.boxes[0].right) == (0, CHARACTER * len(read))


@pytest.mark.parametrize(
    "text",
    [
        "trace 4bf92f3577b34da6a3ce929d0e0e4736",
        "id 550e8400-e29b-41d4-a716-446655440000",
        "at AbstractSingletonProxyFactoryBean2.java",
        "ERR_HTTP2_PROTOCOL_ERROR_12 in chunk-vendors-2024",
        "2019 2020 2021 2022 2023",
        "2021 2022 2023 2024",
    ],
)
def test_ids_and_identifiers_are_no_misread_values(text):
    assert values([run(text)]) == []


def test_a_value_in_several_runs_on_one_line_is_one():
    groups = [run(group, 44 * position) for position, group in enumerate(["4539", "1488", "0343", "6467"])]
    assert values(groups) == ["4539 1488 0343 6467"]


def test_a_token_that_wraps_is_covered_on_both_lines():
    (mark,) = marks([run(f"key {TOKEN[:34]}"), run(f"{TOKEN[34:]} was refused", y=HEIGHT)])
    assert mark.hit.value == TOKEN and [box.top for box in mark.boxes] == [0, HEIGHT]


def test_a_number_that_wraps_at_a_space_is_covered_on_both_lines():
    (mark,) = marks([run("my card is 4539 1488"), run("0343 6467 and it failed", y=HEIGHT)])
    assert len(mark.boxes) == 2


def test_addresses_in_a_close_list_stay_apart():
    addresses = ["christopher.lee@corp.example.io", "annabel.wood@corp.example.io"]
    assert values([run(addresses[0]), run(addresses[1], y=HEIGHT)]) == addresses


def test_the_columns_of_a_table_of_people():
    rows = [("Name", "Email", "Plan"), ("Oyelaran Vrabec", "o@corp.io", "Gold"), ("Xiu Qorbani", "x@corp.io", "Trial")]
    assert values(table(*rows)) == ["Oyelaran Vrabec", "o@corp.io", "Xiu Qorbani", "x@corp.io"]


def test_the_names_of_files_are_no_people():
    rows = [("Name", "Size", "Kind"), ("Quarterly Figures", "2 MB", "Sheet"), ("Holiday Photos", "9 MB", "Folder")]
    assert values([*table(*rows), run("Signed in as o@corp.io", y=400)]) == ["o@corp.io"]


def test_a_label_beside_or_above_its_value():
    beside = table(("Password:", "tr0ub4dor"), ("Country:", "Portugal"))
    above = [run("Last name", y=200), run("Qorbani", y=230), run("Company", y=270), run("Widgets", y=300)]
    found = marks(beside + above)
    assert [(mark.hit.value, mark.is_by_position) for mark in found] == [("tr0ub4dor", True), ("Qorbani", True)]


def test_the_next_heading_and_a_remark_are_no_values():
    runs = [*table(("Name", "Version", "Licence")), run("Email", y=300), run("Password", y=400)]
    assert values([*runs, run("Last changed 3 months ago", y=430)]) == []


def test_a_sure_key_is_not_hidden_by_a_guess_that_it_wraps():
    key = "AKIA" + "Q3ZR7TLM52WXN8PD"
    assert key in values([run(f"AWS_ACCESS_KEY_ID={key}"), run("DATABASE_URL=none", y=HEIGHT)])


def test_a_menu_is_no_form():
    menu = table(("Profile",), ("Password",), ("Notifications",), ("Addresses",), ("Integrations",), ("Customers",))
    login = [run("Password", 600, 0), run("Remember me", 600, 40), run("Forgot password?", 600, 80)]
    assert values(menu + login) == []
