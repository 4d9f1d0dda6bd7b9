"""What the JSON body of an HTTP answer says went wrong, whoever recorded it."""

from __future__ import annotations

from collections.abc import Iterator

from trailview.model.json import Json
from trailview.model.structure import Form, Structure
from trailview.text.jsonio import as_dict, as_dicts, as_list, as_text
from trailview.text.words import one_line

Object = dict[str, Json]

_SUCCESS_FLAGS = ("ok", "success", "Success", "succeeded", "Succeeded", "successful", "isSuccess", "is_success")
_FAILURE_FLAGS = ("failed", "isError", "is_error", "hasError", "hasErrors")
_STATUS_KEYS = ("status", "Status", "result", "outcome", "stat", "state")
_FAILED_STATUSES = ("error", "fail", "failed", "failure", "nok", "ko", "ng")
_RUNNING_STATUSES = ("pending", "queued", "waiting", "started", "running", "processing", "in_progress", "active")
_HTTP_CODE_KEYS = ("code", "status", "statusCode", "status_code")
_ERROR_CODE_KEYS = ("errcode", "errCode", "errorCode", "error_code", "errno")
_ERROR_KEYS = ("error", "Error", "errors", "Errors", "userErrors", "errorMessage", "error_message")
_NO_ERROR = ("", "none", "null", "ok", "false", "0", "success", "no_error")
_WRAPPERS = ("data", "result", "response", "payload")
_TELLING_KEYS = frozenset(
    (*_SUCCESS_FLAGS, *_FAILURE_FLAGS, *_STATUS_KEYS, *_HTTP_CODE_KEYS, *_ERROR_CODE_KEYS, *_ERROR_KEYS, *_WRAPPERS)
)
_ENVELOPE_KEYS = _TELLING_KEYS | {
    *("message", "msg", "errmsg", "reason", "detail", "details", "title", "type", "description", "error_description"),
    *(
        "extensions",
        "hasNext",
        "meta",
        "jsonrpc",
        "path",
        "timestamp",
        "requestId",
        "request_id",
        "traceId",
        "trace_id",
    ),
}
_REASON_KEYS = (
    "error",
    "code",
    "errorCode",
    "error_code",
    "reason",
    "message",
    "msg",
    "errorMessage",
    "detail",
    "title",
)
_MOST_IN_A_BATCH = 20
_MOST_REASONS = 2
_LONGEST_REASON = 200
_MOST_STEPS_IN_A_PATH = 8


def structure_in_answer(field: str) -> Structure | None:
    """The few words and numbers by which a body says how a call went. Without them it would say something else."""
    *wrappers, key = field.split(".")
    if wrappers and wrappers[0] not in _WRAPPERS:
        return None
    shapes = []
    if key in _STATUS_KEYS:
        shapes += [*_FAILED_STATUSES, *_RUNNING_STATUSES]
    if key in _HTTP_CODE_KEYS:
        shapes.append(r"[45]\d\d")
    if key in _ERROR_KEYS:
        shapes += _NO_ERROR
    if key in _SUCCESS_FLAGS:
        shapes.append("[01]")
    return Structure(Form.WORD, "(?i)" + "|".join(shapes)) if shapes else None


def reports_failure(body: Json) -> bool:
    """Whether the answer itself failed. A record in it that has failed, such as a past job, is only data."""
    if isinstance(body, dict):
        return _has_failed(body)
    return any(map(_is_a_failed_call, as_dicts(as_list(body)[:_MOST_IN_A_BATCH])))


def _has_failed(body: Object) -> bool:
    if _TELLING_KEYS.isdisjoint(body):
        return False
    if _says_so(body):
        return True
    return any(_says_so(result) for result in _results_in(body))


def _is_a_failed_call(result: Object) -> bool:
    """A batch of GraphQL, tRPC or JSON-RPC calls is answered by a list."""
    is_a_call = "jsonrpc" in result or result.keys() <= {"data", "errors", "error", "extensions"}
    return is_a_call and bool(result.get("errors") or isinstance(result.get("error"), dict))


def _results_in(body: Object) -> Iterator[Object]:
    """What an envelope holds. In GraphQL that is one level further down, under the mutation's name."""
    for wrapper in _WRAPPERS:
        inner = as_dict(body.get(wrapper))
        if not inner:
            continue
        yield inner
        if wrapper == "data" and len(inner) == 1:
            yield from as_dicts(list(inner.values()))


def _says_so(body: Object) -> bool:
    return not _is_a_record(body) and has_failed_by_its_own_word(body)


def has_failed_by_its_own_word(body: Object) -> bool:
    """Also where it is a record, which is a failure of the request that has just made it."""
    for flag in _SUCCESS_FLAGS:
        is_a_number_for_a_flag = type(body.get(flag)) is int and body.keys() <= _ENVELOPE_KEYS  # Else it is a count.
        if isinstance(body.get(flag), bool) or is_a_number_for_a_flag:
            return not body[flag]
    if any(body.get(flag) is True for flag in _FAILURE_FLAGS):
        return True
    return _has_a_status(body, _FAILED_STATUSES) or _has_a_failed_code(body) or _has_an_error(body)


def _is_a_record(body: Object) -> bool:
    """It has an identity, and more to say than how a call went."""
    has_an_id = any(key == "id" or key.endswith(("_id", "Id")) for key in body.keys() - _ENVELOPE_KEYS)
    return has_an_id and len(body.keys() - _ENVELOPE_KEYS) > 1


def task_is_running(body: Json) -> bool:
    return any(_has_a_status(task, _RUNNING_STATUSES) for task in _possible_tasks(body))


def task_has_failed(body: Json) -> bool:
    return any(_has_a_status(task, _FAILED_STATUSES) for task in _possible_tasks(body))


def _possible_tasks(body: Json) -> list[Object]:
    """The answer itself, and the one object that it wraps unless it is a record of its own."""
    outer = as_dict(body)
    inner = [value for value in outer.values() if isinstance(value, dict)]
    if len(inner) == 1 and not _is_a_record(outer):
        return [outer, *inner]
    return [outer]


def _has_a_status(body: Object, among: tuple[str, ...]) -> bool:
    statuses = [body.get(key) for key in _STATUS_KEYS]
    return any(isinstance(status, str) and status.lower() in among for status in statuses)


def _has_a_failed_code(body: Object) -> bool:
    if not body.keys() <= _ENVELOPE_KEYS:
        return False
    has_an_http_code = any(400 <= code < 600 for code in _numbers_under(body, _HTTP_CODE_KEYS))
    return has_an_http_code or any(_numbers_under(body, _ERROR_CODE_KEYS))


def _numbers_under(body: Object, keys: tuple[str, ...]) -> list[int]:
    return [value for value in map(body.get, keys) if type(value) is int]


def _has_an_error(body: Object) -> bool:
    """Beside other content, errors are a part of a report: of an import, say, or of a build."""
    errors = [body.get(key) for key in _ERROR_KEYS]
    if not any(map(_is_an_error, errors)):
        return False
    if isinstance(body.get("error"), str) and not any(isinstance(value, dict | list) for value in body.values()):
        return True
    content = [value for key, value in body.items() if key not in _ENVELOPE_KEYS and key not in ("id", "__typename")]
    return not any(content)


def _is_an_error(value: Json) -> bool:
    """A number counts errors, and some APIs have a word for none."""
    if isinstance(value, str):
        return value.lower() not in _NO_ERROR
    return bool(value) and type(value) not in (int, float)


def is_readable(text: str) -> bool:
    """Whether it is more than what redaction leaves."""
    return any(map(str.isalnum, text.replace("[REDACTED]", ""))) and not text.startswith("[dropped:")


def reason_in(body: Json) -> str:
    """The reason that a failed answer gives, as far as redaction has left one."""
    for result in _failed_parts(body):
        reasons = [reason for reason in dict.fromkeys(_reasons_of(result)) if is_readable(reason)]
        reason = ": ".join(reasons[:_MOST_REASONS])
        place = _place_of_first_error(result)
        if reason or place:
            return one_line(_placed(reason, place), _LONGEST_REASON)
    return ""


def _placed(reason: str, place: str) -> str:
    if not place:
        return reason
    return f"{reason or 'Error'} at {place}"


def _failed_parts(body: Json) -> list[Object]:
    if isinstance(body, dict):
        return [body, *filter(_says_so, _results_in(body))]
    return list(filter(_is_a_failed_call, as_dicts(as_list(body)[:_MOST_IN_A_BATCH])))


def _first_error(result: Object) -> Json:
    errors = as_list(result.get("errors") or result.get("userErrors"))
    return errors[0] if errors else None


def _reasons_of(result: Object) -> Iterator[str]:
    first_error = _first_error(result)
    if isinstance(first_error, str):
        yield first_error
    listed = as_dict(first_error)
    for holder in (result, as_dict(result.get("error")), as_dict(listed.get("extensions")), listed):
        for reason in map(holder.get, _REASON_KEYS):
            if isinstance(reason, str) and reason:
                yield reason


def _place_of_first_error(result: Object) -> str:
    """The field that GraphQL could not give, without the positions in lists."""
    path = as_list(as_dict(_first_error(result)).get("path"))
    return ".".join(as_text(step) for step in path[:_MOST_STEPS_IN_A_PATH] if isinstance(step, str))
