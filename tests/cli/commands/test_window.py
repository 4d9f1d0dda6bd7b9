from tests.support.samples import LOG, START, demo_files, lines


def test_a_stale_stream_gives_way_to_the_log_except_for_an_agent(cli, folder):
    files = demo_files()
    late = {"t": START + 999_000, "k": "err", "d": {"msg": "late"}}
    path = folder(files | {LOG: files[LOG] + lines([late])})
    ours, agents = (
        cli.json("window", path, "--t0", late["t"], "--t1", late["t"], *flags) for flags in ([], ["--as-agent"])
    )
    assert (ours["events"], agents["events"]) == ([late], [])
    assert "plain log" in ours["notices"][0] and "an agent sees only" in agents["notices"][0]


def test_a_log_with_windows_line_ends_is_not_stale(cli, folder):
    files = demo_files()
    assert cli.json("window", folder(files | {LOG: files[LOG].replace(b"\n", b"\r\n")}))["notices"] == []


def test_the_text_points_at_the_centre_and_says_what_the_budget_dropped(cli, demo):
    out = cli("window", demo, "--at", "@20", "--max-tokens", 1000).out
    assert [row.split()[0] for row in out.splitlines() if row.startswith("▸")] == ["▸@20"]
    assert "Over the token budget: omitted " in out and "The next page: --after " in out
