"""An MCEC evidence bundle: finished or killed, from PowerShell 7 or 5.1."""

from __future__ import annotations

import base64
import binascii
import re
from collections.abc import Sequence
from functools import cached_property, partial

from trailview.errors import TrailviewError
from trailview.events.index import EventIndex
from trailview.files.lines import head_of, read_object
from trailview.files.source import Source
from trailview.formats.api import Period, Reader, fields_of, is_picture
from trailview.formats.mcec.facts import base_name, request_fact, response_fact, step_fact
from trailview.formats.mcec.run import ENVIRONMENT, REQUEST, RESPONSE, SESSION, STEP, TRANSCRIPT, Record, Run
from trailview.model.attachments import Fields, Picture
from trailview.model.events import Columns, Event, Level, Role
from trailview.model.facts import Fact
from trailview.model.failures import Chain, Failure
from trailview.model.json import Json
from trailview.model.notices import NoticeKind
from trailview.model.overview import Candidate, Glance, Marker, Summary
from trailview.model.privacy import PrivacyHints
from trailview.model.progress import Progress
from trailview.text.jsonio import as_dict, as_dicts, as_list, as_text
from trailview.text.times import parse_iso
from trailview.text.words import one_line

_FOLDER_NAME = re.compile(r"(\d{8})-(\d{6})-([0-9a-f]{12})(?:\.zip)?")
_REPORT = "failure-summary.md"
_ROLES = {STEP: Role.STEP, REQUEST: Role.REQUEST, RESPONSE: Role.RESPONSE}
_MOST_CALLS_LISTED = 12


class McecReader(Reader):
    name = "mcec"
    holds_http = False

    @classmethod
    def claims_folder(cls, folder: Source, files: Sequence[str], *, surely: bool = False) -> bool:
        companions = sum(name in files for name in (TRANSCRIPT, SESSION, ENVIRONMENT, _REPORT))
        if _FOLDER_NAME.fullmatch(folder.name):
            return companions > 0 or folder.children()[0] != [folder.name.removesuffix(".zip")]
        if TRANSCRIPT in files:
            return companions > 1 or not surely
        if SESSION not in files or not folder.has(SESSION):
            return False
        return companions > 2 or bool(
            re.search(rb'"(scenario|toolCallLogTruncated|lastObservation)"', head_of(folder, SESSION))
        )

    @classmethod
    def claims_file(cls, name: str, head: bytes) -> bool:
        return name == TRANSCRIPT or bool(
            re.match(rb'\s*\{[^\n]*"direction"\s*:\s*"(request|response)"', head) and b'"ts"' in head
        )

    @classmethod
    def demo(cls, passing: bool = False) -> dict[str, bytes]:
        from trailview.formats.mcec.demo import generate

        return generate(passing=passing)

    @cached_property
    def _session(self) -> dict[str, Json]:
        session = read_object(self.source, SESSION)
        if (
            session is None and self.source.has(SESSION) and self.source.has(_REPORT)
        ):  # Its heading has the verdict too.
            heading = head_of(self.source, _REPORT).decode("utf-8", "replace")
            if match := re.match(r"# (.*?) ?[;—] (PASS|FAIL)", heading):
                return {"scenario": match[1], "passed": match[2] == "PASS"}
        return session or {}

    @cached_property
    def _environment(self) -> dict[str, Json]:
        return read_object(self.source, ENVIRONMENT) or {}

    @cached_property
    def _run(self) -> Run:
        size = self.source.size(self.source.lone_file or TRANSCRIPT)
        self.source.limits.check_file(f"{self.source.label}/{TRANSCRIPT}", size)
        if not self.source.has(SESSION):
            self.notices.add(
                NoticeKind.CONDITION,
                f"the run never finished: without {SESSION} its steps, scenario and verdict are lost",
            )
        elif self._session and not isinstance(self._session.get("passed"), bool):
            self.notices.add(
                NoticeKind.DAMAGE, f"{SESSION}: `passed` is neither true nor false, so there is no verdict"
            )
        present = set(self.source.names())
        if missing := [name for name in map(as_text, as_list(self._session.get("artifacts"))) if name not in present]:
            self.notices.add(NoticeKind.MISSING, f"listed in {SESSION} but missing: {one_line(', '.join(missing))}")
        return Run(self.source, self._session)

    @property
    def _verdict(self) -> str:
        passed = self._session.get("passed")
        return "pass" if passed is True else "fail" if passed is False else "unfinished"

    def _word(self, key: str) -> str:
        return one_line(as_text(self._session.get(key)))

    # The first screen

    def glance(self) -> Glance:
        if not self._session and self.source.has(SESSION):
            raise TrailviewError(f"{self.source.label}: {next(iter(self.notices), SESSION + ' is empty')}")
        times = [t for step in as_dicts(self._session.get("steps")) if (t := parse_iso(step.get("at"))) is not None]
        if not times:
            return super().glance()
        release = one_line(as_text(self._environment.get("mcecVersion")))
        return Glance(
            self.name,
            self._word("sessionId") or self.source.name,
            self._word("scenario"),
            release,
            min(times),
            max(times),
        )

    def first_failure(self) -> tuple[str | None, float | None]:
        if self._verdict != "fail":
            return None, None
        steps = (Record(0, None, STEP, entry) for entry in as_dicts(self._session.get("steps")))
        failing = next((step_fact(step).text for step in steps if step.status == "fail"), "the run failed")
        return failing, self.glance().end

    def first_look(self) -> Summary:
        run, named = self._run, _FOLDER_NAME.fullmatch(self.source.name)
        times = [record.t for record in run.records if record.t is not None]
        logged_id = next((line.word("sessionId") for line in run.lines), "")
        facts = {key: self._session[key] for key in ("scenario", "issue") if self._session.get(key)}
        return Summary(
            self.name,
            self._word("sessionId")
            or logged_id
            or as_text(self._environment.get("sessionId"))
            or (named[3] if named else None),
            self._verdict,
            self._word("scenario"),
            one_line(as_text(self._environment.get("mcecVersion"))),
            min(times, default=parse_iso(self._environment.get("timestamp"))),
            max(times, default=None),
            len(run.records),
            facts
            | {key: value for key, value in sorted(self._environment.items()) if key not in ("sessionId", "timestamp")},
            self._markers(),
            self._candidates(),
        )

    def _level(self, record: Record) -> Level:
        """Only what belongs to the runner's verdict is an error. Other errors were tolerated."""
        run = self._run
        if record.kind == STEP:
            return Level.INFO if record.status != "fail" else Level.ERROR if run.failed else Level.WARN
        if record.kind == REQUEST or record.error is None:
            return Level.INFO
        return Level.ERROR if run.failing_step and record.link == run.failing_step.link else Level.WARN

    def _markers(self) -> tuple[Marker, ...]:
        markers = [
            Marker(step.t or 0, "step", step_fact(step).text, self._level(step), step.number)
            for step in self._run.steps
            if step.status != "run"
        ]
        for line in self._run.lines:
            if line.kind == RESPONSE and line.error:
                fact, level = response_fact(line), self._level(line)
                tolerated = "tolerated " * (self._verdict == "pass")
                markers.append(
                    Marker(line.t or 0, "call", f"{tolerated}{fact.outcome} {fact.subject}", level, line.number)
                )
        return tuple(sorted(markers, key=lambda marker: marker.t))

    def _candidates(self) -> tuple[Candidate, ...]:
        run, observation = self._run, self._word("lastObservation")
        if run.failed and run.failing_step is None:
            last = max(run.records, key=lambda record: (record.t or 0, record.number), default=None)
            message = f"last observation: {observation}" if observation else "nothing was observed"
            return (
                Candidate(
                    "run",
                    "The run failed, though no step did",
                    "high",
                    last.t if last else None,
                    message,
                    event=last.number if last else None,
                ),
            )
        candidates = []
        for step in (step for step in run.steps if run.failed and step.status == "fail"):
            inside, is_first = run.linked(step), step is run.failing_step
            calls = [
                response_fact(r.partner).sentence if r.partner else request_fact(r).sentence
                for r in inside
                if r.kind == REQUEST
            ]
            if len(calls) > _MOST_CALLS_LISTED:
                calls[:-_MOST_CALLS_LISTED] = [f"{len(calls) - _MOST_CALLS_LISTED} earlier calls"]
            fields = fields_of(("last seen", observation if is_first else ""), *(("call", call) for call in calls))
            candidates.append(
                Candidate(
                    f"step_{step.number}",
                    f"Step {step.word('name')} failed",
                    "high" if is_first else "medium",
                    step.t,
                    step.word("detail") or None,
                    None,
                    (inside[0].t or 0, step.t or 0),
                    step.link,
                    step.number,
                    fields,
                )
            )
        return tuple(candidates)

    # Events

    def index(self, progress: Progress, near: Period | None = None, *, as_agent: bool = False) -> EventIndex:
        return self.index_of(((record.t, record.kind, record.stored) for record in self._run.records), TRANSCRIPT)

    def classify(self, kind: str, payload: Json, number: int) -> Columns:
        record = self._run.records[number - 1]
        pair = record.partner and min(record.number, record.partner.number)
        return _ROLES[kind], self._level(record), 0, record.link, pair

    def describe(self, event: Event, partner: Event | None) -> Fact:
        record = self._run.records[event.number - 1]
        fact = {STEP: step_fact, REQUEST: request_fact, RESPONSE: response_fact}[record.kind](record)
        if record.kind == STEP:
            return fact._replace(parts=self._pictures_near(record) if record.status == "fail" else ())
        answer = record if record.kind == RESPONSE else record.partner
        return fact._replace(parts=(*self._pictures_of(answer or record), *fact.parts))

    def stated_failures(self) -> list[Failure]:
        run, step = self._run, self._run.failing_step
        if not run.failed:
            return []
        if step is None:
            whole = self._candidates()[0]
            chains = (Chain(whole.event, (whole.event,)),) if whole.event else ()
            return [Failure(whole.t, whole.event, f"{whole.title}; {whole.message}", chains=chains)]
        inside = run.linked(step)
        errors = [response_fact(record) for record in inside if record.kind == RESPONSE and record.error]
        last_call = next((request_fact(record).subject for record in reversed(inside) if record.kind == REQUEST), None)
        request = f"{errors[-1].subject} → {errors[-1].message}" if errors else last_call
        return [
            Failure(
                step.t,
                step.number,
                f"Step {step_fact(step).text}",
                None,
                request,
                chains=(Chain(step.number, tuple(r.number for r in inside)),),
            )
        ]

    def cut_short(self) -> str | None:
        if self._verdict == "unfinished":
            return "The run ends here without a verdict: it was killed, or is still going"
        return "The record of calls was cut short at its size limit" if self._run.is_cut_off else None

    # Pictures

    @cached_property
    def _picture_files(self) -> dict[str, str]:
        return {name.rpartition("/")[2].lower(): name for name in reversed(self.source.names()) if is_picture(name)}

    def _pictures_of(self, record: Record) -> tuple[Picture, ...]:
        """The file that a call names if the bundle has it, else the image inside its answer."""
        request = record if record.kind == REQUEST else record.partner
        for path in (request.call[1].get("file") if request else None, record.result.get("file")):
            if name := self._picture_files.get(base_name(path).lower()):
                return (self.picture_file(name),)
        inline = [part.get("data") for part in as_dicts(as_dict(record.payload.get("result")).get("content"))]
        for data in (record.result.get("base64"), *inline):
            if isinstance(data, str) and len(data) > 20 and not data.startswith(("<", "[")):
                return (Picture(f"{TRANSCRIPT} line {record.line}", partial(_decoded, data)),)
        return ()

    def _pictures_near(self, step: Record) -> tuple[Picture, ...]:
        """The first picture after a failure, which runners take to show it, and the last one before."""
        taken = [
            (line.t or 0, picture)
            for line in self._run.lines
            if line.kind == RESPONSE
            for picture in self._pictures_of(line)
        ]
        after = [picture for t, picture in taken if t > (step.t or 0)][:1]
        after = after or [self.picture_file(name) for base, name in self._picture_files.items() if "fail" in base][:1]
        before = [picture for t, picture in taken if t <= (step.t or 0)][-1:]
        return tuple({picture.name: picture for picture in after + before}.values())

    def pictures(self) -> list[Picture]:
        taken = [picture for line in self._run.lines if line.kind == RESPONSE for picture in self._pictures_of(line)]
        return list({picture.name: picture for picture in taken + super().pictures()}.values())

    # Ways out

    def rpc_requests(self) -> list[Json]:
        requests = self._run.requests
        taken = {as_text(request.payload.get("id")) for request in requests if not request.is_bare}
        fresh_ids = (id_ for id_ in range(1, 2 * len(requests) + 1) if str(id_) not in taken)
        wrapped = []
        for request in requests:
            payload = request.stored.get("payload")
            if request.is_bare:
                method = request.word("method") or "tools/call"
                payload = {"jsonrpc": "2.0", "id": next(fresh_ids), "method": method} | (
                    {} if payload is None else {"params": payload}
                )
            if "<redacted base64>" in as_text(payload):
                self.notices.add(
                    NoticeKind.ADVICE,
                    f"{TRANSCRIPT} line {request.line}: the runner replaced a value with <redacted base64>; restore it "
                    f"before posting",
                )
            wrapped.append(payload)
        return wrapped

    def privacy_hints(self) -> PrivacyHints:
        from trailview.formats.mcec.privacy import hints

        return hints(self._run, self.source.lone_file or TRANSCRIPT)

    def producer_redaction(self, index: EventIndex) -> Fields:
        swapped = sum(block.count(b"<redacted base64>") for _, block in index.blocks())
        return (
            ("replaced: base64 values", str(swapped)),
            ("never masked", "typed text, clipboard text, tokens, images inside answers"),
        )

    def event_at(self, index: EventIndex, file: str, line: int) -> int | None:
        return (
            next((record.number for record in self._run.lines if record.line == line), None)
            if file in (TRANSCRIPT, self.source.lone_file)
            else None
        )


def _decoded(data: str) -> bytes:
    try:
        return base64.b64decode(data + "==")
    except (binascii.Error, ValueError):
        raise TrailviewError("the image's base64 is damaged") from None
