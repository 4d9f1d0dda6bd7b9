"""A replay that the real recorder wrote, against the browser's own text."""

import json
from pathlib import Path

import pytest

from trailview.bundle.bundle import Bundle
from trailview.page.words import plain_text

DATA = Path(__file__).parent.parent / "data"
SESSION = DATA / "crumbtrail/react-crash"
BROWSER_TEXT = json.loads((DATA / "answers/react-crash-pages.json").read_text())


@pytest.mark.parametrize("t", BROWSER_TEXT)
def test_the_page_has_the_browsers_text_in_its_order(t):
    page = Bundle.open(SESSION).page_at(int(t))
    assert "".join(plain_text(page.root).split()) == "".join(BROWSER_TEXT[t].split())


def test_the_story_names_the_actions_and_the_blank_page():
    told = [step.text for step in Bundle.open(SESSION).story()]
    assert told[:2] == ["Opened /", 'Typed into "Email" (hidden)']
    assert 'Clicked "Sign in" → opened /invoices' in told
    crash = "TypeError: Cannot read properties of null (reading 'city')"
    assert f'Clicked "INV-1043" → opened /invoices/1043 → failed: {crash} → the page went blank' in told
