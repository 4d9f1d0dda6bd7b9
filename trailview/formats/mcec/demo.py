"""An invented run: a label printer's desktop app fails to print, and only a screenshot says why."""

from __future__ import annotations

import base64
import io
from datetime import datetime, timedelta, timezone

from PIL import Image, ImageDraw, ImageFont

from trailview.formats.mcec.names import ENVIRONMENT, REPORT, SESSION, TRANSCRIPT
from trailview.model.json import Json
from trailview.text import jsonio

_ID = "9c41d07be2a5"
_START = datetime(2026, 3, 14, 10, 35, tzinfo=timezone(timedelta(hours=1)))


class Runner:
    """Logs steps and calls as MCEC's PowerShell module does."""

    def __init__(self) -> None:
        self._now = _START
        self._steps: list[Json] = []
        self._lines: list[Json] = []
        self._images: dict[str, bytes] = {}

    def _stamp(self, after: int) -> str:
        """PowerShell writes seven digits of a second."""
        self._now += timedelta(milliseconds=after)
        return self._now.isoformat(timespec="microseconds").replace("+", "0+")

    def step(self, name: str, status: str, detail: str = "") -> None:
        self._steps.append({"name": name, "status": status, "detail": detail, "at": self._stamp(15)})

    def call(self, tool: str, arguments: Json, result: Json = None, *, error: Json = None, took: int = 120) -> None:
        id_ = len(self._lines) // 2 + 1
        envelope = {"ok": True, "result": result or {}} if error is None else {"ok": False, "error": error}
        answer = {"content": [{"type": "text", "text": jsonio.dumps(envelope)}], "isError": error is not None}
        self._log("request", 30, {"id": id_, "method": "tools/call", "params": {"name": tool, "arguments": arguments}})
        self._log("response", took, {"id": id_, "result": answer})

    def _log(self, direction: str, after: int, message: dict[str, Json]) -> None:
        self._lines.append(
            {
                "ts": self._stamp(after),
                "sessionId": _ID,
                "direction": direction,
                "method": "tools/call",
                "payload": {"jsonrpc": "2.0", **message},
            }
        )

    def capture(self, name: str, image: bytes) -> None:
        self._images[name] = image
        self.call(
            "capture",
            {"handle": 40112, "file": f"D:\\runs\\20260314-103500-{_ID}\\{name}"},
            {"encoding": "png", "base64": base64.b64encode(image).decode()},
        )

    def files(self, *, passed: bool) -> dict[str, bytes]:
        environment = {
            "sessionId": _ID,
            "timestamp": self._stamp(5),
            "os": "Microsoft Windows NT 10.0.26100.0",
            "mcecVersion": "3.0.26",
            "display": "1920x1080",
            "dpi": "96",
        }
        files = {
            TRANSCRIPT: "".join(f"{jsonio.dumps(entry)}\r\n" for entry in self._lines).encode(),
            ENVIRONMENT: jsonio.dumps(environment, indent=True).encode(),
            REPORT: f"# labelsmith-print; {'PASS' if passed else 'FAIL'}\r\n".encode(),
            **self._images,
        }
        session = {
            "sessionId": _ID,
            "scenario": "labelsmith-print",
            "issue": 0,
            "startedAt": f"{_START:%Y%m%d-%H%M%S}",
            "passed": passed,
            "lastObservation": "the order is open",
            "steps": self._steps,
            "toolCallLogTruncated": False,
            "artifacts": sorted(files),
        }
        return files | {SESSION: jsonio.dumps(session, indent=True).encode()}


def _screenshot(message: str = "") -> bytes:
    image = Image.new("RGB", (228, 136), "#f0f0f0")
    draw = ImageDraw.Draw(image)
    font = ImageFont.load_default_imagefont()
    draw.rectangle((0, 0, 228, 15), "#005fb8")
    draw.text((6, 2), "Labelsmith", "white", font)
    draw.text((8, 22), "Order 5521", "black", font)
    if message:
        draw.rectangle((52, 42, 176, 102), "white", "#505050")
        draw.ellipse((59, 52, 73, 66), "#d22828")
        draw.text((80, 48), message, "black", font)
        draw.rectangle((134, 83, 168, 97), "#e1e1e1", "#505050")
        draw.text((145, 85), "OK", "black", font)
    file = io.BytesIO()
    image.save(file, "PNG")
    return file.getvalue()


def generate(*, passing: bool = False) -> dict[str, bytes]:
    run = Runner()
    run.step("launch", "run", "starting Labelsmith")
    run.call(
        "query",
        {"window": "Labelsmith"},
        error={"code": "no-window", "category": "no-target", "detail": "No window matched."},
    )
    run.call("query", {"window": "Labelsmith"}, {"window": {"handle": 40112, "title": "Labelsmith"}}, took=900)
    run.step("launch", "pass", "the main window is up")
    run.call("send_command", {"command": "chars:Ingrid Halvorsen"}, {"output": "ok"})
    run.capture("screenshot.png", _screenshot())
    run.step("address", "pass", "the order is open")
    run.step("print", "run", "File > Print label")
    run.call("invoke", {"handle": 40112, "by": "name", "value": "Print label", "action": "invoke"}, {"invoked": True})
    waiting = {"handle": 40112, "by": "name", "value": "Label sent", "timeout": 4000}
    if passing:
        run.call("wait-for", waiting, {"found": True}, took=700)
        run.step("print", "pass", "the label was sent")
    else:
        run.call(
            "wait-for",
            waiting,
            error={"code": "wait-condition-timeout", "category": "timeout", "detail": "The element did not appear."},
            took=4010,
        )
        run.step("print", "fail", "'Label sent' did not appear within 4000 ms")
        run.capture("failure-capture.png", _screenshot("Tray 2 has no\nlabel stock."))
    return run.files(passed=passing)
