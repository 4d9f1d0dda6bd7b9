"""A small project with a real build's source map, and sessions that fail in it."""

import json
from pathlib import Path

from tests.support.samples import stream_of

MAPS = Path(__file__).parent.parent / "data" / "maps"
MAP = (MAPS / "esbuild.js.map").read_text("utf-8")
PAY = json.loads(MAP)["sourcesContent"][0]
BUILT = "https://shop.test/assets/index-Ab3dEf9h.js"
PROJECT = {"dist/index-Ab3dEf9h.js.map": MAP, "src/pay.js": PAY}


def crash(*frames):
    """By default, as Node.js gave it for that build."""
    frames = frames or (f"r ({BUILT}:1:37)", f"a ({BUILT}:1:80)")
    stack = "TypeError: no fee" + "".join(f"\n    at {frame}" for frame in frames)
    return stream_of((0, "err", {"msg": "TypeError: no fee", "stk": stack}))


def map_with(**changes):
    return json.dumps(json.loads(MAP) | changes)
