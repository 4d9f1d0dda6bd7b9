import json
import shutil
import subprocess

import pytest
from haralyzer import HarParser

from tests.support.samples import recorder


def test_har_has_absolute_urls_and_status_0_for_no_answer(cli, requests):
    (page,) = HarParser(json.loads(cli("export", requests, "--format=har", "--reveal").out)).pages
    assert [(entry.request.url, entry.status) for entry in page.entries] == [
        ("https://notes.test/api/notes?for=ada%40example.org", 201),
        ("https://notes.test/app/relative%20path", 404),
        ("https://cdn.test/font", 0),
        ("https://notes.test/never", 0),
    ]
    assert page.entries[0].response.text == '{"id":7}'


@pytest.mark.skipif(not shutil.which("mitmdump"), reason="mitmproxy is not on the PATH; .ci/run puts it there")
def test_mitmproxy_reads_the_har(cli, requests, pikopod, tmp_path):
    for bundle, wanted in (
        (requests, ["<< 201", "<< 404", "https://notes.test/never"]),
        (pikopod, ["https://parcelwing.invalid/shipments/", "<< 503"]),
    ):
        har = tmp_path / f"{bundle.stem}.har"
        cli("export", bundle, "--format=har", "--out", har)
        read = subprocess.run(
            ["mitmdump", "--no-server", "--set", f"confdir={tmp_path}", "-r", har],
            capture_output=True,
            text=True,
            check=True,
        )
        assert all(text in read.stdout for text in wanted), read


def test_a_repeated_answer_has_its_body_and_a_cut_one_says_so(cli, folder):
    session = recorder()
    for meta in ({"data": {"n": 1}}, {"data": [1, 2], "truncated": True}):
        session.request("GET", "/api/n")[-1]["d"] |= {"body": "[REDACTED]", "dedup": True, "bodyMeta": meta}
    log = json.loads(cli("export", folder(session.files()), "--format", "har").out)["log"]
    whole, cut = [entry["response"]["content"] for entry in log["entries"]]
    assert (whole["text"], cut["text"]) == ('{"n":1}', "[1,2]")
    assert "comment" not in whole and cut["comment"].startswith("cut by the recorder")
