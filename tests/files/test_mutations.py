import os

import pytest

from tests.support.mutations import FORMAT_NAMES, small_files, write_mutated
from tests.support.replay_mutations import DAMAGES, mutated_replay
from trailview.formats.crumbtrail.demo import record

SEEDS = range(int(os.environ.get("TRAILVIEW_MUTATIONS", 25)))
FORMS = ([], ["--json"])
REFUSED = 2
READINGS = (
    ["summary"],
    ["manifest"],
    ["list"],
    ["latest"],
    ["explain"],
    ["story"],
    ["requests"],
    ["page"],
    ["audit"],
    ["evidence", "cand_0001"],
    ["search", "booking", "--events"],
    ["window"],
    ["window", "--at=+1s", "--max-tokens=900"],
    ["window", "--as-agent", "--max-tokens=900"],
    ["window", "--filter=d.url:/api/ status:>0 a"],
    ["export", "--format=md"],
    ["export", "--format=har"],
    ["export", "--format=jsonrpc"],
)
REPLAY_READINGS = (
    ["page"],
    ["page", "--json"],
    ["page", "--at=+2s"],
    ["page", "--at=+9s"],
    ["story"],
    ["search", "voucher"],
    ["explain"],
    ["export", "--format=md"],
)
REPLAY_SEEDS = range(max(len(SEEDS) // len(DAMAGES), 1))


def answer_or_refusal(cli, *arguments):
    ending = cli(*arguments, "--lenient", code=None)
    assert ending.code in (0, 1, 2, 3), ending
    if ending.code == REFUSED:
        assert ending.err.count("\n") == 1, ending
    return ending


@pytest.mark.parametrize("format_", FORMAT_NAMES)
@pytest.mark.parametrize("seed", SEEDS)
def test_a_mutated_bundle_gives_an_answer_or_a_refusal(cli, folder, tmp_path, format_, seed):
    path = write_mutated(folder, format_, seed)
    sound = folder(small_files(format_))
    for number, form in enumerate(FORMS):
        for name, *arguments in READINGS:
            answer_or_refusal(cli, name, path, *arguments, *form)
        answer_or_refusal(cli, "diff", path, sound, *form)

        copy = tmp_path / f"copy-{number}"
        scrub = answer_or_refusal(cli, "scrub", path, "--out", copy, *form)
        assert "already exists" not in scrub.err
        assert copy.exists() == (scrub.code != REFUSED), scrub


@pytest.mark.parametrize("damage", DAMAGES)
@pytest.mark.parametrize("seed", REPLAY_SEEDS)
def test_a_mutated_replay_takes_no_answer_away(cli, folder, damage, seed):
    path = folder(mutated_replay(damage, seed))
    for name, *arguments in REPLAY_READINGS:
        ending = cli(name, path, *arguments, code=None)
        assert ending.code in (0, 1), ending
        assert "\x1b" not in ending.out + ending.err
    assert "failed: 500 (server error), TypeError" in cli("story", path).out


def test_the_replay_of_a_scrubbed_copy_still_plays(cli, folder, tmp_path):
    session = record(browsing=3)
    session.page.append(session.t, "main", "<p>Write to morag.tulloch@example.com for help</p>")
    session.emit("mark", {"label": "end"}, 1000)
    copy = tmp_path / "copy"
    cli("scrub", folder(session.files()), "--out", copy)
    page = cli("page", copy, f"--at={session.t}").out
    assert "We could not complete your booking" in page
    assert "Write to [EMAIL-1] for help" in page
    (notice,) = cli.json("summary", copy)["notices"]
    assert notice.startswith("a scrubbed copy")
