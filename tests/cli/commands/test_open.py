def test_without_a_terminal_the_summary_is_printed(cli, demo, monkeypatch):
    summary = cli("summary", demo).out
    assert cli(demo).out == cli("--tz", "UTC", "summary", demo).out == summary
    monkeypatch.chdir(demo)
    assert cli().out == summary
