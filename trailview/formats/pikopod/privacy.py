"""What only a reader of pikopod knows about privacy: that its tokens look real, and are not."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from trailview.formats.pikopod.incident import Incident
from trailview.formats.pikopod.marks import TOKEN_SHAPE, tokens_of
from trailview.formats.pikopod.structure import LAYOUT
from trailview.model.attachments import Fields
from trailview.model.privacy import PrivacyHints
from trailview.text.jsonio import as_dicts

_KEPT_KEYS = frozenset(
    ("schema_version", "fingerprint", "ts", "first_seen", "last_seen", "exported_at", "expires_at", "p", "s", "m")
)


def hints(incidents: Sequence[Incident]) -> PrivacyHints:
    tokens = {token for incident in incidents for token in tokens_of(incident)}

    def is_token(value: str) -> bool:
        return value in tokens or TOKEN_SHAPE.fullmatch(value) is not None

    return PrivacyHints(_KEPT_KEYS, frozenset({"path"}), is_token, layout=LAYOUT)


def redaction_tally(incidents: Sequence[Incident]) -> Fields:
    total = sum(incident.recording.get("redactions", 0) for incident in incidents)
    tally: Counter[str] = Counter()
    for incident in incidents:
        for entry in as_dicts(incident.recording.get("redacted")):
            tally[f"{entry.get('m', '').lower()}: {entry.get('s')}{entry.get('p', '')}"] += 1
    return (("replaced in all", str(total)), *((what, str(count)) for what, count in tally.most_common()))
