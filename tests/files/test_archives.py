import io
import stat
import tarfile
import warnings
import zipfile
from typing import NamedTuple

import pytest

from tests.support.mutations import PACKINGS
from tests.support.samples import LOG, contents, stream_of
from trailview.formats.crumbtrail.demo import generate

NOT_OPENED = "a link, pipe or device, so it was not opened"
STREAM = stream_of((0, "con", {"msg": "first"}))[LOG]
UNCHECKED = 3


class Link(NamedTuple):
    target: str
    tar_type: bytes = tarfile.SYMTYPE


def tar_of(entries, mode="w"):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode=mode) as archive:
        for name, content in entries:
            info = tarfile.TarInfo(name)
            if isinstance(content, Link):
                info.type = content.tar_type
                info.linkname = content.target
                archive.addfile(info)
            elif name.endswith("/"):
                info.type = tarfile.DIRTYPE
                archive.addfile(info)
            else:
                info.size = len(content)
                archive.addfile(info, io.BytesIO(content))
    return buffer.getvalue()


def tar_gz_of(entries):
    return tar_of(entries, "w:gz")


def zip_of(entries):
    """A zip has no hard links, so every link is a symbolic one."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive, warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Duplicate name")
        for name, content in entries:
            info = zipfile.ZipInfo(name)
            if isinstance(content, Link):
                info.external_attr = (stat.S_IFLNK | 0o777) << 16
                archive.writestr(info, content.target)
            else:
                archive.writestr(info, content)
    return buffer.getvalue()


@pytest.fixture(params=[zip_of, tar_of, tar_gz_of])
def archive(request, folder):
    """Packs (name, content) pairs in each kind of archive, and gives its path."""
    return lambda *entries: folder({"bundle": request.param(entries)}) / "bundle"


@pytest.fixture
def scrubbed(cli, tmp_path):
    """Scrubs a bundle, and checks that nothing but plain files inside the copy is written. Gives the reply and them."""

    def scrub(path):
        copy = tmp_path / "deep" / "down" / "copy"
        copy.parent.mkdir(parents=True)
        paths_before = set(tmp_path.rglob("*"))
        files_before = contents(tmp_path)
        reply = cli.json("scrub", path, "--out", copy)
        for written in set(tmp_path.rglob("*")) - paths_before:
            assert written.is_relative_to(copy)
            assert not written.is_symlink()
        assert files_before.items() <= contents(tmp_path).items()
        files = contents(copy)
        del files["trailview-receipt.json"]
        return reply, files

    return scrub


def reasons(entries):
    return {entry["file"]: entry["reason"] for entry in entries}


def test_links_are_named_and_never_followed_or_copied(cli, folder, archive, scrubbed):
    outside = folder({"secret": '{"id": "outside", "title": "ada@outside.org"}'}) / "secret"
    links = {
        "candidates.jsonl": Link(str(outside)),
        "hard-outside": Link(str(outside), tarfile.LNKTYPE),
        "hard-inside": Link(LOG, tarfile.LNKTYPE),
        "soft-inside": Link(LOG),
    }
    path = archive((LOG, STREAM), *links.items())

    summary = cli.json("summary", path)
    assert summary["candidates"] == []
    assert f"candidates.jsonl: {NOT_OPENED}" in summary["notices"]

    audit = cli.json("audit", path, "--reveal", code=UNCHECKED)
    assert audit["findings"] == []
    assert reasons(audit["unchecked"]) == dict.fromkeys(links, NOT_OPENED)

    reply, files = scrubbed(path)
    assert reasons(reply["omitted"]) == dict.fromkeys(links, NOT_OPENED)
    assert files == {LOG: STREAM}


def test_a_file_under_a_link_is_written_in_the_copy(folder, archive, scrubbed):
    outside = folder({})
    _, files = scrubbed(archive((LOG, STREAM), ("up", Link(str(outside))), ("up/planted.txt", b"text")))
    assert files == {LOG: STREAM, "up/planted.txt": b"text"}


def test_names_that_lead_outside_stay_in_the_copy(tmp_path, archive, scrubbed):
    names = ["../one.txt", "..\\..\\two.txt", "C:\\three.txt", f"{tmp_path}/four.txt"]
    _, files = scrubbed(archive((LOG, STREAM), *((name, b"text") for name in names)))
    assert len(files) == 5
    assert {"one.txt", "two.txt", "C_/three.txt"} < files.keys()


def test_both_entries_of_one_name_are_audited_and_scrubbed(cli, archive, scrubbed):
    later = stream_of((0, "con", {"msg": "ada@example.org"}))[LOG]
    path = archive((LOG, STREAM), (f"./{LOG}", later), (LOG, STREAM))
    twice = f"the archive holds this name twice; the later entry is listed as {LOG} (2)"

    page = cli.json("window", path)
    assert [event["d"]["msg"] for event in page["events"]] == ["first"]
    assert f"{LOG}: {twice}" in page["notices"]

    audit = cli.json("audit", path, code=1)
    assert [finding["file"] for finding in audit["findings"]] == [f"{LOG} (2)"]
    assert twice in [entry["reason"] for entry in audit["unchecked"]]

    _, files = scrubbed(path)
    assert files == {LOG: STREAM, f"{LOG} (2)": later.replace(b"ada@example.org", b"[EMAIL-1]"), f"{LOG} (3)": STREAM}


def test_many_entries_of_one_name_all_get_their_own(archive, scrubbed):
    notes = [letter.encode() for letter in "abcdefghijklmnopqrstuvwxyz"]
    _, files = scrubbed(archive((LOG, STREAM), *(("note", note) for note in notes)))
    assert sorted(files.values()) == [*notes, STREAM]


def test_a_file_with_a_folders_name_is_renamed(archive, scrubbed):
    reply, files = scrubbed(archive((LOG, STREAM), ("a", b"file"), ("a.txt", b"beside"), ("a/b", b"inside")))
    assert "a: the archive holds this name twice; the file is listed as a (2)" in reply["notices"]
    assert files == {LOG: STREAM, "a (2)": b"file", "a.txt": b"beside", "a/b": b"inside"}


def test_folder_entries_are_no_files(cli, archive):
    path = archive(("./", b""), ("run/", b""), ("run/empty/", b""), (f"run/{LOG}", STREAM))
    assert cli.json("audit", path)["unchecked"] == []


def test_an_encrypted_entry_is_named(cli, folder):
    data = bytearray(zip_of([(LOG, STREAM), ("notes.txt", b"text")]))
    last_directory_entry = data.rindex(b"PK\1\2")
    data[last_directory_entry + 8] |= 1
    audit = cli.json("audit", folder({"a.zip": data}) / "a.zip", code=UNCHECKED)
    assert reasons(audit["unchecked"]) == {"notes.txt": "encrypted; unpack the zip with its password first"}


def test_a_zip_entry_with_a_wrong_checksum_is_unchecked(cli, folder):
    data = zip_of([(LOG, STREAM), ("notes.txt", b"as written")]).replace(b"as written", b"as altered")
    audit = cli.json("audit", folder({"a.zip": data}) / "a.zip", code=UNCHECKED)
    assert "its zip entry is damaged" in reasons(audit["unchecked"])["notes.txt"]


class Pipe(io.BytesIO):
    """A zip that is written to this has each entry's sizes after its data."""

    def seek(self, *_):
        raise OSError("not seekable")


@pytest.mark.parametrize(("buffer_type", "method"), [(Pipe, zipfile.ZIP_DEFLATED), (io.BytesIO, zipfile.ZIP_STORED)])
def test_a_streamed_or_stored_zip_is_read_without_its_directory(cli, folder, buffer_type, method):
    buffer = buffer_type()
    with zipfile.ZipFile(buffer, "w", method) as written:
        written.writestr("notes.txt", b"text")
        written.writestr(LOG, STREAM)
    entries_only = buffer.getvalue().partition(b"PK\1\2")[0]
    page = cli.json("window", folder({"a.zip": entries_only}) / "a.zip")
    assert page["count"] == 1
    assert "the zip is cut off" in page["notices"][0]


def test_a_zip_is_refused_for_the_entries_that_it_claims(cli, folder):
    zip64_end = b"PK\6\6" + bytes(28) + (10**7).to_bytes(8, "little")
    path = folder({"a.zip": zip_of([(LOG, STREAM)]) + zip64_end}) / "a.zip"
    assert "past the limit of 50,000 entries" in cli.refusal("summary", path)


@pytest.mark.parametrize("name", ["flat.zip", "plain.tar", "top.tar.gz"])
def test_a_cut_off_archive_gives_its_first_entries(cli, folder, name):
    data = PACKINGS[name](generate(browsing=200))
    path = folder({name: data[: len(data) * 4 // 5]}) / name
    page = cli.json("window", path)
    assert page["count"] > 5000 and "cut off" in page["notices"][0]
    assert cli.json("audit", path, code=1)["unchecked"]


@pytest.mark.parametrize("rest", [b"", b"not a header".ljust(2048, b".")], ids=["cut", "overwritten"])
def test_a_tar_that_breaks_off_between_entries_is_not_taken_for_whole(cli, folder, rest):
    first_entry = tar_of([(LOG, STREAM), ("notes.txt", b"text")])[: 2 * tarfile.BLOCKSIZE]
    audit = cli.json("audit", folder({"a.tar": first_entry + rest}) / "a.tar", code=UNCHECKED)
    assert reasons(audit["unchecked"]) == {"a.tar": "the tar is cut off or damaged; its first entries were read"}
