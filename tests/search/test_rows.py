from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from trailview.errors import CancelledError
from trailview.model.overview import SearchRow
from trailview.search.rows import RowIndex

WORDS = ["booking", "bookings", "failed", "surcharge", "422", "確定", "→"]
QUERIES = [*WORDS, "book", "bokking faild", "surhcar", "422 booking"]

any_row = st.builds(
    SearchRow,
    t=st.sampled_from([None, 1, 2.5]),
    kind=st.sampled_from(["con", "err"]),
    text=st.lists(st.sampled_from(WORDS), max_size=3).map(" ".join),
    ref=st.sampled_from([None, "cand_0001"]),
)
any_rows = st.lists(any_row, max_size=8)


def answers(index):
    found = [index.search(query, 100) for query in QUERIES]
    hits = [hit for results in found for hit in results.hits]
    occurrences = [hit.occurrence(repeat) for hit in hits for repeat in range(hit.repeats)]
    shown = [
        ([hit._replace(occurrence=None) for hit in results.hits], results.total, results.terms) for results in found
    ]
    return len(index), shown, occurrences


def cancel(_share):
    raise CancelledError


def cancelled_after(rows):
    yield from rows
    raise CancelledError


@given(st.lists(any_rows, max_size=5))
def test_extending_in_pieces_equals_building_at_once(pieces):
    index = RowIndex()
    so_far = []
    for piece in pieces:
        index.extend(piece)
        so_far += piece
        assert answers(index) == answers(RowIndex(so_far))


@given(any_rows, any_rows, any_rows)
def test_a_cancelled_extension_adds_nothing(first, dropped, last):
    index = RowIndex(first)
    with pytest.raises(CancelledError):
        index.extend(dropped, cancel)
    with pytest.raises(CancelledError):
        index.extend(cancelled_after(dropped))
    assert answers(index) == answers(RowIndex(first))
    index.extend(last)
    assert answers(index) == answers(RowIndex(first + last))


def test_a_search_never_sees_half_an_extension():
    tick = SearchRow(1, "con", "tick")
    index = RowIndex([tick])
    searches = []
    with ThreadPoolExecutor(1) as other_thread:

        def rows_with_a_search_between():
            yield tick
            searches.append(other_thread.submit(index.search, "tick", 10))
            with pytest.raises(TimeoutError):
                searches[0].result(timeout=0.05)
            yield tick

        index.extend(rows_with_a_search_between())
    assert [hit.repeats for hit in searches[0].result().hits] == [3]
