"""Drives the explorer by keys, without a terminal, and reads what its screen says."""

import asyncio
import functools
import threading
from contextlib import asynccontextmanager

from textual import events
from textual.keys import _character_to_key

from trailview.bundle.bundle import Bundle
from trailview.files.limits import Limits
from trailview.formats.locate import Found, locate
from trailview.tui.app import Settings, Trailview
from trailview.tui.explorer.loader import FOLLOW_JOB

_PATIENCE_SECONDS = 60


def _key_event(key):
    if key in (" ", "space"):
        return events.Key("space", " ")
    if len(key) == 1:
        return events.Key(_character_to_key(key), key)
    return events.Key(key, None)


class User:
    def __init__(self, pilot):
        self.pilot = pilot
        self.app = pilot.app

    @property
    def text(self):
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    @property
    def selected(self):
        return self.app.screen.active_pane.selected.text

    @property
    def message(self):
        """The footer's words, over however many rows they are wrapped."""
        rows = self.text.split("\n")[-self.app.screen.footer.size.height :]
        return " ".join(" ".join(rows).split())

    @property
    def state(self):
        """That of the explorer, also while another screen is in front."""
        (state,) = [screen.state for screen in self.app.screen_stack if hasattr(screen, "state")]
        return state

    async def until(self, condition):
        deadline = asyncio.get_running_loop().time() + _PATIENCE_SECONDS
        while not condition():
            assert self.app.crash is None, repr(self.app.crash)
            assert asyncio.get_running_loop().time() < deadline, f"waited in vain on:\n{self.text}"
            await self.pilot.pause(0.005)

    async def sees(self, text):
        await self.until(lambda: text in self.text)

    def _is_at_rest(self):
        all_jobs = [screen.jobs for screen in self.app.screen_stack]
        is_working = any(jobs.holding_keys or jobs.names - {FOLLOW_JOB} for jobs in all_jobs)
        is_reading = any(screen.state.is_reading for screen in self.app.screen_stack if hasattr(screen, "state"))
        return not (self.app.turns or is_working or is_reading)

    async def rest(self):
        """Until every key has acted, no job is at work, and the screen is drawn."""
        for _ in range(2):
            await self.pilot.pause(0.005)
            await self.until(self._is_at_rest)
        assert self.app.crash is None, repr(self.app.crash)

    async def send(self, *keys):
        """All at once, as a slow link does, and without waiting for their work."""
        for key in keys:
            self.app.post_message(_key_event(key))
        await self.pilot.pause(0.005)

    async def press(self, *keys):
        for key in keys:
            await self.send(key)
            await self.rest()

    async def type(self, text):
        await self.send(*text)
        await self.rest()

    async def answer(self, key, text):
        await self.send(*answering(key, text))
        await self.rest()


def answering(key, text):
    """The keys that open a prompt, and give `text` in place of what it suggests."""
    return [key, "ctrl+e", "ctrl+u", *str(text), "enter"]


@asynccontextmanager
async def exploring(path, size=(120, 40), *, waits=True, **settings):
    place = locate(path, Limits())
    chosen = Settings(**settings)
    subject = Bundle(place.open(lenient=chosen.lenient), chosen.config) if isinstance(place, Found) else place
    app = Trailview(subject, chosen)
    async with app.run_test(size=size) as pilot:
        user = User(pilot)
        if waits:
            await user.rest()
        yield user
    if app.crash:
        raise app.crash


def hold_back(monkeypatch, owner, name):
    """Makes a method wait until the returned gate is set. Like the bundle's own waits, it reports progress."""
    gate = threading.Event()
    method = getattr(owner, name)

    def held(*arguments, **named):
        progress = named.get("progress") or arguments[-1]
        while not gate.wait(0.01):
            progress(0)
        return method(*arguments, **named)

    monkeypatch.setattr(owner, name, held)
    return gate


def on_screen(test):
    @functools.wraps(test)
    def run(*arguments, **fixtures):
        asyncio.run(test(*arguments, **fixtures))

    return run
