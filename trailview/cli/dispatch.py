"""From the words on the command line to a command, which is imported only once it is asked for."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem

# As `--help` lists them. Each is the `run` of the module of its name in `commands`, with `_` for `-`.
_BY_JOB = {
    "Start here": ("open", "demo"),
    "What broke?": ("explain", "summary", "search", "window", "requests", "diff"),
    "What did the customer do, and see?": ("story", "page", "export"),
    "What is still inside?": ("audit", "remains", "scrub", "fetch-model"),
    "Many sessions": ("list", "latest", "issues"),
    "As Crumbtrail's agent tools": ("manifest", "evidence"),
}
COMMANDS = tuple(name for names in _BY_JOB.values() for name in names)
_DEFAULT_COMMAND = "open"
_OPTIONS_WITH_VALUES = ("--tz", "--at", "--theme", "--config", "--source")
_LONGEST_HELP = 130
_GROUP_OPTIONS = frozenset(("--help", "-h", "--version"))


class Commands(click.Group):
    """Options may come before the command's name, and `trailview PATH` is short for `trailview open PATH`."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return _command(cmd_name) if cmd_name in COMMANDS else None

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(map(len, COMMANDS))
        for job, names in _BY_JOB.items():
            formatter.write_paragraph()
            formatter.write_text(job)
            with formatter.indentation():
                formatter.write_dl(
                    [(name.ljust(width), _command(name).get_short_help_str(_LONGEST_HELP)) for name in names]
                )

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        is_completing_first_word = ctx.resilient_parsing and not args
        if not is_completing_first_word:
            args = _with_command_first(args)
        return super().parse_args(ctx, args)

    def shell_complete(self, ctx: click.Context, incomplete: str) -> list[CompletionItem]:
        from click.shell_completion import CompletionItem  # Deferred, as click itself does for start-up's sake.

        return super().shell_complete(ctx, incomplete) or [CompletionItem(incomplete, type="file")]


def _command(name: str) -> click.Command:
    module = name.replace("-", "_")
    command: click.Command = import_module(f"trailview.cli.commands.{module}").run
    return command


def _with_command_first(args: list[str]) -> list[str]:
    position = _position_of_command(args)
    if position is not None:
        return [args[position], *args[:position], *args[position + 1 :]]
    if _GROUP_OPTIONS.isdisjoint(args):
        return [_DEFAULT_COMMAND, *args]
    return args


def _position_of_command(args: list[str]) -> int | None:
    """Only the first word that is neither an option nor an option's value can name a command."""
    previous = ""
    for position, word in enumerate(args):
        if word == "--":
            return None
        if not word.startswith("-") and previous not in _OPTIONS_WITH_VALUES:
            return position if word in COMMANDS else None
        previous = word
    return None
