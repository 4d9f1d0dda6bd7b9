import pytest


@pytest.fixture
def scrubbed(cli, tmp_path):
    def run(source, *options):
        dest = tmp_path / f"copy-{len(list(tmp_path.iterdir()))}"
        cli("scrub", source, "--out", dest, *options)
        return dest

    return run
