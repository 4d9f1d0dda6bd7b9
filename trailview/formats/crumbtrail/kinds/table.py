"""The one table of a session's kinds of event: whether each has failed, how it is told, and who counts it."""

from __future__ import annotations

from trailview.formats.crumbtrail.kinds import (
    actions,
    backend,
    channels,
    database,
    errors,
    network,
    notes,
    surroundings,
    telemetry,
)
from trailview.formats.crumbtrail.kinds.entry import Entry, Kind, Overlooked, Reading, line
from trailview.formats.crumbtrail.kinds.surroundings import codes_of, values_of
from trailview.formats.crumbtrail.wording import pairs
from trailview.model.events import Level, Role, Trait
from trailview.model.facts import Fact, Wording
from trailview.model.overview import MarkerKind
from trailview.text.words import one_line

_BACKGROUND = Reading(Role.BACKGROUND, Level.DEBUG)
_MOVING = _BACKGROUND._replace(trait=Trait.MOVES_THE_VIEW)
_OTHER = Reading(Role.OTHER)
_WARNING = Reading(Role.OTHER, Level.WARN)
_NOTE = Reading(Role.NOTE)
_LONGEST_LABEL = 40


def _as_stored(entry: Entry) -> Fact:
    return Fact(Wording(one_line(entry.shape.kind, _LONGEST_LABEL), pairs(entry.d)))


UNKNOWN = Kind(_OTHER, _as_stored)  # The set is open: an app can add any.

KINDS: dict[str, Kind] = {
    # The user
    "clk": Kind(actions.read_click, actions.click),
    "inp": Kind(actions.read_input, actions.input_),
    "nav": Kind(actions.read_navigation, actions.navigation, MarkerKind.NAVIGATION),
    "navigation": Kind(Reading(Role.NAVIGATION), actions.navigation, MarkerKind.NAVIGATION),
    "touch": Kind(actions.read_touch, actions.touch),
    "nav-intent": Kind(Reading(Role.ACTION), actions.back_button),
    "bug.flag": Kind(notes.read_flag, notes.flag),
    "app-lifecycle": Kind(_NOTE, notes.lifecycle),
    "net-status": Kind(_NOTE, notes.connection),
    "capture_gap": Kind(Reading(Role.GAP, Level.WARN), notes.gap),
    "capture.gap": Kind(Reading(Role.GAP, Level.WARN), notes.gap),
    # The network
    "net.req": Kind(Reading(Role.REQUEST), network.request),
    "net.res": Kind(network.read_response, network.response, MarkerKind.REQUEST),
    "net.err": Kind(network.read_network_error, network.network_error, MarkerKind.REQUEST),
    "net": Kind(network.read_exchange, network.exchange, MarkerKind.REQUEST, Overlooked.MAY_HAVE_FAILED),
    "net.ws": Kind(channels.read_socket, channels.socket("WebSocket")),
    "net.sse": Kind(channels.read_socket, channels.socket("SSE")),
    "worker.msg": Kind(channels.read_worker, channels.worker),
    # Errors in the app
    "err": Kind(errors.PAGE_ERROR, errors.page_error, MarkerKind.ERROR),
    "rej": Kind(errors.read_rejection, errors.rejection, MarkerKind.ERROR),
    "native-crash": Kind(errors.PAGE_ERROR, errors.native_crash, MarkerKind.ERROR, Overlooked.ALWAYS_A_CRASH),
    "con": Kind(errors.read_console, errors.console, MarkerKind.CONSOLE),
    "csp": Kind(_WARNING, line("csp", surroundings.policy_violation)),
    # The backend
    "backend.req.start": Kind(Reading(Role.SERVER, trait=Trait.BEGINS_SERVING), backend.request_start),
    "backend.req.end": Kind(backend.read_request_end, backend.request_end),
    "backend.req.error": Kind(backend.read_request_error, backend.exception, overlooked=Overlooked.MAY_HAVE_FAILED),
    "backend.uncaught": Kind(backend.read_uncaught, backend.exception, MarkerKind.ERROR, Overlooked.MAY_HAVE_FAILED),
    "backend.warning": Kind(_WARNING, line("warn", backend.warning_text)),
    "backend.http": Kind(backend.read_outgoing_call, backend.outgoing_call),
    "backend.job.start": Kind(Reading(Role.SERVER, trait=Trait.JOB_STEP), backend.job_start),
    "backend.job.end": Kind(backend.read_job_end, backend.job_end, overlooked=Overlooked.MAY_HAVE_FAILED),
    "backend.job.error": Kind(
        backend.EXCEPTION._replace(trait=Trait.JOB_STEP), backend.job_error, overlooked=Overlooked.MAY_HAVE_FAILED
    ),
    "backend.otel.span": Kind(telemetry.read_span, telemetry.span),
    "backend.otel.log": Kind(telemetry.read_log, telemetry.log),
    "db.diff": Kind(Reading(Role.WRITE), database.row_write),
    "db.diff.bulk": Kind(Reading(Role.WRITE), database.bulk_write),
    "db.error": Kind(backend.EXCEPTION, database.error),
    "db.statement": Kind(_OTHER, database.statement),
    "db.read": Kind(_OTHER, database.row_read),
    "db.read.bulk": Kind(_OTHER, line("db", database.bulk_read_text)),
    "backend.db.query": Kind(_OTHER, database.statement),
    "backend.log": Kind(backend.read_log, errors.console),
    # The surroundings
    "env": Kind(Reading(Role.ENVIRONMENT), surroundings.environment),
    "ui.num": Kind(Reading(Role.NUMBERS), surroundings.shown_numbers),
    "mark": Kind(_OTHER, line("mark", values_of("label"))),
    "cookie": Kind(_OTHER, line("cookie", values_of("op", "name", "val"))),
    "clip": Kind(_OTHER, line("clip", values_of("op", "txt"))),
    "tx": Kind(_OTHER, line("speech", values_of("text", "txt"))),
    "view-snapshot": Kind(_OTHER, line("view", surroundings.view_snapshot)),
    # The recorder itself. What fails here is no failure of the app's.
    "rn.capabilities": Kind(_OTHER, line("sdk", surroundings.capabilities)),
    "capacitor.capabilities": Kind(_OTHER, line("sdk", surroundings.capabilities)),
    "state.err": Kind(_WARNING, line("state", values_of("name", "msg"))),
    "probe.result": Kind(_OTHER, line("probe", surroundings.probe)),
    "probe.ready": Kind(_OTHER, line("probe", lambda _d: "ready")),
    "probe.error": Kind(_WARNING, line("probe", values_of("phase", "message"))),
    "media.video": Kind(_OTHER, line("video", codes_of("state", "code", "message", "label"))),
    "media.voice": Kind(_OTHER, line("voice", codes_of("state", "code", "message", "label"))),
    "session.lifecycle": Kind(_OTHER, line("session", codes_of("action", "reason"))),
    "tab.boundary": Kind(_OTHER, line("tab", codes_of("decision", "reason"))),
    "frame.ctx": Kind(_OTHER, line("frame", pairs)),
    # The background
    "key": Kind(_BACKGROUND._replace(trait=Trait.KEY_PRESS), line("key", surroundings.key_press)),
    "scr": Kind(_MOVING, line("scroll", surroundings.scroll)),
    "perf": Kind(_BACKGROUND, line("perf", surroundings.performance)),
    "hb": Kind(_BACKGROUND, line("beat", surroundings.heartbeat)),
    "vis": Kind(_MOVING, line("tab", values_of("state"))),
    "snap": Kind(_BACKGROUND, line("snap", surroundings.storage_snapshot)),
    "state.snap": Kind(_BACKGROUND, line("state", values_of("name", "json"))),
    "dom.snap": Kind(_BACKGROUND, line("dom", surroundings.page_snapshot)),
    "stor": Kind(_BACKGROUND, line("storage", values_of("type", "op", "key", "newVal"))),
    "ui.layout": Kind(_BACKGROUND, line("layout", surroundings.layout)),
    "ui.listeners": Kind(_BACKGROUND, line("listen", surroundings.listeners)),
}

MARKERS = {name: kind.marker for name, kind in KINDS.items() if kind.marker}
# The recorder ranks a failed backend request, statement or span as a high candidate, so it overlooks none of those.
OVERLOOKED = frozenset(name for name, kind in KINDS.items() if kind.overlooked)
CRASHES = frozenset(name for name, kind in KINDS.items() if kind.overlooked is Overlooked.ALWAYS_A_CRASH)
# What a skim may have to read outside its period.
GAPS = frozenset(("capture_gap", "capture.gap"))
PAIRED = frozenset(("net.req", "net.res", "net.err"))
# All that the story of what was done is told from. Tests hold this, and the function below, to the table.
OF_THE_USER = GAPS | {
    *("clk", "inp", "touch", "key", "nav", "navigation", "nav-intent"),
    *("bug.flag", "app-lifecycle", "net-status"),
}


def can_have_a_status(kind: str) -> bool:
    return kind.startswith(("net", "backend."))
