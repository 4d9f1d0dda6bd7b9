"""HAR files of a few entries, and the recorded ones."""

from pathlib import Path

from tests.support.samples import START
from trailview.formats.exchanges.writing import entry
from trailview.formats.har.demo import document

DATA = Path(__file__).parents[1] / "data"
LOGIN = DATA / "har" / "login.har"
TRACES = DATA / "playwright"
SITE = "https://shop.test"
# What the recorded app was sent, or gave out.
KAYAK_SECRETS = ("Otter-Ripple", "k9Xw2LmQ7vTz4RbN8cYd", "kh_T5rW8y", "Qm7Zx2Lp9", "PHNhbWxw", "lindqvist", "look=dark")


def at(milliseconds, call, *arguments):
    method, path = call.split()
    return entry(START + milliseconds, f"{method} {SITE}{path}", *arguments)


def har_of(*entries):
    return document(entries)


def messages_in(explained):
    return [failure["message"] for failure in explained["failures"]]


def noise_in(explained):
    return [each["reason"] for each in explained["noise"]]
