"""Folds among the candidates, and the rows that they and the markers get."""

from tests.support.samples import recorder
from tests.support.screen import exploring, on_screen
from trailview.model.overview import Candidate
from trailview.tui.explorer.panes.candidate_rows import candidate_rows

TITLES = [
    "HTTP 500 from POST /pay",
    '"click" listeners grow',
    "HTTP 500 from GET /orders/17",
    '"input" listeners grow',
    "HTTP 503 from GET /orders/17",
    "HTTP 500 from GET /orders/4",
    'Console error: "boom"',
    'Console error: "bang"',
    '"keyup" listeners grow',
]


def ranked(titles):
    session = recorder()
    for title in titles:
        session.rank(session.emit("err", {"msg": title}, 2), "x", title, "high")
    return session.files()


def test_like_candidates_fold_into_the_best_ranked():
    candidates = [Candidate(str(number), title, "high", 0) for number, title in enumerate(TITLES)]
    candidates.append(Candidate("low", TITLES[1], "low", 0))
    rows = [row.positions for row in candidate_rows(candidates, ())]
    assert rows == [(0,), (1, 3, 8), (2, 5), (4,), (6,), (7,), (9,)]


@on_screen
async def test_a_fold_is_counted_and_opens_with_the_recorders_ranks(folder):
    async with exploring(folder(ranked(TITLES))) as user:
        await user.press("g", "down")
        assert "Candidates 9 · 3 folded" in user.text
        assert user.selected == ' 2 high "click" listeners grow  ×3'
        await user.press("enter", "down", "down")
        assert "Candidates 9 · 1 folded" in user.text
        assert user.selected == '│ 9 high "keyup" listeners grow' and user.state.cursor.candidate.title == TITLES[8]
        await user.press("escape")
        assert "3 folded" in user.text and user.selected.startswith(" 2 ")


@on_screen
async def test_a_large_screen_gives_the_lists_the_rows_that_they_need(folder):
    titles = [f"Fault {letter}" for letter in "ABCDEFGHIJKL"]
    async with exploring(folder(ranked(titles)), (200, 80)) as user:
        candidates, markers, events, *_others = user.app.screen.panes
        assert candidates.size.height == len(titles) + 2
        assert markers.size.height == len(markers.lines) + 2 > 7
        await user.pilot.resize_terminal(120, 40)
        await user.rest()
        assert events.size.height >= 18
