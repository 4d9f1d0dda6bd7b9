"""Marks for the tests that need an optional extra, and a way to be without one."""

import os

import pytest

from trailview import optional

# CI sets this, so that a test of an extra fails there rather than being skipped.
ARE_REQUIRED = bool(os.environ.get("TRAILVIEW_TEST_EXTRAS"))


def marks_for(extra):
    """For a whole module, as its `pytestmark`."""
    skip = pytest.mark.skipif(not extra.is_installed and not ARE_REQUIRED, reason=f"needs the {extra.name} extra")
    return [pytest.mark.extras, skip]


def _needs(extra):
    extras, skip = marks_for(extra)
    return lambda test: extras(skip(test))


needs_media = _needs(optional.MEDIA)
needs_names = _needs(optional.NAMES)


def uninstall_extras(monkeypatch):
    monkeypatch.setattr(optional, "find_spec", lambda _module: None)
