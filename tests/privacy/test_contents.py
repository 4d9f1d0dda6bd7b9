import pytest

from tests.support.leaks import KEY_EDGE, b64, noise
from tests.support.samples import LOG

BEGIN = KEY_EDGE.format("BEGIN")
END = KEY_EDGE.format("END")
BODY = [noise(64), noise(64), noise(20)]


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    "block",
    [
        pytest.param([BEGIN, *BODY, END], id="whole"),
        pytest.param([BEGIN, "Proc-Type: 4,ENCRYPTED", "", *BODY, END], id="with headers"),
        pytest.param([BEGIN, *BODY], id="cut off"),
    ],
)
def test_a_pem_block_in_a_plain_file_is_one_finding_and_goes_whole(cli, folder, scrubbed, block, newline):
    bundle = folder({LOG: b"", "deploy.log": newline.join(["starting", *block, "# done", ""])})
    (finding,) = cli.json("audit", bundle, "--reveal", code=1)["findings"]
    assert (finding["kind"], finding["line"], finding["preview"]) == ("private key", 2, newline.join(block))
    copy = (scrubbed(bundle) / "deploy.log").read_bytes().decode()
    assert copy == newline.join(["starting", "[KEY-1]", "# done", ""])


def test_a_certificate_is_no_finding_and_lines_after_it_keep_their_numbers(cli, folder):
    text = "\n".join(["-----BEGIN CERTIFICATE-----", *BODY, "-----END CERTIFICATE-----", "ada@example.org"])
    findings = cli.json("audit", folder({LOG: b"", "site.pem": text}), code=1)["findings"]
    assert [(finding["kind"], finding["line"]) for finding in findings] == [("email", 6)]


def test_wrapped_base64_is_read_across_its_lines(cli, folder):
    encoded = b64("a note that is long enough to wrap, written for ada@example.org")
    findings = cli.json(
        "audit", folder({LOG: b"", "mail.txt": f"{encoded[:76]}\n{encoded[76:]}\n"}), "--reveal", code=1
    )
    assert [finding["preview"] for finding in findings["findings"]] == ["ada@example.org"]


def test_macos_metadata_is_audited_and_left_out(cli, folder, scrubbed):
    bundle = folder({LOG: b"", ".DS_Store": b"\0\1Bud1\xff" + "ada@example.org".encode("utf-16-be")})
    assert [finding["file"] for finding in cli.json("audit", bundle, code=1)["findings"]] == [".DS_Store"]
    assert not (scrubbed(bundle) / ".DS_Store").exists()


@pytest.mark.parametrize(
    ("name", "data", "reason"),
    [
        ("log.gz", b"", "its download or copy must have failed"),
        ("shot.png", b"words", "named as media"),
        ("more.jsonl", b'{\n  "a": 1\n}\n', "pretty-printed"),
    ],
)
def test_a_file_that_is_not_what_its_name_says_is_not_cleared(cli, folder, name, data, reason):
    (entry,) = cli.json("audit", folder({LOG: b"", name: data}), code=3)["unchecked"]
    assert entry["file"] == name
    assert reason in entry["reason"]
