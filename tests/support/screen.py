"""Drives the explorer by keys, without a terminal, and reads what its screen says."""

import asyncio
import functools
from contextlib import asynccontextmanager

from trailview.bundle.bundle import Bundle
from trailview.files.limits import Limits
from trailview.formats.locate import locate
from trailview.formats.walking import Found
from trailview.tui.app import Settings, Trailview


class User:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def text(self):
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    @property
    def selected(self):
        return self.app.screen.pane.selected.text

    async def rest(self):
        """Until no job is at work, twice in a row."""
        quiet = 0
        async with asyncio.timeout(60):
            while quiet < 2:
                await self.pilot.pause(0.01)
                assert self.app.crash is None, repr(self.app.crash)
                quiet = 0 if any(screen.jobs.names - {"follow"} for screen in self.app.screen_stack) else quiet + 1

    async def press(self, *keys):
        for key in keys:
            await self.pilot.press(key)
            await self.rest()

    async def type(self, text):
        await self.pilot.press(*text)
        await self.rest()

    async def answer(self, key, text):
        await self.press(key, "ctrl+e", "ctrl+u")
        await self.type(str(text))
        await self.press("enter")

    async def sees(self, text):
        for _ in range(600):
            if text in self.text:
                return
            await self.pilot.pause(0.05)
        raise AssertionError(f"{text!r} is not on the screen:\n{self.text}")


@asynccontextmanager
async def exploring(path, size=(120, 40), **settings):
    place = locate(path, Limits())
    app = Trailview(Bundle(place.open()) if isinstance(place, Found) else place, Settings(**settings))
    async with app.run_test(size=size) as pilot:
        user = User(pilot)
        await user.rest()
        yield user
    if app.crash:
        raise app.crash


def on_screen(test):
    @functools.wraps(test)
    def run(*arguments, **fixtures):
        asyncio.run(test(*arguments, **fixtures))

    return run
