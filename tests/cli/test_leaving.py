"""Ending the process while a job is still at work."""

import subprocess
import sys

PROGRAM = """
import atexit, sys, threading
from trailview.cli.leaving import leaving_jobs_behind

atexit.register(print, "shut down")
with leaving_jobs_behind():
    atexit.register(print, "cleaned up")
    if sys.argv[1] == "busy":
        threading.Thread(target=threading.Event().wait, daemon=True).start()
    sys.exit(3)
"""


def ending_when(state):
    ended = subprocess.run([sys.executable, "-c", PROGRAM, state], capture_output=True, text=True, check=False)
    return ended.returncode, ended.stdout.splitlines()


def test_a_job_cuts_the_shutdown_short_but_not_the_cleaning_up():
    assert ending_when("busy") == (3, ["cleaned up"])
    assert ending_when("idle") == (3, ["cleaned up", "shut down"])
