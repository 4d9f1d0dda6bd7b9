import base64

from trailview.model.privacy import Confidence, Kind
from trailview.privacy.pictures.embedded import embedded_picture
from trailview.privacy.report import Group


def group_of(value):
    return Group("IMAGE-1", Kind("screenshot", "IMAGE"), Confidence.MEDIUM, value=value, findings=())


def test_only_base64_of_an_image_is_a_picture():
    png = b"\x89PNG\r\n\x1a\n and so on"
    picture = embedded_picture(group_of(base64.b64encode(png).decode()))
    assert (picture.name, picture.read()) == ("IMAGE-1", png)
    assert embedded_picture(group_of("zoë@example.org")) is None
