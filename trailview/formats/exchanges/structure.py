"""Which of an entry's fields are structure."""

from __future__ import annotations

from trailview.formats.answers import structure_in_answer
from trailview.model.structure import (
    FUNCTION,
    JOINING,
    MEASURE,
    MEDIA_TYPE,
    ROUTE,
    SOURCE_FILE,
    TRACE,
    WORD,
    Form,
    Structure,
    by_field,
)

ID = Structure(Form.JOINING, r"(?a)[\w .:+@/-]{0,160}")
BODY = Structure(Form.BASE64, r"[A-Za-z0-9+/\r\n]{4,}+={0,2}")
_ANSWER = "response.content.text."
_PAIR_NAME = Structure(Form.WORD, r"(?a)[\w:$.\[\]-]{1,80}")
_PHRASE = Structure(Form.WORD, r"[A-Za-z' -]{0,40}")
# Readers of HAR decode a body by some of these, and a page's own document is known by one.
_STOCK_VALUE = Structure(
    Form.WORD,
    r"(?i)(?:(?:gzip|deflate|br|zstd|identity|chunked|keep-alive|close|no-cache|no-store|private|public)(?:, ?|$))+"
    r"|document|iframe|script|style|image|font|empty|prefetch|cors|no-cors|navigate|same-origin|same-site|cross-site"
    r"|(?:(?:text|application|image|font|audio|video|\*)/[\w.+*-]{1,40}(?:; ?(?:charset|q|v)=[\w.-]{1,20})*(?:, ?|$))+",
)
_NET_ERROR = Structure(Form.WORD, r"(?:net::|NS_)[A-Z_]{1,60}")

# Readers of HAR refuse a file in which one of these numbers or times is other text.
_FIELDS = by_field(
    {
        JOINING: """startedDateTime time connection request.method request.headersSize request.bodySize response.status
            response.headersSize response.bodySize response.content.size response.content.compression
            response.content.encoding request.postData.encoding response._transferSize _monotonicTime _serverPort
            _webSocketMessages.type _webSocketMessages.time _webSocketMessages.opcode request.cookies.expires
            response.cookies.expires""",
        ID: """pageref _frameref serverIPAddress request.httpVersion response.httpVersion request.postData._file
            request.postData._sha1 response.content._file response.content._sha1""",
        WORD: """_resourceType _priority _initiator.type _securityState request.cookies.sameSite
            response.cookies.sameSite""",
        MEASURE: "_initiator.stack.callFrames.lineNumber _initiator.stack.callFrames.columnNumber",
        FUNCTION: "_initiator.stack.callFrames.functionName",
        SOURCE_FILE: "_initiator.stack.callFrames.url",
        MEDIA_TYPE: "request.postData.mimeType response.content.mimeType",
        ROUTE: "request.url response.redirectURL",
        TRACE: "response._error.message",
        BODY: "response.content.text request.postData.text",
        _PAIR_NAME: """request.headers.name response.headers.name request.cookies.name response.cookies.name
            request.queryString.name request.postData.params.name""",
        _STOCK_VALUE: "request.headers.value response.headers.value",
        _PHRASE: "response.statusText",
        _NET_ERROR: "response._error response._failureText",
    }
)

# Under these the audit finds no secret by its name, and no value that it knows from elsewhere.
KEPT_KEYS = frozenset(
    """startedDateTime time timings headersSize bodySize _transferSize _monotonicTime pageref _frameref connection
    expires httpVersion""".split()
)


def structure_in_entry(field: str) -> Structure | None:
    if field.startswith("timings."):
        return JOINING
    if field.startswith(_ANSWER):
        return structure_in_answer(field.removeprefix(_ANSWER))
    return _FIELDS.get(field)
