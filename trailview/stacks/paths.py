"""The paths in stacks and source maps, which are those of other machines."""

from __future__ import annotations

import posixpath
import re
from itertools import takewhile
from urllib.parse import unquote

from trailview.model.frames import Frame

Parts = tuple[str, ...]

# Only such files are ever shown, so that a frame cannot call up a key or an `.env` that lies beside them.
_SUFFIXES = {
    "javascript": ".js .mjs .cjs",
    "jsx": ".jsx",
    "typescript": ".ts .mts .cts",
    "tsx": ".tsx",
    "html": ".vue .svelte .astro .html",
    "coffeescript": ".coffee",
    "python": ".py",
    "java": ".java",
    "kotlin": ".kt .kts",
    "scala": ".scala",
    "groovy": ".groovy",
    "clojure": ".clj .cljs",
    "dart": ".dart",
    "swift": ".swift",
    "objective-c": ".m .mm",
    "csharp": ".cs .razor .cshtml",
    "fsharp": ".fs",
    "vb.net": ".vb",
    "go": ".go",
    "rust": ".rs",
    "ruby": ".rb",
    "php": ".php",
    "elixir": ".ex .exs",
    "cpp": ".c .cc .cpp .h .hpp",
}
LANGUAGES = {suffix: language for language, suffixes in _SUFFIXES.items() for suffix in suffixes.split()}
GENERATED_SUFFIXES = (".js", ".mjs", ".cjs", ".bundle", ".jsbundle", ".hbc")
_JVM_SUFFIXES = (".java", ".kt", ".scala", ".groovy")
_DART_PACKAGE = r"^package:[^/]+/"
_BUNDLERS_PREFIX = r"^[a-z][\w+.-]+://[^/]*/(?:\[project\]/|\([\w-]+\)/(?=\./))?"


def language_of(path: str) -> str:
    return LANGUAGES.get(posixpath.splitext(path)[1], "")


def parts_of(path: str) -> Parts:
    """Without `.` and `..`, so that they can only ever be compared with the end of another path."""
    steps = posixpath.normpath(path.replace("\\", "/")).split("/")
    return tuple(step for step in steps if step not in ("", ".", ".."))


def is_absolute(path: str) -> bool:
    return re.match(r"[/\\]|[A-Za-z]:[/\\]", path) is not None


def parts_of_frame(frame: Frame) -> Parts:
    """How the path of its file would end in a project."""
    if package := jvm_package(frame):
        return (*package.split("."), frame.file)
    file = re.sub(_DART_PACKAGE, "lib/", frame.file)
    return parts_of(unquote(file))


def is_dart_package(frame: Frame) -> bool:
    return re.match(_DART_PACKAGE, frame.file) is not None


def jvm_package(frame: Frame) -> str:
    """A JVM frame names only its file, but its function begins with the package."""
    if not frame.file.endswith(_JVM_SUFFIXES) or "/" in frame.file:
        return ""
    class_path = frame.function.rpartition("/")[2].split(".")[:-2]
    return ".".join(takewhile(lambda step: step[:1].islower(), class_path))


def tidied(source: str) -> str:
    """One of a map's `sources` as a developer would write it: `webpack://shop/./src/a.js?1f` is `src/a.js`."""
    path = source.partition("?")[0].removeprefix("file://")
    path = re.sub(_BUNDLERS_PREFIX, "", path)
    return path if is_absolute(path) else "/".join(parts_of(path))


def shared_tail(a: Parts, b: Parts) -> int:
    """How many names the two have in common at their ends."""
    pairs = zip(reversed(a), reversed(b), strict=False)
    return len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))
