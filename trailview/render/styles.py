"""The meanings that text can be shown with. The command line and the explorer each give them colours."""

from __future__ import annotations

from enum import StrEnum


class Style(StrEnum):
    PLAIN = ""
    DIM = "dim"
    BOLD = "bold"
    TITLE = "title"
    ACCENT = "accent"
    BORDER = "border"
    HOTKEY = "hotkey"
    MATCH = "match"
    MARK = "mark"

    OK = "ok"
    WARN = "warn"
    ERROR = "error"
    ALARM = "alarm"  # An error that is the point of its line.

    ACTION = "action"
    NETWORK = "net"
    DATABASE = "db"
    ADDED = "added"
    REMOVED = "removed"

    LINK = "link"
    CLICKED = "clicked"
    APPEARED = "appeared"

    JSON = "json"  # Stands for the four below, which the lexer hands out when the line is drawn.
    KEY = "key"
    STRING = "string"
    NUMBER = "number"
    CONSTANT = "constant"
