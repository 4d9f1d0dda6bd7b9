"""A visit to a page, composed event by event: a replay, and the masked stream that goes with it."""

import json

from tests.support.replays import replay_of, session_with
from tests.support.samples import START


class Visit:
    """Times are milliseconds from the start."""

    def __init__(self, body='<button id="go">Go</button><div id="out"></div>', css=""):
        self.page = replay_of(body, css)
        self.events = []
        self._requests = 0

    def emit(self, at, kind, **payload):
        self.events.append((at, kind, payload))

    def click(self, at, id_="go", tag="BUTTON", **more):
        self.page.click(START + at + 20, id_)
        self.emit(at, "clk", el={"tag": tag, "path": f"[id={id_}]", "txt": "****"}, **({"pos": [5, 5]} | more))

    def type(self, at, name="code", value="x"):
        self.emit(at, "inp", el={"tag": "INPUT", "name": name, "path": f"[name={name}]"}, val=value, ev="input")

    def open(self, at, path, how="push"):
        self.emit(at, "nav", to=f"https://notes.test{path}", tr=how)

    def show(self, at, html, id_="out"):
        self.page.replace_children(START + at, id_, html)

    def ask(self, at, target, body=None, **more):
        """A request that is never answered. Returns its id."""
        self._requests += 1
        method, url = target.split()
        sent = {} if body is None else {"body": json.dumps(body)}
        self.emit(at, "net.req", id=self._requests, method=method, url=url, **sent, **more)
        return self._requests

    def request(self, at, target, status=200, *, takes=50, body=None, answer=None, **more):
        id_ = self.ask(at, target, body, **more)
        self.emit(at + takes, "net.res", id=id_, st=status, dur=takes, body=json.dumps(answer or {}))

    def blocked(self, at, target, takes=50, **error):
        id_ = self.ask(at, target)
        self.emit(at + takes, "net.err", id=id_, **({"msg": "Failed to fetch", "name": "TypeError"} | error))

    def throw(self, at, message, *urls):
        frames = [f"    at work ({url}:3:9)" for url in urls or ["https://notes.test/notes.js"]]
        self.emit(at, "err", msg=message, stk="\n".join([message, *frames]))

    def log_error(self, at, *arguments, url="https://notes.test/log.js"):
        self.emit(at, "con", lv="err", args=list(map(json.dumps, arguments)), stk=f"Error\n    at log ({url}:1:5)")

    def lasts_until(self, at):
        self.emit(at, "hb")

    def files(self):
        return session_with(self.page, *self.events)
