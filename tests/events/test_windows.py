import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.samples import LOG, START, lines, stream_of


@settings(max_examples=40)
@given(
    st.lists(st.sampled_from([0, 0, 0, 1, 2.5, 7, -5000]), max_size=60),
    st.integers(1, 9),
    st.none() | st.integers(1, 400),
)
def test_paging_returns_every_event_once(cli, folder, steps, limit, budget):
    events = [{"t": START + at, "k": "con", "d": {"n": number}} for number, at in enumerate(steps)]
    options = ["--limit", limit, *(["--max-tokens", budget] if budget else [])]
    assert cli.every_event(folder({LOG: lines(events)}), *options) == sorted(events, key=lambda event: event["t"])


def test_a_millisecond_with_more_events_than_a_window(cli, folder):
    path = folder(stream_of(*((0, "con", {"n": number}) for number in range(640))))
    assert [event["d"]["n"] for event in cli.every_event(path)] == list(range(640))
    assert cli.json("window", path, "--at", "@400")["events"][250]["d"]["n"] == 390  # The last 500.
    assert cli.json("window", path, "--limit", 9999)["returned"] == 500


@pytest.mark.parametrize("moment", ["+50s", "+0:50", "09:35:50", "2026-03-14T10:35:50+01:00", START + 50_000])
def test_at_centres_on_any_spelling_of_a_time(cli, demo, moment):
    times = [event["t"] for event in cli.json("window", demo, "--at", moment)["events"]]
    assert times[249] < START + 50_000 <= times[250]


def test_at_takes_refs(cli, demo):
    def centre(ref):
        return cli.json("window", demo, "--at", ref, "--limit", 1)["events"][0]

    thrown = centre("cand_0001")
    assert thrown["k"] == "backend.req.error"
    assert centre(thrown["d"]["requestId"])["k"] == "net.req"
    assert centre(cli.json("evidence", demo, "2")["signature"]["sig"])["k"] == "clk"
    assert "no such event" in cli.refusal("window", demo, "--at", "@999999")
    assert "no candidate, signature, request or time" in cli.refusal("window", demo, "--at", "whenever")
    assert "not a cursor" in cli.refusal("window", demo, "--after", "junk")


def test_a_budget_reports_what_it_dropped(cli, demo):
    page = cli.json("window", demo, "--max-tokens", 1500)
    assert 1200 < page["tokenEstimate"] <= 1500 and page["budgetSatisfied"]
    assert page["dropReport"]["droppedCount"] == 500 - page["returned"]
    assert "backend.req.error" in [
        e["k"] for e in cli.json("window", demo, "--at", "cand_0001", "--max-tokens", 900)["events"]
    ]


def test_an_agent_gets_file_order_and_swapped_bounds(cli, folder):
    path = folder(stream_of((5, "a", {}), (1, "b", {}), (3, "c", {}), (9, "d", {})))
    page = cli.json("window", path, "--as-agent", "--t0", START + 5, "--t1", START + 1, "--limit", 2.9)
    assert [event["k"] for event in page["events"]] == ["a", "b"]
    assert (page["t0"], page["t1"], page["count"], page["truncated"]) == (START + 1, START + 5, 3, True)


def test_an_agents_budget_can_leave_no_event(cli, demo):
    page = cli.json("window", demo, "--as-agent", "--max-tokens", 1)
    assert (page["events"], page["budgetSatisfied"], page["dropReport"]["droppedCount"]) == ([], False, 500)
    assert f"at least {page['tokenEstimate']}" in page["budgetNotice"]
