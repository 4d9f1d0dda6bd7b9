import pytest

from tests.support.samples import START, demo_files, in_time_order, stream_of
from trailview.events.filters import quoted


@pytest.mark.parametrize(
    ("expression", "wanted"),
    [
        ("kind:net.*", lambda e: e["k"].startswith("net.")),
        ("kind:clk,nav", lambda e: e["k"] in ("clk", "nav")),
        ("-kind:con -kind:scr", lambda e: e["k"] not in ("con", "scr")),
        ("status:>=500", lambda e: 500 in (e["d"].get("st"), e["d"].get("statusCode"))),
        ("status:4xx kind:net.res", lambda e: e["d"].get("st") == 422),
        ("level:error -kind:backend.*,net.*", lambda e: e["k"] == "err" or e["d"].get("lv") == "err"),
        ("d.table:sailings", lambda e: e["d"].get("table") == "sailings"),
        ("d.after.spaces:<11", lambda e: e["d"].get("after", {}).get("spaces") == 10),
        ("d.body.code:isles25", lambda e: "ISLES25" in e["d"].get("body", "")),
        ("d.error.frames.fn:price*", lambda e: e["k"] == "backend.req.error"),
        ("PRICEVEHICLE", lambda e: e["k"] == "backend.req.error"),
        ('"Pay now"', lambda e: e["k"] == "clk" and e["t"] > START + 105_000),
        (r"/fares\.(ts|js)/", lambda e: e["k"] == "backend.req.error"),
        ("kind:net.res /api/vouchers", lambda e: e["d"].get("st") == 422),
    ],
)
def test_filters_apply_before_the_cap(cli, demo, expression, wanted):
    expected = list(filter(wanted, in_time_order(demo_files())))
    assert expected and cli.every_event(demo, "--filter", expression) == expected


@pytest.mark.parametrize("term", ["/(/", "knid:con", "status:bad", "level:loud", "kind:", '"open', "d.n:>x"])
def test_a_bad_filter_points_at_its_term(cli, demo, term):
    assert f"`{term}` (column 10)" in cli.refusal("window", demo, "--filter", f"kind:con {term}")


def test_a_pattern_cannot_hang(cli, folder):
    path = folder(stream_of((0, "con", {"msg": "a" * 5000 + "!"})))
    assert cli.json("window", path, "--filter", "/(a+)+b/")["count"] == 0


EVENTS = stream_of(
    (0, "net.req", {"id": 1, "method": "GET", "url": "/a", "requestId": "r-1"}),
    (1, "net.res", {"id": 1, "st": 200}),
    (2, "x", {"tags": ["red", "blue"], "rows": [{"n": 1}, {"n": 2}], "http.route": "/cart/items"}),
    (3, "x", {"tags": ["blue", "red"], "text": 'a "b" \\ é', "done": None}),
)


@pytest.mark.parametrize(
    ("expression", "wanted"),
    [
        ("request:r-1", [0, 1]),
        ("-request:r-*", [2, 3]),
        ("d.tags:red", [2, 3]),
        ("d.tags.0:red", [2]),
        ("d.rows.n:>=2", [2]),
        ("-d.rows.n:2 kind:x", [3]),
        ("d.http.route:/c*t/*ms", [2]),
        ("d.http.route:/c*z*ms", []),
        ("d.url:/a*a", []),
        ("d.http.route:/^.CART/", [2]),
        ("d.done:null", [3]),
        ("d.text:" + quoted('a "b" \\ é'), [3]),
        ("É,cart", [2, 3]),
    ],
)
def test_what_each_form_of_term_matches(cli, folder, expression, wanted):
    events = cli.every_event(folder(EVENTS), f"--filter={expression}")
    assert [event["t"] - START for event in events] == wanted
