"""A short session with a replay: a list of invoices, and far below it a button that fails."""

from tests.support.samples import START, recorder
from trailview.formats.crumbtrail.replay_recorder import ReplayRecorder

URL = "https://notes.test/invoices"
_INVOICES = "".join(f"<p>Invoice {number} is open</p>" for number in range(1, 61))
_HTML = f"""<html><body>
<h1>Invoices</h1><button id="load">Load totals</button><div id="totals"></div>
{_INVOICES}
<p>{" ".join(f"term{number:02}" for number in range(12))}</p>
<button id="send">Send reminder</button><div id="answer"></div>
</body></html>"""

# Milliseconds from the start.
LOAD_CLICKED = 1000
TOTALS_SHOWN = 1200
SEND_CLICKED = 4000
ANSWERED = 4100
ANSWER_GONE = 9000


def reminder_files():
    """The labels are masked in the events, so only the replay names the buttons."""
    session = recorder()
    replay = ReplayRecorder(START, _HTML, session_id="ses_test")
    session.emit("nav", {"to": URL, "tr": "init"})
    replay.click(session.click("load", "**** ******", LOAD_CLICKED)["t"], "load")
    replay.append(START + TOTALS_SHOWN, "totals", "<p>Outstanding balance</p>")
    replay.click(session.click("send", "**** ********", SEND_CLICKED - LOAD_CLICKED)["t"], "send")
    session.emit("err", {"msg": "mailer is down", "stk": "Error: mailer is down\n    at send (src/mail.ts:8:3)"}, 50)
    replay.append(START + ANSWERED, "answer", '<p role="alert">Could not send the reminder</p>')
    replay.replace_children(START + ANSWER_GONE, "answer", "")
    session.emit("mark", {"label": "left"}, 6000)
    return session.live_files() | replay.files()
