import hashlib
import json
import os
import re
import shutil
import subprocess
import zipfile
from pathlib import Path

import pytest

from tests.support.hars import KAYAK_SECRETS, TRACES, messages_in
from tests.support.samples import demo_files
from trailview.formats.playwright.demo.recorder import Recorder

LOADER = "playwright-core@1.66.1"
NAMES = ["retry.zip", "api-only.zip", "no-runner.zip", "retry-1.40.zip", "retry-1.30.zip"]


@pytest.fixture
def scrub(cli, tmp_path):
    def scrubbed(path, *options):
        cli("scrub", path, "--out", tmp_path / "copy.zip", *options)
        with zipfile.ZipFile(tmp_path / "copy.zip") as copy:
            return {name: copy.read(name) for name in copy.namelist()}

    return scrubbed


@pytest.mark.parametrize("name", NAMES)
def test_no_member_keeps_a_secret_and_the_failure_stays(cli, scrub, tmp_path, name):
    everything = b"".join(scrub(TRACES / name).values())
    assert [secret for secret in KAYAK_SECRETS if secret.encode() in everything] == []
    assert messages_in(cli.json("explain", tmp_path / "copy.zip")) == messages_in(cli.json("explain", TRACES / name))


def test_a_password_that_is_a_word_goes_only_where_it_is_the_password(scrub):
    members = scrub(TRACES / "page-error.zip")
    assert b"paddle" not in b"".join(members.values())
    (source,) = [data.decode() for name, data in members.items() if name.startswith("src/")]
    assert re.search(r"signIn\(page, '\[PASSWORD-\d\]'\)", source)
    assert re.search(r"const WORD = '\[PASSWORD-\d\]'", source)
    assert "password: WORD" in source


def test_a_password_that_is_one_of_the_formats_words_leaves_the_format_whole(scrub, folder):
    members = scrub(
        folder({name: data.replace(b"Tern-Quill-58!", b"fill") for name, data in demo_files("playwright").items()})
    )
    assert b'"method":"fill"' in members["0-trace.trace"]
    assert b'"value":"fill"' not in members["0-trace.trace"]
    assert b'Fill \\"fill\\"' not in members["test.trace"]


@pytest.mark.parametrize("name", ["retry.zip", "retry-1.40.zip"])
def test_each_body_is_named_by_its_new_bytes_and_every_name_leads_to_one(scrub, name):
    members = scrub(TRACES / name)
    records = b"".join(data for member, data in members.items() if member.endswith((".trace", ".network")))
    named = {found.decode().rpartition("/")[2] for found in re.findall(rb'"_?(?:file|sha1)":"([^"/][^"]*)"', records)}
    bodies = {member.rpartition("/")[2]: data for member, data in members.items()}
    hashed = [each for each in named if re.match("[0-9a-f]{40}", each)]
    assert [hashlib.sha1(bodies[each]).hexdigest() for each in hashed] == [each[:40] for each in hashed]
    assert b"screencast-frame" not in records


def test_a_source_follows_its_path_when_that_loses_a_name(cli, scrub, tmp_path):
    scrub(TRACES / "retry.zip", "--also", "kayak")
    assert "▸ 21 │" in cli("explain", tmp_path / "copy.zip").out


def test_frames_stay_where_media_is_kept(scrub):
    members = scrub(TRACES / "retry.zip", "--keep-media")
    assert members["1-trace.trace"].count(b"screencast-frame") == sum(name.endswith(".jpeg") for name in members) > 0


def test_a_strict_copy_still_has_its_failure_and_both_places(cli, scrub, tmp_path):
    scrub(TRACES / "retry.zip", "--strict")
    (failure,) = cli.json("explain", tmp_path / "copy.zip")["failures"]
    assert failure["request"] == "POST /api/bookings"
    assert failure["frame"] == "hire.js:7"
    assert failure["step"]["frame"].endswith("hire.spec.js:21")


@pytest.fixture(scope="session")
def loader(tmp_path_factory):
    if not (shutil.which("node") and shutil.which("npm")):
        assert not os.environ.get("TRAILVIEW_TEST_NODE"), "Node is missing"
        pytest.skip("Node is not installed")
    folder = tmp_path_factory.mktemp("loader")
    subprocess.run(["npm", "install", "--silent", "--ignore-scripts", "--prefix", folder, LOADER], check=True)
    return folder / "node_modules" / "playwright-core" / "cli.js"


def test_playwrights_own_loader_opens_each_copy(cli, loader, tmp_path):
    def ask(*arguments):
        command = ["node", loader, "trace", *arguments]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True).stdout

    for name in NAMES:
        cli("scrub", TRACES / name, "--out", tmp_path / name)
        ask("open", TRACES / name)
        before = json.loads(ask("summary", "--json"))
        ask("open", tmp_path / name)
        assert json.loads(ask("summary", "--json")) == before
        numbers = re.findall(r"(?m)^ +(\d+)\. \S+ +POST", ask("requests"))
        bodies = [path for number in numbers for path in re.findall(r"\S+/resources/\S+", ask("request", number))]
        assert bodies
        assert [path for path in bodies if not Path(tmp_path, path).is_file()] == []


def test_a_contexts_options_and_the_strings_of_the_source_lose_their_tokens_and_the_code_stays(scrub, folder):
    source = "use({ httpCredentials: {username: 'u'}, cookies: [{name: 'rm', value: 'rm5Gh82JkL09pQw3'}] })"
    test = Recorder("t", "/ci/a.spec.ts", source)
    stored = {"origins": [{"localStorage": [{"name": "r", "value": "rf2Mm83Kq7Zp1Xw9"}]}]}
    test.records[0]["options"] |= {
        "storageState": stored,
        "extraHTTPHeaders": [{"name": "x-p", "value": "vb8Nn3Qw7Rt2Yu6"}],
    }
    everything = b"".join(scrub(folder(test.members())).values()).decode()
    assert re.findall("rm5Gh|rf2Mm|vb8Nn", everything) == []
    assert "httpCredentials: {username: " in everything
    assert "cookies: [{name: 'rm', value: '[" in everything
