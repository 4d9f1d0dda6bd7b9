"""The entry point: runs a command, and turns every ending into the right exit code."""

from __future__ import annotations

import os
import signal
import sys
from collections.abc import Sequence
from typing import NoReturn

import click

from trailview import __version__, runtime
from trailview.cli.dispatch import Commands
from trailview.cli.exit_codes import ExitCode
from trailview.cli.leaving import leaving_jobs_behind
from trailview.cli.output import complain
from trailview.cli.windows import handles_escapes, is_closed_pipe
from trailview.errors import TrailviewError, crash_line

_COMPLETION_VARIABLE = "_TRAILVIEW_COMPLETE"
_SIGNAL_EXIT_BASE = 128


@click.group(
    "trailview",
    cls=Commands,
    subcommand_metavar="[PATH] | COMMAND [ARGS]...",
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(__version__, prog_name="trailview", message="%(prog)s %(version)s")
def cli() -> None:
    """Explore bug evidence: a Crumbtrail, MCEC or pikopod bundle, a HAR file or a Playwright trace.

    PATH is a bundle (a folder, a file inside one, a zip or tar, a bare stream, a pikopod or HAR file, or - for
    standard input) or a folder of bundles. `trailview demo` opens an invented one.
    """


def main() -> NoReturn:
    if _COMPLETION_VARIABLE in os.environ:
        cli.main(prog_name="trailview", complete_var=_COMPLETION_VARIABLE)
    runtime.take_over()
    handles_escapes()
    for ending in _ending_signals():
        signal.signal(ending, _exit_on_signal)
    with leaving_jobs_behind():
        sys.exit(run(sys.argv[1:]))


def _ending_signals() -> list[signal.Signals]:
    """A dropped SSH link sends SIGHUP, which Windows lacks and `nohup` has switched off."""
    hang_up = getattr(signal, "SIGHUP", None)
    if hang_up is None or signal.getsignal(hang_up) is signal.SIG_IGN:
        return [signal.SIGTERM]
    return [signal.SIGTERM, hang_up]


def _exit_on_signal(number: int, _frame: object) -> NoReturn:
    """By an exception, so that drafts are removed on the way out. A shell sends its own signal too, which must not
    interrupt that."""
    for ending in _ending_signals():
        signal.signal(ending, signal.SIG_IGN)
    sys.exit(_SIGNAL_EXIT_BASE + number)


def run(args: Sequence[str]) -> int:
    """Not click's own `main`, which exits with 1 on Ctrl+C and on a closed pipe: here 1 is an answer."""
    try:
        return _invoke(args)
    except click.exceptions.Exit as done:
        return done.exit_code
    except (KeyboardInterrupt, click.Abort):
        return ExitCode.INTERRUPTED
    except Exception as error:
        if is_closed_pipe(error):
            _discard_output()
            return ExitCode.CLOSED_PIPE
        complain(_describe(error))
        return ExitCode.REFUSED


def _invoke(args: Sequence[str]) -> int:
    with cli.make_context("trailview", list(args)) as context:
        code: int = cli.invoke(context)
    sys.stdout.flush()
    return code


def _discard_output() -> None:
    """Or Python's last flush would complain of the closed pipe."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _describe(error: Exception) -> str:
    if isinstance(error, click.UsageError):
        command = error.ctx.command_path if error.ctx else "trailview"
        return f"{error.format_message().rstrip('.')}; see `{command} --help`"
    if isinstance(error, TrailviewError):
        return str(error)
    if isinstance(error, MemoryError):
        return "out of memory; this bundle needs a machine with more"
    if isinstance(error, OSError):
        place = error.filename or "input or output"
        cause = error.strerror or type(error).__name__
        return f"{place}: {cause}; check the file and the disk"
    return crash_line(error)
