"""A session whose replay is as long and as large as Crumbtrail allows: half an hour on a busy board of parcels."""

import base64

from tests.support.samples import START
from trailview.formats.crumbtrail.recorder import PageRecorder
from trailview.formats.crumbtrail.replay_recorder import LONGEST_MS

DURATION_MS = LONGEST_MS
ON_EVERY_ROW = "PCL-"  # So it shows wherever the page is scrolled to.
ERROR = "The board is out of date"

DEPOTS = 10
ROWS_PER_DEPOT = 20  # Of 15 nodes each, which makes a page of 3,000.
REFRESH_MS = 750
REFRESHES_PER_CLICK = 20
SIGNATURE_BYTES = 303  # In each row's link. It cannot be compressed, and brings the replay to 20 MiB.
UNUSED_RULES = 1000  # Most of a framework's style sheet matches nothing.
TOWNS = "Aberdeen Bristol Cardiff Derby Exeter Falkirk Glasgow Hull Ipswich Kendal Leeds Norwich Oxford Perth".split()
STATES = ("collected", "sorted", "delayed", "delivered")
COLUMNS = ("Parcel", "From", "To", "Weight", "State", "Action")
STYLE_SHEET = """
nav { display: flex; }
tr.delivered button { visibility: hidden; }
.toast { display: none; position: fixed; }
.toast.show { display: block; }
"""


def row(dice):
    signature = base64.urlsafe_b64encode(dice.randbytes(SIGNATURE_BYTES)).decode()
    parcel = f"{ON_EVERY_ROW}{dice.randrange(10**6):06}"
    state = dice.choice(STATES)
    return (
        f'<tr class="{state}"><td><a href="/parcel?s={signature}">{parcel}</a></td>'
        f"<td>{dice.choice(TOWNS)}</td><td>{dice.choice(TOWNS)}</td><td>{dice.randrange(20_000)} g</td>"
        f"<td>{state}</td><td><button>Hold</button></td></tr>"
    )


def empty_board():
    unused = "".join(f".panel-{number} > .item {{ display: flex; margin: 0; }}\n" for number in range(UNUSED_RULES))
    headers = "".join(f"<th>{column}</th>" for column in COLUMNS)
    depots = "".join(f'<tbody id="depot-{number}"></tbody>' for number in range(DEPOTS))
    return (
        f"<head><style>{STYLE_SHEET}{unused}</style></head><body>"
        f'<nav><a href="/">Board</a> <button id="save">Save view</button></nav><h1>Parcels on the move</h1>'
        f"<table><thead><tr>{headers}</tr></thead>{depots}</table>"
        '<div id="toast" class="toast" role="status"></div></body>'
    )


def refresh(session, depot):
    rows = "".join(row(session.dice) for _ in range(ROWS_PER_DEPOT))
    session.page.replace_children(session.t, f"depot-{depot}", rows)


def save_view(session, number):
    session.click("save", "Save view", after=100)
    session.request("POST", "/api/views", 201)
    session.page.set_text(session.t, "toast", f"Saved as view {number}")
    session.page.set_attribute(session.t, "toast", "class", "toast show")


def generate():
    """The files of a session that ends in an error."""
    session = PageRecorder({"id": "ses_board", "app": "parcels", "start": START}, empty_board())
    session.emit("nav", {"to": "https://parcels.example/", "tr": "init"})
    for depot in range(DEPOTS):
        refresh(session, depot)
    for number in range(1, DURATION_MS // REFRESH_MS - 1):
        session.t = START + number * REFRESH_MS
        session.request("GET", f"/api/depots/{number % DEPOTS}")
        refresh(session, number % DEPOTS)
        views, refreshes_since = divmod(number, REFRESHES_PER_CLICK)
        if refreshes_since == 0:
            save_view(session, views)
        elif refreshes_since == REFRESHES_PER_CLICK // 2:
            session.page.set_attribute(session.t, "toast", "class", "toast")
    session.emit("err", {"msg": ERROR}, 10)
    return session.files()
