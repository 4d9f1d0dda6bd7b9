"""The pikopod commands that go with an incident, and the incident as a file that they load. None is ever run."""

from __future__ import annotations

import os
import re
import shlex
from pathlib import Path

from trailview.formats.pikopod.incident import Incident
from trailview.model.attachments import Offer
from trailview.text import jsonio

_REPRODUCIBLE = ("upstream_error", "upstream_unreachable", "rate_limited", "client_error")
_LARGEST_FILE = 8 << 20  # That pikopod loads.
_LONGEST_STEM = 40


def offers_for(incident: Incident, loadable: Path | None) -> list[Offer]:
    """`loadable` is the bundle's own file, where pikopod takes that as it is."""
    stem = re.sub("[^A-Za-z0-9_]", "", incident.fingerprint)[:_LONGEST_STEM]
    file_name = f"incident-{stem}.json"
    # With `./`, since pikopod takes an argument that begins with `fp_` for a fingerprint.
    argument = _quoted(os.path.join(os.curdir, loadable or file_name))
    proviso = "" if loadable else " (save the incident first)"
    warning = "" if incident.event.get("kind") in _REPRODUCIBLE else " (pikopod cannot replay this kind)"
    return [
        Offer.command(f"to reproduce it{warning}{proviso}", f"pikopod reproduce {argument}"),
        Offer.command(f"to draft a fix{proviso}", f"pikopod fix {argument}"),
        Offer.command(f"to import it{proviso}", f"pikopod agent incidents import {argument}"),
        Offer("this incident as a file for pikopod", _document(incident), file_name),
    ]


def _document(incident: Incident) -> str:
    indented = jsonio.dumps(incident.stored, indent=True)
    if len(indented.encode()) > _LARGEST_FILE:
        return jsonio.dumps(incident.stored) + "\n"
    return indented + "\n"


def _quoted(path: str) -> str:
    if os.name != "nt":
        return shlex.quote(path)
    doubled = re.sub("['‘’‚‛]", r"\g<0>\g<0>", path)  # PowerShell takes all of these for quotes.
    return f"'{doubled}'"
