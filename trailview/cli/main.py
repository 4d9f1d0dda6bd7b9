"""The entry point: picks the command, and turns every ending into the right exit code."""

from __future__ import annotations

import gc
import os
import signal
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import TYPE_CHECKING, NoReturn

import click

from trailview import __version__
from trailview.cli.output import complain
from trailview.errors import TrailviewError, crash_line

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem

_MODULES = {
    **dict.fromkeys(("open", "demo"), "explore"),
    **dict.fromkeys(("list", "latest", "summary", "manifest", "evidence", "search"), "read"),
    "window": "window",
    **dict.fromkeys(("explain", "story", "diff"), "read"),
    **dict.fromkeys(("audit", "scrub", "export"), "share"),
}
_OPTIONS_WITH_VALUES = ("--tz", "--at", "--theme")
_COMPLETION = "_TRAILVIEW_COMPLETE"


class _Commands(click.Group):
    """`trailview PATH` is short for `trailview open PATH`."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        """Only the module of the command that runs is imported."""
        members = vars(import_module(f"trailview.cli.{_MODULES[cmd_name]}")).values() if cmd_name in _MODULES else ()
        return next((one for one in members if isinstance(one, click.Command) and one.name == cmd_name), None)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        words = [
            at
            for at, word in enumerate(args)
            if not word.startswith("-") and (at == 0 or args[at - 1] not in _OPTIONS_WITH_VALUES)
        ]
        if words and args[words[0]] in _MODULES and "--" not in args[: words[0]]:
            args = [args[words[0]], *args[: words[0]], *args[words[0] + 1 :]]
        elif not {"--help", "-h", "--version"} & set(args) and (args or not ctx.resilient_parsing):
            args = ["open", *args]
        return super().parse_args(ctx, args)

    def shell_complete(self, ctx: click.Context, incomplete: str) -> list[CompletionItem]:
        from click.shell_completion import CompletionItem

        return super().shell_complete(ctx, incomplete) or [CompletionItem(incomplete, type="file")]


@click.group(
    "trailview",
    cls=_Commands,
    subcommand_metavar="[PATH] | COMMAND [ARGS]...",
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(__version__, prog_name="trailview", message="%(prog)s %(version)s")
def cli() -> None:
    """Explore a Crumbtrail, MCEC or pikopod bug-evidence bundle.

    PATH is a bundle (a folder, a file inside one, a zip or tar, a bare stream, a pikopod file, or - for
    standard input) or a folder of bundles. `trailview demo` opens an invented one.
    """


def run(args: Sequence[str]) -> int:
    """Not click's own `main`, which exits with 1 on Ctrl+C and on a closed pipe: here 1 is an answer."""
    try:
        with cli.make_context("trailview", list(args)) as context:
            code: int = cli.invoke(context) or 0
        sys.stdout.flush()
    except click.exceptions.Exit as done:
        return done.exit_code
    except (KeyboardInterrupt, click.Abort):
        return 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Or Python's last flush would complain.
        return 141
    except click.UsageError as error:
        complain(
            f"{error.format_message().rstrip('.')}; see `{error.ctx.command_path if error.ctx else 'trailview'} --help`"
        )
    except TrailviewError as error:
        complain(str(error))
    except MemoryError:
        complain("out of memory; this bundle needs a machine with more")
    except OSError as error:
        complain(
            f"{error.filename or 'input or output'}: {error.strerror or type(error).__name__}; check the file and the "
            f"disk"
        )
    except Exception as error:
        complain(crash_line(error))
    else:
        return code
    return 2


def main() -> NoReturn:
    if _COMPLETION in os.environ:
        cli.main(prog_name="trailview", complete_var=_COMPLETION)
    gc.set_threshold(100_000, 20, 20)  # Importing and indexing make many objects and few cycles.
    sys.setrecursionlimit(10_000)  # JSON nests 1,000 deep under --no-limits.
    signal.signal(signal.SIGTERM, lambda number, _frame: sys.exit(128 + number))  # So that drafts are removed.
    sys.exit(run(sys.argv[1:]))
