"""The pictures that an audit finds inside text."""

from __future__ import annotations

from trailview.model.attachments import Picture
from trailview.privacy.decoding.media import Media, media_of
from trailview.privacy.decoding.packings import decoded_base64
from trailview.privacy.report import Group


def embedded_picture(group: Group) -> Picture | None:
    """The picture that a group's value holds as base64, if it holds one."""
    data = decoded_base64(group.value)
    if media_of(data) is not Media.IMAGE:
        return None
    return Picture(group.name, lambda: data)
