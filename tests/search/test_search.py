import pytest

from tests.support.samples import stream_of
from trailview.bundle.bundle import Bundle


@pytest.mark.parametrize(
    ("query", "wanted"),
    [
        ("FAILED booking", "Booking failed"),
        ("bokking faild", "Booking failed"),
        ("surchrge", "surcharge"),
        ("422 vouch", "/api/vouchers/check"),
        ("surhcar", "surcharge"),
    ],
)
def test_words_in_any_order_and_with_typos(cli, demo, query, wanted):
    assert wanted in cli.json("search", demo, query)["hits"][0]["text"]


@pytest.mark.parametrize("query", ["xylophone giraffe", "booking giraffe", "98765"])
def test_nonsense_finds_nothing(cli, demo, query):
    assert cli.json("search", demo, query, "--events", code=1)["hits"] == []


def test_stacks_and_row_values_are_only_in_whole_events(cli, demo):
    assert "--events" in cli.json("search", demo, "priceVehicle", code=1)["notices"][0]
    for query, wanted in (
        ("priceVehicle", "fn: priceVehicle"),
        ("pricevehcle", "priceVehicle"),
        ("held bookings", "state: held"),
    ):
        assert wanted in cli.json("search", demo, query, "--events")["hits"][0]["text"]


def test_scripts_without_spaces_and_other_letter_cases(cli, folder):
    path = folder(
        stream_of(
            (0, "err", {"msg": "注文を確定できません"}), (1, "err", {"msg": "Ошибка ОПЛАТЫ Straße", "stk": "请重试"})
        )
    )
    assert cli.json("search", path, "確定")["hits"][0]["text"] == "error 注文を確定できません"
    assert (
        cli.json("search", path, "оплаты ошибко STRASSE")["count"]
        == cli.json("search", path, "重试", "--events")["count"]
        == 1
    )


def test_repeats_are_one_hit_that_leads_to_each_event(folder):
    core = Bundle.open(folder(stream_of(*((0, "con", {"msg": text}) for text in ("tick", "other", "tick", "tick")))))
    (hit,) = core.search("tick", 10).hits
    assert hit.repeats == 3 and [core.event_of_hit(hit, repeat) for repeat in range(3)] == [1, 3, 4]


def test_a_limit_is_counted(cli, demo):
    reply = cli.json("search", demo, "chart tile", "--limit", 3)
    assert (reply["returned"], reply["count"], reply["truncated"]) == (3, 1080, True)
