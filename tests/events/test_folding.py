from tests.support.samples import stream_of
from trailview.bundle.bundle import Bundle
from trailview.events.filters import Filter
from trailview.events.folding import View
from trailview.render.events import row_line
from trailview.text.times import Clock


def test_interleaved_repeats_fold_but_errors_do_not(folder):
    noise = [(n, "con", {"lv": "log", "msg": f"paint {n}" if n % 2 else f"seen item-{n:012x}"}) for n in range(12)]
    errors = [(20 + n, "con", {"lv": "err", "msg": "broken"}) for n in range(3)]
    index = Bundle.open(folder(stream_of(*noise, (12, "key", {}), *errors))).events()
    view = View.of(index, None, background=False)
    held = view.rows_around(None)
    assert [len(row.events) for row in held.rows] == [6, 6, 1, 1, 1]
    assert (held.folded, view.background_hidden) == (12, 1)
    assert len(view.rows_around(None, {1}).rows) == 10


def test_a_hidden_event_under_the_cursor_shows_within_the_cap(folder):
    clicks = [(n, "clk", {}) for n in range(600)]
    index = Bundle.open(folder(stream_of(*clicks, (300, "key", {})))).events()
    hidden = 601
    view = View.of(index, None, background=False)
    held = view.rows_around(hidden)
    assert len(held.rows) == 500
    assert held.rows[held.row_of(hidden)].intruder
    assert view.closest(hidden) == 302


def test_background_events_pass_a_filter_that_names_their_kind(folder):
    index = Bundle.open(folder(stream_of((0, "key", {"n": 1}), (1, "clk", {"n": 1}), (2, "clk", {})))).events()
    by_value = View.of(index, Filter("d.n:1"), background=False)
    assert (list(by_value.shown), by_value.filtered_out, by_value.background_hidden) == ([2], 1, 1)
    assert list(View.of(index, Filter("kind:key"), background=False).shown) == [1]


def typed(t, value, field="code"):
    return t, "inp", {"el": {"tag": "INPUT", "name": field, "path": f"input[name={field}]"}, "val": value}


def rows_of(folder, *events, background=False, opened=frozenset()):
    """Each row's size and words."""
    index = Bundle.open(folder(stream_of(*events))).events()
    rows = View.of(index, None, background=background).rows_around(None, opened).rows
    return [(len(row.events), row_line(index, row, Clock()).text) for row in rows]


def test_the_keystrokes_in_one_field_fold_and_show_the_last_value(folder):
    events = [typed(0, "W"), (1, "key", {}), typed(2, "WI"), typed(3, "WIN"), typed(4, "A", "to"), typed(5, "Al", "to")]
    (code, code_text), (_key, _text), (to, to_text) = rows_of(folder, *events, background=True)
    assert (code, to) == (3, 2)
    assert '"WIN"' in code_text and '"Al"' in to_text


def test_opened_keystrokes_have_a_row_each(folder):
    assert [size for size, _text in rows_of(folder, typed(0, "W"), typed(1, "WI"), opened={1})] == [1, 1]


def test_a_fold_that_ends_before_its_field_is_masked_shows_no_clear_value(folder):
    events = [typed(0, "h"), typed(1, "hun"), (2, "mark", {}), typed(3, "****")]
    size, text = rows_of(folder, *events)[0]
    assert size == 2 and '"****"' in text


def test_deleting_backwards_does_not_uncover_a_masked_value(folder):
    ((size, text),) = rows_of(folder, typed(0, "hun"), typed(1, "****"), typed(2, "hun"))
    assert size == 3 and '"****"' in text


def test_the_last_shown_event_by_a_time(folder):
    index = Bundle.open(folder(stream_of((10, "clk", {}), (20, "clk", {}), (25, "key", {}), (30, "clk", {})))).events()
    view = View.of(index, None, background=False)
    assert [view.last_by(index.times[1] + since) for since in (-5, 10, 19, 20)] == [1, 2, 2, 4]
