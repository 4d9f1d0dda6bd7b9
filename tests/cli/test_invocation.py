def test_times_show_their_zone(cli, demo):
    assert "2026-03-14 09:35:00 UTC" in cli("story", demo).out
    tokyo = cli("story", demo, "--tz", "Asia/Tokyo").out
    assert "18:35:00 JST" in tokyo and "18:35:01   Clicked" in tokyo
    assert "IANA" in cli.refusal("story", demo, "--tz", "Mars/Olympus")
