"""The names of a trace's members, and of the events that are made from them."""

from __future__ import annotations

from enum import StrEnum

NAME = "playwright"
KNOWN_VERSIONS = range(3, 11)

RUNNER_TRACE = "test.trace"
TRACE_SUFFIX = ".trace"
NETWORK_SUFFIX = ".network"
STACKS_SUFFIX = ".stacks"
RECORD_SUFFIXES = (TRACE_SUFFIX, NETWORK_SUFFIX, STACKS_SUFFIX)
RESOURCES = "resources/"
SOURCES = "src/"
OLD_SOURCES = "resources/src@"
FOLDERS = (RESOURCES, SOURCES, "screencast/", "attachments/")


class Kind(StrEnum):
    ACTION = "pw.action"
    INPUT = "pw.input"
    CHECK = "pw.expect"
    STEP = "pw.step"
    CALL = "pw.call"
    HOOK = "pw.hook"
    FAILURE = "pw.failure"
    PAGE = "pw.page"
    CONSOLE = "pw.console"
    PAGE_ERROR = "pw.pageerror"
    OUTPUT = "pw.output"
    NOTE = "pw.note"
    CONTEXT = "pw.context"
