def test_evidence_tries_candidates_then_signatures_then_requests(cli, demo):
    candidate = cli.json("evidence", demo, "cand_0001")["candidate"]
    assert cli.json("evidence", demo, "1")["signature"]["path"] == "input[id=destination]"
    by_request = cli.json("evidence", demo, candidate["anchor"]["requestId"])
    assert (by_request["kind"], by_request["candidate"]) == ("request", candidate)
    missing = cli.json("evidence", demo, "nothing", code=1)
    assert missing["kind"] == "unknown" and "--at" in missing["notices"][0]


def test_a_format_without_agent_tools_answers_from_its_candidates(cli, pikopod):
    (candidate,) = cli.json("summary", pikopod)["candidates"]
    found = cli.json("evidence", pikopod, candidate["id"])
    assert (found["kind"], found["candidate"]) == ("candidate", candidate)
    assert cli("evidence", pikopod, candidate["id"]).out.startswith(candidate["title"])
