"""The `[privacy]` table of a trailview.toml."""

import pytest

from trailview.bundle.config import load_config
from trailview.errors import TrailviewError
from trailview.model.privacy import PrivacyHints
from trailview.privacy.matching.known import KnownValues
from trailview.privacy.rules import Rules
from trailview.privacy.scanner import Scanner


def found(tmp_path, settings, text):
    file = tmp_path / "trailview.toml"
    file.write_text(settings, encoding="utf-8")
    scanner = Scanner(PrivacyHints(), Rules().under(load_config(file).privacy), KnownValues([]))
    return [(hit.kind.label, hit.value) for hit in scanner.scan(text)]


def test_a_star_allows_whole_values_only(tmp_path):
    hits = found(tmp_path, 'privacy.allow = ["*@acme.example"]', "ops@ACME.example ops@acme.example.org")
    assert hits == [("EMAIL", "ops@acme.example.org")]


@pytest.mark.parametrize(
    ("pattern", "text", "value"),
    [
        (r"(CUST|K)-\d{6}", "é CUST-123456", "CUST-123456"),
        (r"Ж\d+", "a Ж12", "Ж12"),
        (r"[A-Z]+-\d", "[AB-1] C-2", "C-2"),
    ],
)
def test_a_pattern_is_a_kind_of_its_own(tmp_path, pattern, text, value):
    assert found(tmp_path, f"privacy.patterns.customer_no = '{pattern}'", text) == [("CUSTOMER-NO", value)]


@pytest.mark.parametrize(
    "setting", ["patterns.a = '(?=x)'", "patterns.a = 'x*'", "allow = 1", "alow = []", "strict = 1"]
)
def test_a_bad_setting_is_refused_by_name(tmp_path, setting):
    with pytest.raises(TrailviewError, match=f"`privacy.{setting.split()[0]}`"):
        found(tmp_path, f"[privacy]\n{setting}", "")
