from tests.support.samples import stream_of
from trailview.bundle.bundle import Bundle
from trailview.events.filters import Filter
from trailview.events.folding import View


def test_interleaved_repeats_fold_but_errors_do_not(folder):
    noise = [(n, "con", {"lv": "log", "msg": f"paint {n}" if n % 2 else f"seen item-{n:012x}"}) for n in range(12)]
    errors = [(20 + n, "con", {"lv": "err", "msg": "broken"}) for n in range(3)]
    index = Bundle.open(folder(stream_of(*noise, (12, "key", {}), *errors))).events()
    view = View.of(index, None, background=False)
    page = view.page(None)
    assert [len(row.events) for row in page.rows] == [6, 6, 1, 1, 1]
    assert (page.folded, view.background_hidden) == (12, 1)
    assert len(view.page(None, {1}).rows) == 10


def test_a_hidden_event_under_the_cursor_shows_within_the_cap(folder):
    clicks = [(n, "clk", {}) for n in range(600)]
    index = Bundle.open(folder(stream_of(*clicks, (300, "key", {})))).events()
    hidden = 601
    view = View.of(index, None, background=False)
    page = view.page(hidden)
    assert len(page.rows) == 500
    assert page.rows[page.row_of(hidden)].intruder
    assert view.closest(hidden) == 302


def test_background_events_pass_a_filter_that_names_their_kind(folder):
    index = Bundle.open(folder(stream_of((0, "key", {"n": 1}), (1, "clk", {"n": 1}), (2, "clk", {})))).events()
    by_value = View.of(index, Filter("d.n:1"), background=False)
    assert (list(by_value.shown), by_value.filtered_out, by_value.background_hidden) == ([2], 1, 1)
    assert list(View.of(index, Filter("kind:key"), background=False).shown) == [1]
