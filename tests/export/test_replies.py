import json
import math


def test_every_reply_estimates_its_own_tokens(cli, demo):
    out = cli("summary", demo, "--json").out
    assert json.loads(out)["tokenEstimate"] == math.ceil(len(out.rstrip("\n")) / 4)
