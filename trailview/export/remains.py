"""The JSON of `remains`."""

from __future__ import annotations

from trailview.export.replies import JsonObject
from trailview.privacy.remains import RemainingField, Remains


def remains_json(remains: Remains) -> JsonObject:
    return {"fields": [_field_json(field) for field in remains.fields], "unread": list(remains.unread)}


def _field_json(field: RemainingField) -> JsonObject:
    values = [{"text": value.text, "count": value.count, "variants": len(value.literals)} for value in field.values]
    return {"field": field.field, "canDrop": field.can_drop, "values": values}
