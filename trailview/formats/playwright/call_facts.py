"""The facts of a test's calls."""

from __future__ import annotations

import re

from trailview.formats.exchanges.entries import Object
from trailview.formats.playwright import methods
from trailview.formats.playwright.selectors import name_of
from trailview.model.attachments import Attachments, Section, fields_of
from trailview.model.facts import Aim, Fact, Typing, Wording
from trailview.model.frames import Stack
from trailview.model.json import Json
from trailview.model.outcomes import Ending, Outcome, Problem
from trailview.stacks.parsing import frame_at, parse_stack
from trailview.text.jsonio import as_dict, as_dicts, as_list, as_number, as_text
from trailview.text.matching import route, template, without_origin
from trailview.text.words import one_line

_MATCHER = re.compile(r'Expect "([^"]+)"|^expect\.([\w.]+)')
_AN_OBSTACLE = re.compile(r"intercepts pointer events|^element is (?:not|outside)|was detached")
_LONGEST_VALUE = 200


def stack_of(stated: Json) -> Stack:
    if isinstance(stated, str):
        return parse_stack(stated)
    frames = []
    for frame in as_dicts(stated):
        line, column = (number if type(number) is int else None for number in (frame.get("line"), frame.get("column")))
        frames.append(frame_at(as_text(frame.get("file")), line, column, as_text(frame.get("function"))))
    return tuple(frames)


def log_of(call: Object) -> tuple[str, ...]:
    return tuple(map(as_text, as_list(call.get("log"))))


def plain(call: Object, label: str) -> Fact:
    title = one_line(as_text(call.get("title")))
    error = as_text(call.get("error"))
    parts = [Section("Error", error), Section("Call log", "\n".join(log_of(call)))]
    return Fact(
        Wording(label, title),
        subject=title,
        key=f"{label} {template(title)}",
        outcome=Outcome(Ending.FAILED) if error else None,
        duration=as_number(call.get("duration")),
        frames=stack_of(call.get("stack")),
        attachments=Attachments(
            fields_of(("within", one_line(as_text(call.get("within"))))), tuple(part for part in parts if part.value)
        ),
    )


def step(call: Object) -> Fact:
    fact = plain(call, "step")
    return fact._replace(wording=fact.wording._replace(phrase=f"Step: {fact.subject}"))


def action(call: Object, name: str = "") -> Fact:
    """`name` is what the page calls the element."""
    method = as_text(call.get("method"))
    params = as_dict(call.get("params"))
    selector = as_text(params.get("selector") or params.get("source"))
    if verb := methods.ON_AN_ELEMENT.get(method):
        name = name or name_of(selector)
        fact = _told(call, verb, name)._replace(aim=Aim("", f"{verb.label} {selector}"))
        return fact._replace(key=f"{verb.label} {selector}")
    verb = methods.ON_THE_PAGE.get(method, methods.Verb("call", "Called"))
    url = one_line(as_text(params.get("url")), _LONGEST_VALUE)
    if not url:
        return _told(call, verb, one_line(as_text(params.get("key"))) or "the page")
    sent = as_text(params.get("method")) or "GET" if method == "fetch" else ""
    fact = _told(call, verb, f"{sent} {url}".strip())
    return fact._replace(subject=f"{verb.label} {without_origin(url)}", key=f"{verb.label} {sent} {route(url)}")


def _told(call: Object, verb: methods.Verb, name: str) -> Fact:
    wording = Wording(verb.label, name + _caught(call), f"{verb.told} {name}{_caught(call)}")
    return plain(call, verb.label)._replace(wording=wording, subject=name, key=f"{verb.label} {name}")


def _caught(call: Object) -> str:
    return ", in vain" if call.get("error") else ""


def input_(call: Object, name: str = "") -> Fact:
    params = as_dict(call.get("params"))
    selector = as_text(params.get("selector"))
    name = name or (name_of(selector) if selector else "the focused field")
    is_secret = bool(call.get("isSecret"))
    value = as_text(params.get("value", params.get("text"))) or _choice_in(params)
    shown = "(hidden)" if is_secret else f'"{one_line(value, _LONGEST_VALUE)}"'
    if call.get("method") in methods.CHOOSING:
        wording = Wording("set", f"{shown} in {name}", f"Set {name} to {shown}")
    else:
        wording = Wording("type", f"{shown} in {name}", f"Typed {shown} into {name}" if value else f"Cleared {name}")
    return plain(call, wording.label)._replace(
        wording=wording,
        subject=name,
        key=f"type {selector or as_text(call.get('callId'))}",
        detail=Typing("" if is_secret else value, is_masked=is_secret),
        aim=Aim("", selector, takes_input=True, is_secret=is_secret),
    )


def _choice_in(params: Object) -> str:
    options = [as_text(next(iter(option.values()), None)) for option in as_dicts(params.get("options"))]
    files = [as_text(file.get("name")) for file in as_dicts(params.get("payloads") or params.get("files"))]
    paths = [re.split(r"[/\\]", as_text(path))[-1] for path in as_list(params.get("localPaths"))]
    return ", ".join([*options, *files, *paths])


def check(call: Object) -> Fact:
    fact = plain(call, "expect")
    params = as_dict(call.get("params"))
    matcher = _MATCHER.search(fact.subject)
    selector = as_text(params.get("selector"))
    name = name_of(selector) if selector and selector != ":root" else ""
    words = [name, matcher[1] or matcher[2] if matcher else fact.subject, _expected_in(params)]
    text = one_line(" ".join(filter(None, words)))
    phrase = "" if call.get("error") else f"Checked: {text}"  # One that fails and is tried again is no news.
    return fact._replace(
        wording=Wording("expect", text + _caught(call), phrase),
        subject=text,
        key=f"expect {text}",
        outcome=fact.outcome or Outcome(Ending.SUCCEEDED),
    )


def _expected_in(params: Object) -> str:
    texts = as_dicts(params.get("expectedText"))
    expected = [
        f'"{as_text(text["string"])}"' if "string" in text else f"/{as_text(text.get('regexSource'))}/"
        for text in texts
    ]
    stated = as_text(params.get("expectedNumber", params.get("expected")))
    return one_line(", ".join(expected) or stated, _LONGEST_VALUE)


def failure(call: Object) -> Fact:
    message = _message_of(call)
    return plain(call, "failed")._replace(
        wording=Wording("failed", message, f"The test failed: {message}"),
        subject=check(call).subject if _is_a_check(call) else one_line(as_text(call.get("title"))) or "the test",
        key=check(call).key if _is_a_check(call) else f"failed {template(message)}",
        outcome=Outcome(Ending.FAILED),
        problem=Problem(message),
    )


def _is_a_check(call: Object) -> bool:
    return call.get("method") == "expect" or _MATCHER.search(as_text(call.get("title"))) is not None


def _message_of(call: Object) -> str:
    """A timeout does not say what it waited for, and without a runner neither does a check."""
    message = as_text(call.get("message")) or "an error without a message"
    if message == "Expect failed":
        seen = [line for line in log_of(call) if line.startswith("unexpected value")]
        return one_line(" · ".join([f"{check(call).subject} failed", *seen[-1:]]))
    awaited = next((line for line in log_of(call) if line.startswith("waiting for")), "")
    if awaited and "imeout" in message and not _is_a_check(call):
        obstacles = [line for line in log_of(call) if _AN_OBSTACLE.search(line)]
        told = [line.partition(" ×")[0] for line in (awaited, *obstacles[-1:])]
        return one_line(f"{message.removesuffix('.')}, {': '.join(told)}")
    return message
