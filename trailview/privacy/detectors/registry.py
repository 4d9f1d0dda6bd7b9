"""The detectors in use. A new family is a module with a `DETECTORS` tuple, and a line here."""

from __future__ import annotations

from importlib import import_module

from trailview.privacy.detectors.api import Detector

# Where two detectors claim one name, the earlier has it.
FAMILIES = (
    "trailview.privacy.detectors.providers",
    "trailview.privacy.detectors.private_keys",
    "trailview.privacy.detectors.urls",
    "trailview.privacy.detectors.passwords",
    "trailview.privacy.detectors.authorization",
    "trailview.privacy.detectors.cookies",
    "trailview.privacy.detectors.saml",
    "trailview.privacy.detectors.secrets",
    "trailview.privacy.detectors.forms",
    "trailview.privacy.detectors.emails",
    "trailview.privacy.detectors.phones",
    "trailview.privacy.detectors.cards",
    "trailview.privacy.detectors.national_ids",
    "trailview.privacy.detectors.bank_accounts",
    "trailview.privacy.detectors.birth_dates",
    "trailview.privacy.detectors.people",
    "trailview.privacy.detectors.user_names",
    "trailview.privacy.detectors.ip_addresses",
    "trailview.privacy.detectors.devices",
    "trailview.privacy.detectors.streets",
    "trailview.privacy.detectors.prose",
)


def registered() -> tuple[Detector, ...]:
    detectors: list[Detector] = []
    for family in FAMILIES:
        detectors.extend(import_module(family).DETECTORS)
    return tuple(detectors)
