"""Secrets that a form, a sign-in or a test runner passes on, with their name at some distance."""

from __future__ import annotations

from trailview.model.privacy import PASSWORD, Confidence
from trailview.privacy.detectors.api import NO_DIGITS, TOKENS, Candidate, ShapeDetector
from trailview.privacy.detectors.checks import is_real, looks_random
from trailview.privacy.detectors.secrets import SECRET

_PASSWORD_WORD = r"(?i:passw(?:or)?d|passwort|passphrase|passcode|\bpwd\b)"
_PART_BEGINS = r"""["']?\r?\n(?:[\w-]+: [^\r\n]*\r?\n)*\r?\n([^\r\n]+)"""
_PASSWORD_PART = rf"""\bname=["']?[\w.\[\]-]*{_PASSWORD_WORD}[\w.\[\]-]*{_PART_BEGINS}"""
_SECRET_PART = rf"""\bname=["']?[\w.\[\]-]*(?i:secret|token|api_?key)\]?{_PART_BEGINS}"""
_TYPING = r"(?:fill|type|pressSequentially|sendKeys|send_keys|setValue)"
_TYPED_AFTER_ITS_LOCATOR = (
    rf"""{_PASSWORD_WORD}[^\n]{{0,120}}?(?:\n[^\n]{{0,200}}?){{0,2}}?\b{_TYPING}\(["']([^"'\n]+)["']\)"""
)
_TYPED_WITH_ITS_LOCATOR = rf"""\b{_TYPING}\([^\n,]{{0,80}}{_PASSWORD_WORD}[^\n,]{{0,40}}, ?["']([^"'\n]+)["']"""
_TOLD_AS_FILLED = rf"""\b(?:Fill|Type) "([^"\n]+)" [^\n]{{0,60}}{_PASSWORD_WORD}"""
_CODE = r"([\w.~/%+-]{12,})"
_OAUTH_CODES = (
    rf"(?i:callback|oauth|signin|/auth|/cb\b|state=|grant_type=authorization_code)[^\s\"]*[?&#]code={_CODE}",
    rf"\bcode={_CODE}&(?:[^\s\"]*&)?(?:state|session_state|redirect_uri|grant_type)=",
)
_OTHER_FIELDS = ("email", "username", "search", "locator(", "getBy", ".get(")


def _check_value(value: Candidate) -> Confidence | None:
    is_a_locator = value.value.startswith(("#", "input[", "[name"))
    return Confidence.MEDIUM if is_real(value.value) and not is_a_locator else None


def _check_typed(value: Candidate) -> Confidence | None:
    """A later line can be about the next field."""
    this_line = value.before.rpartition("\n")[2]
    is_another_field = "pass" not in this_line.lower() and any(word in this_line for word in _OTHER_FIELDS)
    return None if is_another_field else _check_value(value)


def _check_code(code: Candidate) -> Confidence | None:
    return Confidence.MEDIUM if is_real(code.value) and looks_random(code.value) else None


DETECTORS = (
    ShapeDetector(PASSWORD, _PASSWORD_PART, _check_value, reads_digits=NO_DIGITS),
    ShapeDetector(SECRET, _SECRET_PART, _check_value, reads_digits=NO_DIGITS),
    ShapeDetector(PASSWORD, _TYPED_AFTER_ITS_LOCATOR, _check_typed, reads_digits=NO_DIGITS),
    ShapeDetector(PASSWORD, _TYPED_WITH_ITS_LOCATOR, _check_value, reads_digits=NO_DIGITS),
    ShapeDetector(PASSWORD, _TOLD_AS_FILLED, _check_value, reads_digits=NO_DIGITS),
    *(ShapeDetector(SECRET, pattern, _check_code, reads_digits=TOKENS) for pattern in _OAUTH_CODES),
)
