import subprocess
import sys

import pytest

KILLED_WITH_WORKERS = """
import os, signal
from trailview.cores import Worker
workers = [Worker(bytes) for _ in range(2)]
for worker in workers:
    worker.give(50_000_000)  # An answer that no pipe has room for.
os.kill(os.getpid(), signal.SIGKILL)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only there are workers forked")
def test_workers_end_with_a_parent_that_is_killed():
    """They hold its standard output, which therefore ends only when they have."""
    ending = subprocess.run([sys.executable, "-c", KILLED_WITH_WORKERS], capture_output=True, timeout=60)
    assert ending.returncode == -9
