"""`trailview fetch-model`: the one command that uses the network. It opens no bundle."""

from __future__ import annotations

from pathlib import Path

import click

from trailview.bundle.policy import model_named
from trailview.cli.exit_codes import ExitCode
from trailview.cli.invocation import Invocation, command
from trailview.cli.progress import progress_bar
from trailview.names.fetching import fetch
from trailview.render.lines import line


@command("fetch-model")
@click.argument("name", required=False)
@click.option("--again", is_flag=True, help="Download even the files that are here already.")
def run(call: Invocation, *, name: str | None, again: bool) -> ExitCode:
    """Download the model that --names uses.

    NAME is a token-classification model on the Hugging Face hub. Without it, that is `names_model` in trailview.toml,
    or else the default.
    """
    model = call.config.privacy.names_model
    if name is not None:
        model = model_named(name, Path.cwd())
    with progress_bar("Fetching") as progress:
        folder = fetch(model, progress, again=again)
    call.reply(
        (),
        json=lambda: {"model": model, "path": str(folder)},
        lines=lambda: [line(f"{model} is ready, in {folder}")],
    )
    return ExitCode.DONE
