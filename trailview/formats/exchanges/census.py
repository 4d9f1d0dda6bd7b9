"""What all of a recording's entries together tell the audit. Any one of them can bear on an earlier one."""

from __future__ import annotations

import html
import ipaddress
import re
from collections.abc import Iterator
from urllib.parse import parse_qsl

from trailview.formats.exchanges import entries
from trailview.formats.exchanges.bodies import decoded_body
from trailview.formats.exchanges.entries import Object
from trailview.formats.exchanges.members import Members, holders_in
from trailview.formats.exchanges.senses import is_public_code
from trailview.formats.secret_fields import names_a_secret
from trailview.model.facts import Resource
from trailview.text import jsonio
from trailview.text.jsonio import as_dict, as_text
from trailview.text.matching import origin_of, site_of

_PASSWORD_INPUT = re.compile(
    r"""(?i)<input\b(?=[^<>]{0,1000}\btype=["']?password)[^<>]{0,1000}?\sname=["']?([^"'\s>]+)"""
)
_HOST_AND_PORT = re.compile(r"\[(.*)\](?::\d+)?|([\d.]+):\d+")
_LONGEST_FORM = 100_000
_LONGEST_PASSWORD = 200


class Census:
    def __init__(self, members: Members) -> None:
        self._members = members
        self._servers: set[str] = set()
        self._site_names: set[str] = set()
        self._password_fields: set[str] = set()
        self._posted: set[tuple[str, str]] = set()
        self.public_code: set[str] = set()  # Among the files of bodies.

    def take(self, entry: Object) -> None:
        entry = self._members.with_bodies(entry)
        sent, answered = holders_in(entry)
        origin = origin_of(entries.url_of(entry))
        host = origin.rpartition("/")[2].rpartition("@")[2]
        self._servers.update(filter(_is_an_ip_address, map(_bare, (host, as_text(entry.get("serverIPAddress"))))))
        self._site_names.add(site_of(origin).partition(".")[0])
        self._posted.update(pair for pair in _fields_in(as_dict(sent)) if len(pair[1]) <= _LONGEST_PASSWORD)
        if entries.resource_of(entry) is Resource.DOCUMENT:
            self._password_fields.update(map(html.unescape, _PASSWORD_INPUT.findall(decoded_body(answered).text)))
        if (body := self._members.named_by(answered)) and is_public_code(entry):
            self.public_code.add(body)

    def passwords(self) -> set[str]:
        """What was sent from a page's password field, whatever that is called."""
        return {value for name, value in self._posted if name in self._password_fields}

    def harmless_values(self) -> set[str]:
        """A server's address is the site's, and a site's own name is no person's, unless it is someone's password."""
        names = {spelling for name in self._site_names if name.isalpha() for spelling in (name, name.title())}
        secrets = {value for name, value in self._posted if names_a_secret(name)} | self.passwords()
        return self._servers | (names - secrets)


def _fields_in(sent: Object) -> Iterator[tuple[str, str]]:
    yield from ((name, as_text(value)) for name, value in entries.pairs_in(sent.get("params")))
    text = decoded_body(sent).text[:_LONGEST_FORM]
    body = jsonio.opened(text)
    if isinstance(body, dict):
        fields = jsonio.flattened(body).items()
        yield from ((name.rpartition(".")[2], value) for name, value in fields if isinstance(value, str))
    elif "urlencoded" in as_text(sent.get("mimeType")):
        yield from parse_qsl(text)


def _bare(host: str) -> str:
    with_a_port = _HOST_AND_PORT.fullmatch(host)
    return host if with_a_port is None else with_a_port[1] or with_a_port[2] or ""


def _is_an_ip_address(text: str) -> bool:
    try:
        ipaddress.ip_address(text)
    except ValueError:
        return False
    return True
