import os

import pytest

from tests.support.mutations import FORMAT_NAMES, small_files, write_mutated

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
