import pytest

from tests.support.samples import recorder


@pytest.fixture
def requests(folder):
    session = recorder()
    session.emit("nav", {"to": "https://notes.test/app/list"})
    session.request("POST", "/api/notes?for=ada%40example.org", 201, body={"text": "née \ud83d"}, answer={"id": 7})
    session.request("GET", "relative path", 404)
    session.emit("net.req", {"id": 8, "method": "GET", "url": "//cdn.test/font"}, 5)
    session.emit("net.err", {"id": 8, "msg": "Failed to fetch"}, 5)
    session.emit("net.req", {"id": 9, "method": "GET", "url": "/never"}, 5)
    return folder(session.files())
