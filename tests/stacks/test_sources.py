import base64
import json
import os

import pytest

import trailview
from tests.support.samples import HOSTILE, recorder
from tests.support.sources import BUILT, MAP, MAPS, PAY, PROJECT, crash, map_with
from trailview.files.limits import Limits
from trailview.model.frames import Frame
from trailview.model.notices import Notices
from trailview.stacks.paths import tidied
from trailview.stacks.sources import Sources

MAP_NAME = "dist/index-Ab3dEf9h.js.map"
MAPPED = "fee src/pay.js:2"
UNMAPPED = "r assets/index-Ab3dEf9h.js:1:37"
INLINE = "x()\n//# sourceMappingURL=data:application/json;base64," + base64.b64encode(MAP.encode()).decode()


def sources_in(*roots, limits=None, notices=None):
    return Sources(list(map(str, roots)), (), limits or Limits(), notices or Notices())


def excerpt_of(frame, *roots):
    sources = sources_in(*roots)
    return sources.excerpt(sources.site(frame))


@pytest.fixture
def explain(cli, folder):
    def run(project, *frames):
        answer = cli.json("explain", folder(crash(*frames)), "--source", folder(project))
        return answer["failures"][0] | {"notices": " ".join(answer["notices"])}

    return run


def test_a_minified_frame_is_shown_at_its_source(cli, folder):
    session = folder(crash())
    project = folder(PROJECT)
    failure = cli.json("explain", session, "--source", project)["failures"][0]
    assert (failure["frame"], failure["minifiedFrame"]) == (MAPPED, UNMAPPED)
    ending = cli("explain", session, "--source", project)
    assert "▸ 2 │   return card.issuer.fee;" in ending.out and ending.out.endswith("pay.js:2\n")
    assert "--source" not in ending.err
    assert "> 2 |   return card.issuer.fee;" in cli("export", session, "--format", "md", "--source", project).out
    (failure,) = trailview.open_bundle(session, sources=[project]).failures()
    assert (failure.frame, failure.minified_frame) == (MAPPED, UNMAPPED)


def test_without_maps_the_column_stays_and_the_way_is_told(cli, folder):
    answer = cli.json("explain", folder(crash()))
    assert (answer["failures"][0]["frame"], answer["failures"][0]["minifiedFrame"]) == (UNMAPPED, None)
    assert "--source DIR" in answer["notices"][-1]


@pytest.mark.parametrize(
    ("frame", "place"),
    [
        (Frame("index.android.bundle", 1, 48), "index.android.bundle:1:48"),
        (Frame("app.js", 2, 9000), "app.js:2:9000"),
        (Frame("js/main.3f2a1b9c.js", 2, 9, origin="https://a.test"), "js/main.3f2a1b9c.js:2:9"),
        (Frame("js/api-handlers.js", 2, 9, origin="https://a.test"), "js/api-handlers.js:2"),
        (Frame("/srv/server.cjs", 47, 114), "/srv/server.cjs:47"),
        (Frame("src/Wide.tsx", 3, 400), "src/Wide.tsx:3"),
    ],
)
def test_only_a_minified_frame_keeps_its_column(frame, place):
    assert frame.place == place


def test_the_recorders_mapped_frame_serves_without_maps(cli, folder):
    anchor = {"frame": "../src/pay.js:2:15", "minifiedFrame": f"{BUILT}:1:37"}
    session = folder(recorder().files() | {"events.ndjson.zst": None} | crash())
    (session / "candidates.jsonl").write_text(json.dumps({"id": "cand_1", "anchor": anchor}) + "\n")
    failure = cli.json("explain", session)["failures"][0]
    assert (failure["frame"], failure["minifiedFrame"]) == ("src/pay.js:2", UNMAPPED)
    assert "card.issuer.fee" in cli("explain", session, "--source", folder({"src/pay.js": PAY})).out


@pytest.mark.parametrize(
    ("file", "project"),
    [
        (
            "https://a.test/_next/static/chunks/a/page.js",
            {".next/static/chunks/a/page.js.map": MAP, "b/page.js.map": ""},
        ),
        ("https://a.test/%5Bid%5D/page.js", {"x/[id]/page.js.map": MAP, "x/b/page.js.map": ""}),
        ("index.android.bundle", {"android/build/index.android.bundle.map": MAP}),
        ("/app/dist/pay.js", {"dist/pay.js.map": MAP, "src/pay.js": PAY}),
        ("C:\\app\\dist\\pay.js", {"dist/pay.js.map": MAP, "old/pay.js.map": ""}),
        ("/app/dist/a.js", {"dist/a.js": INLINE}),
        ("/app/dist/a.js", {"dist/a.js": "x()\n//# sourceMappingURL=../maps/b.map", "maps/b.map": MAP}),
        (BUILT, {"dist/assets/index-Ab3dEf9h.js": "x()", "maps/index-Ab3dEf9h.js.map": MAP}),
        (BUILT, {"a/index-Ab3dEf9h.js.map": MAP, "b/index-Ab3dEf9h.js.map": MAP}),
    ],
)
def test_the_map_is_found(explain, file, project):
    assert explain(project, f"r ({file}:1:37)")["frame"] == MAPPED


@pytest.mark.parametrize(
    ("project", "words"),
    [
        ({"dist/index-Zz9yXx8w.js.map": MAP}, "no source map for index-Ab3dEf9h.js"),
        ({f"node_modules/{MAP_NAME}": MAP}, "no source map"),
        ({f"a/{MAP_NAME}": MAP, f"b/{MAP_NAME}": map_with(names=[])}, "2 files match it equally well"),
        ({MAP_NAME: "<html>"}, "not used, since it is not JSON"),
        ({MAP_NAME: map_with(mappings="!")}, "its mappings are damaged"),
    ],
)
def test_no_other_map_is_taken(explain, project, words):
    failure = explain(project)
    assert failure["frame"] == UNMAPPED and words in failure["notices"]


def test_a_file_that_ran_as_written_is_not_mapped(explain):
    assert explain({"dist/pay.js.map": MAP}, "r (/app/src/pay.js:1:37)")["frame"] == "r /app/src/pay.js:1"


def test_the_own_frame_is_chosen_after_mapping(explain):
    frames = (f"r ({BUILT}:1:37)", f"{BUILT}:1:109")
    library = map_with(sources=["../node_modules/pay/pay.js", "../src/small.js"])
    assert explain({MAP_NAME: library}, *frames)["frame"] == "src/small.js:3"
    assert explain({MAP_NAME: map_with(ignoreList=[0])}, *frames)["frame"] == "src/small.js:3"
    assert explain({MAP_NAME: map_with(ignoreList=[0, 1])}, *frames)["frame"] is None


def test_a_map_overrules_a_chunks_name(explain):
    frame = "r (https://shop.test/assets/vendors-Ab3dEf9h.js:1:37)"
    assert explain({}, frame)["frame"] is None
    assert explain({"vendors-Ab3dEf9h.js.map": MAP}, frame)["frame"] == MAPPED


def test_webpacks_runtime_is_not_the_apps(explain):
    project = {"main.js.map": (MAPS / "webpack.js.map").read_text("utf-8")}
    assert explain(project, "t (/app/main.js:1:200)", "/app/main.js:1:427")["frame"] == "src/small.js:3"


def test_a_bytecode_offset_counts_from_zero(folder):
    project = folder({"a.bundle.map": map_with(mappings="AAAA,UACA", x_hermes_function_offsets={})})
    assert sources_in(project).site(Frame("a.bundle", 1, 10)).frame.line == 2


@pytest.mark.parametrize(
    "source",
    ["../../src/a.js", "webpack://_N_E/./src/a.js?1f", "webpack:///./src/a.js", "turbopack:///[project]/src/a.js"],
)
def test_a_source_is_tidied(source):
    assert tidied(source) == "src/a.js"


@pytest.mark.parametrize(
    ("on_disk", "note"),
    [(PAY, ""), (None, "from the source map"), ("// New.\n" + PAY, "as it was built; the file has changed since")],
)
def test_the_lines_are_those_that_ran(folder, on_disk, note):
    project = folder(PROJECT | {"src/pay.js": on_disk})
    excerpt = excerpt_of(Frame("index-Ab3dEf9h.js", 1, 37), project, project / "dist")
    assert "card.issuer.fee" in excerpt.lines[excerpt.marked - excerpt.first]
    assert (excerpt.note, bool(excerpt.path)) == (note, bool(on_disk))


@pytest.mark.parametrize(
    ("frame", "name"),
    [
        (Frame("/srv/app/jobs/load.py", 2), "api/jobs/load.py"),
        (Frame("/srv/load.py", 2), None),
        (Frame("/srv/app/jobs/load.py", 99), None),
        (Frame("D:\\a\\Shop\\Cart.cs", 2), "Shop/Cart.cs"),
        (Frame("Cart.java", 2, function="com.shop.Cart.total"), "java/com/shop/Cart.java"),
        (Frame("Cart.java", 2, function="com.other.Cart.total"), None),
        (Frame("package:shop/cart.dart", 2), "lib/cart.dart"),
        (Frame("package:other/src/cart.dart", 2), None),
        (Frame("/app/routes/index.js", 2), None),
        (Frame("/app/.env", 2), None),
    ],
)
def test_a_backend_frame_finds_its_file(folder, frame, name):
    names = "api/jobs/load.py tools/load.py Shop/Cart.cs java/com/shop/Cart.java lib/cart.dart web/index.js .env"
    excerpt = excerpt_of(frame, folder({each: f"package com.shop;\n{each}\n" for each in names.split()}))
    assert (excerpt and excerpt.name) == name


@pytest.mark.skipif(os.name != "posix", reason="links and pipes")
def test_nothing_outside_the_folders_is_read(folder):
    outside = folder({"secret.js": "outside\n" * 3, "far.js.map": MAP}, "outside")
    files = {"comment.js": "//# sourceMappingURL=../outside/far.js.map"}
    for name, source in {"up": "../outside/secret.js", "absolute": str(outside / "secret.js")}.items():
        files[f"{name}.js.map"] = map_with(sources=[source], sourcesContent=[])
    project = folder(files)
    (project / "link.js").symlink_to(outside / "secret.js")
    (project / "linked").symlink_to(outside)
    os.mkfifo(project / "pipe.js")
    os.mkfifo(project / "pipe.js.map")
    for file in ("../outside/secret.js", str(outside / "secret.js"), "link.js", "linked/secret.js", "pipe.js"):
        assert excerpt_of(Frame(file, 1, 37), project) is None
    for file in ("up.js", "absolute.js"):
        assert excerpt_of(Frame(file, 1, 37), project) is None
    assert sources_in(project).site(Frame("comment.js", 1, 37)).minified is None


@pytest.mark.parametrize(
    ("limits", "words"), [(Limits(source_bytes=9), "past the limit"), (Limits(source_files=1), "only 2 files")]
)
def test_a_limit_is_told(folder, limits, words):
    notices = Notices()
    site = sources_in(folder(PROJECT), limits=limits, notices=notices).site(Frame("index-Ab3dEf9h.js", 1, 37))
    assert site.minified is None and words in str(*notices)


def test_source_is_inert_and_a_report_masks_it(cli, folder):
    text = f"function fee() {{\n  mail('ada.quill@corp.example') ``` \r{HOSTILE}\n}}"
    options = (folder(crash()), "--source", folder({MAP_NAME: map_with(sourcesContent=[text])}))
    shown = cli("explain", *options).out
    report = cli("export", *options, "--format", "md").out
    assert "ada.quill" in shown and "ada.quill" not in report and "````javascript" in report
    assert all("\\x1b]0;title" in out and not {"\x1b", "\r"} & set(out) for out in (shown, report))


def test_a_report_leaves_out_source_from_the_middle_of_a_key(cli, folder):
    line_of_a_key = "MIIEow" + "Ab3dE9" * 10
    text = f"function fee() {{\n{line_of_a_key}\n}}"
    maps = folder({MAP_NAME: map_with(sourcesContent=[text])})
    report = cli("export", folder(crash()), "--source", maps, "--format", "md").out
    assert line_of_a_key not in report
    assert "left out, since they hold a secret" in report
