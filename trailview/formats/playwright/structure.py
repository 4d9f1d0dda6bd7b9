"""Which of a trace's fields are structure."""

from __future__ import annotations

from trailview.formats.answers import structure_in_answer
from trailview.formats.exchanges.structure import ID, structure_in_entry
from trailview.formats.playwright.names import OLD_SOURCES, RECORD_SUFFIXES, RESOURCES
from trailview.model.structure import (
    FUNCTION,
    JOINING,
    MEDIA_TYPE,
    ROUTE,
    SOURCE_FILE,
    TRACE,
    WORD,
    FileRole,
    Form,
    Layout,
    Structure,
    by_field,
)

ID_KEYS = """type callId parentId stepId pageId frameId contextId objectId class method snapshotName phase
    beforeSnapshot afterSnapshot inputSnapshot messageType origin group""".split()
TIME_KEYS = "startTime endTime time timestamp wallTime monotonicTime frameSwapWallTime collectionTime".split()

_TAGS = """HTML HEAD BODY BASE TITLE META LINK STYLE DIV SPAN P A B I EM STRONG SMALL H[1-6] UL OL LI DL DT DD FORM
    LABEL INPUT BUTTON SELECT OPTION TEXTAREA FIELDSET LEGEND TABLE THEAD TBODY TFOOT TR TD TH IMG IFRAME
    BR HR NAV MAIN HEADER FOOTER SECTION ARTICLE ASIDE DIALOG PRE CODE SLOT svg path template""".split()
_DOM = Structure(Form.JOINING, "|".join(_TAGS), takes_numbers=True)
_NUMBERS = Structure(Form.JOINING, r"(?a)\w{1,20}@\d{1,9}|", takes_numbers=True)
_STOCK_TITLE = Structure(
    Form.WORD,
    r"(?:Before|After) Hooks|Worker Cleanup|(?:before|after)(?:Each|All) hook|[a-z]\w*(?:\.\w+){1,3}"
    r'|(?:Expect|Fixture) "(?:not |soft )*\w+"|fixture: \w+'
    r"|Click|Navigate|Check|Uncheck|Hover|GET|POST|PUT|PATCH|DELETE",
)
_BROWSERS_ECHO = Structure(Form.WORD, r"Failed to load resource: (?:net::\w+|the server [a-z ]+\d+ \([A-Za-z ]*\))")
_IN_AN_ENTRY = "snapshot."

_FIELDS = by_field(
    {
        ID: " ".join([*ID_KEYS, "id file sha1 attachments.file attachments.sha1 resourceOverrides.sha1 params.pageId"]),
        JOINING: " ".join([*TIME_KEYS, "version width height viewport.width viewport.height doctype"]),
        _NUMBERS: """stacks stack.line stack.column location.lineNumber location.columnNumber point.x point.y box.x
            box.y box.width box.height options.viewport.width options.viewport.height params.timeout testTimeout
            resourceOverrides.ref html.__playwright_target__""",
        _DOM: "html",
        WORD: """browserName platform playwrightVersion sdkLanguage params.expression params.method params.waitUntil
            html.type html.role html.rel html.__playwright_checked_ html.__playwright_selected_
            html.__playwright_shadow_root_ attachments.name params.error.error.name""",
        _STOCK_TITLE: "title apiName",
        _BROWSERS_ECHO: "text",
        MEDIA_TYPE: "attachments.contentType",
        FUNCTION: "stack.function",
        SOURCE_FILE: "files stack.file location.url",
        ROUTE: "frameUrl params.url options.baseURL",
        TRACE: "message error.message error.stack params.error.error.message params.error.error.stack",
    }
)


def _role_of(name: str) -> FileRole:
    is_a_body = name.startswith(RESOURCES) and not name.startswith(OLD_SOURCES)
    return FileRole.RECORDS if is_a_body or name.endswith(RECORD_SUFFIXES) else FileRole.OTHER


def _structure_of(file: str, kind: str, field: str) -> Structure | None:
    if file.startswith(RESOURCES):
        return structure_in_answer(field)
    if kind == "resource-snapshot" and field.startswith(_IN_AN_ENTRY):
        return structure_in_entry(field.removeprefix(_IN_AN_ENTRY))
    return _FIELDS.get(field.removeprefix("snapshot.").removeprefix("metadata."))


LAYOUT = Layout(role_of=_role_of, structure_of=_structure_of, kind_field="type")
