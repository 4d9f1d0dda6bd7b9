"""What a scrubbed copy says of how it was made. It holds no value, and nothing from which one could be guessed."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable
from pathlib import Path

from trailview import __version__
from trailview.model.json import Json
from trailview.model.privacy import RECEIPT_VERSION
from trailview.privacy.report import PICTURE_CAVEAT, Kept, Replacement, Scrubbed, Unchecked
from trailview.privacy.rules import Rules


def receipt_of(scrubbed: Scrubbed, rules: Rules, mask: Callable[[str], str], *, keep_media: bool) -> dict[str, Json]:
    return {
        "version": RECEIPT_VERSION,
        "trailview": __version__,
        "rules": {
            "strict": rules.is_strict,
            "minConfidence": rules.min_confidence.word,
            "keepMedia": keep_media,
            "ocr": rules.reads_pictures,
            "namesModel": _model_name(rules) if rules.finds_names else None,
            "alsoCount": len(rules.also),
            "allowCount": len(rules.allow) + len(rules.allow_patterns),
            "patterns": [mask(name) for name, _pattern in rules.patterns],
            "drop": [mask(field) for field in rules.drop],
            "keep": [mask(field) for field in rules.keep],
        },
        "replaced": _by_kind(scrubbed.replaced),
        "kept": [_kept_json(kept) for kept in scrubbed.kept],
        "omitted": _files(scrubbed.omitted),
        "unchecked": _files(scrubbed.kept_unchecked),
        "pictures": [{"file": picture.name, "painted": picture.painted} for picture in scrubbed.pictures],
        "caveats": [PICTURE_CAVEAT] if _holds_read_pictures(scrubbed, rules) else [],
    }


def _model_name(rules: Rules) -> str:
    """Of a folder only the last name, since its path may hold the user's."""
    path = Path(rules.names_model)
    return path.name if path.is_absolute() else rules.names_model


def _holds_read_pictures(scrubbed: Scrubbed, rules: Rules) -> bool:
    return bool(scrubbed.pictures) or (rules.reads_pictures and bool(scrubbed.kept_unchecked))


def _kept_json(kept: Kept) -> dict[str, Json]:
    return {"kind": kept.kind, "count": kept.times, "distinct": kept.values, "reason": kept.why.value}


def _by_kind(replacements: Iterable[Replacement]) -> list[Json]:
    values: Counter[str] = Counter()
    times: Counter[str] = Counter()
    for replacement in replacements:
        values[replacement.kind.name] += 1
        times[replacement.kind.name] += replacement.times
    return [{"kind": kind, "count": times[kind], "distinct": count} for kind, count in values.items()]


def _files(entries: Iterable[Unchecked]) -> list[Json]:
    return [{"file": entry.file, "reason": entry.reason} for entry in entries]
