def test_exports_are_masked_unless_revealed(cli, requests, mcec):
    assert "ada" not in cli("export", requests, "--format=har").out
    assert 'Typed "[NAME-1]"' in cli("export", mcec, "--format=md").out
    assert "Ingrid Halvorsen" in cli("export", mcec, "--format=md", "--reveal").out


def test_a_refused_format_names_those_that_the_bundle_has(cli, demo, mcec):
    assert "hold no JSON-RPC calls; try --format har or md" in cli.refusal("export", demo, "--format=jsonrpc")
    assert "hold no HTTP requests; try --format jsonrpc or md" in cli.refusal("export", mcec, "--format=har")
