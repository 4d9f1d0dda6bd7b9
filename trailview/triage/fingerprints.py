"""One short name for one bug: the same in any session, on any machine, after a scrub, and thrown or logged.

It is made of the error's own words, the request, and the file and function that threw. Line numbers, build hashes and
minified names are left out, so that it also outlasts a release. Source maps play no part in it.
"""

from __future__ import annotations

import hashlib
import re
from functools import lru_cache

from trailview.model.frames import Frame
from trailview.text.matching import template

_LENGTH = 12
_LONGEST_READ = 400
_ERROR_TYPE = re.compile(r"^(?:Uncaught (?:\(in promise\) )?)?(?:[\w.$]*(?:Error|Exception)(?: \[\w+\])?: )*")
# Each browser has its own words for a property of null.
_OF_NULL = (
    re.compile(r"Cannot read properties of (?P<value>null|undefined) \(reading '(?P<name>[^']*)'\)"),
    re.compile(r"Cannot read property '(?P<name>[^']*)' of (?P<value>null|undefined)"),
    re.compile(r"can't access property \"(?P<name>[^\"]*)\"(?:, .* is| of) (?P<value>null|undefined)"),
    re.compile(r"(?P<value>null|undefined) is not an object \(evaluating '[^']*\.(?P<name>[\w$]*)'\)"),
)
_NO_ANSWER = re.compile(
    r"Failed to fetch|Load failed|NetworkError when attempting to fetch resource\.?|[Nn]etwork [Ee]rror"
)
_VALUES = re.compile(
    r"\[[A-Z][A-Z_-]*(?:-\d+)?\]"  # What a scrub or the recorder left in place of a value.
    r"|\b[a-z][a-z+.-]{1,15}://[^\s\"')]+"
    r"|[^\s\"'(<]+@[^\s\"')>]+"
    r"|(?<!\w)\"(?![a-z_$][\w.$-]*\")[^\"]*\"|(?<!\w)'(?![a-z_$][\w.$-]*')[^']*'"  # Quoted, but for names in code.
    r"|(?<=[\s(<])[A-Z][a-z'][\w']*(?: [A-Z][a-z'][\w']*)+"  # A person's name.
    r"|\+?\d[\d ().:-]{5,}\d"
)
_MINIFIED_NAME = re.compile(r"(?<![\w.$'\"])[\w$]{1,2}(?=\.[\w$]|\(\.\.\.\)| is (?:not|null|undefined))")
_STATUS = re.compile(r"(?i:status|code|http|error|with|returned|responded)\W{1,3}([45]\d\d)\b|^([45]\d\d)\b")
_SEVERAL_VALUES = re.compile(r"[\"']?#(?:[\s\"'.,:/-]*#)*[\"']?")
_BUILD_HASH = re.compile(r"[-.](?=[\w-]*[\dA-Z])[\w-]{8,32}(?=(?:\.\w+){1,2}$)")


def fingerprint(*parts: str) -> str:
    text = "\n".join(parts).encode("utf-8", "replace")
    return hashlib.sha256(text).hexdigest()[:_LENGTH]


@lru_cache(1024)
def gist(text: str) -> str:
    """An error's words without its type and its values. A status is no mere number, and stays."""
    text = _ERROR_TYPE.sub("", text[:_LONGEST_READ])
    statuses = ["".join(groups) for groups in _STATUS.findall(text)]
    for wording in _OF_NULL:
        text = wording.sub(r"\g<name> of \g<value>", text)
    text = _NO_ANSWER.sub("no answer", text)
    text = _MINIFIED_NAME.sub("#", _VALUES.sub("#", text))
    return " ".join([_SEVERAL_VALUES.sub("#", template(text)), *statuses])


@lru_cache(1024)
def lasting_place(frame: Frame | None) -> str:
    if frame is None:
        return ""
    name = re.split(r"[/\\]", frame.file)[-1]
    unhashed = _BUILD_HASH.sub("", name)
    if frame.is_minified or unhashed != name:
        return unhashed
    names = re.findall(r"[\w$]+", frame.function.partition(" [as ")[0].replace("<anonymous>", ""))
    return f"{name} {''.join(names[-1:])}"
