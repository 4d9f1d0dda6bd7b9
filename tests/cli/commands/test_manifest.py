from tests.support.samples import COLD, LOG, demo_files


def test_manifest_is_the_producers_or_an_equivalent(cli, demo, mcec):
    assert cli.json("manifest", demo)["kind"] == "crumbtrail.session-manifest"
    built = cli.json("manifest", mcec)
    assert built["session"]["id"] == "9c41d07be2a5" and built["timeline"]["eventCounts"]["mcec.step"] == 5


def test_a_manifest_is_built_without_opening_a_cold_stream(cli, folder):
    built = cli.json("manifest", folder(demo_files() | {"manifest.json": None, COLD: b"not zstd", LOG: None}))
    assert (built["kind"], built["timeline"]["eventCounts"]) == ("trailview.manifest", {})
    assert not any(COLD in notice for notice in built["notices"])
