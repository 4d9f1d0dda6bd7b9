"""The arguments and options that several commands share."""

from pathlib import Path

import click

ANY_PATH = click.Path(readable=False, allow_dash=True)  # Checked where it is opened, with better words.

bundle_argument = click.argument("path", type=ANY_PATH)
root_argument = click.argument("root", type=ANY_PATH, required=False)
notes_option = click.option(
    "--notes", type=click.Path(readable=False, path_type=Path), metavar="FILE", help="The file of your marks."
)
theme_option = click.option(
    "--theme",
    type=click.Choice(["dark", "light", "terminal"]),
    envvar="TRAILVIEW_THEME",
    help="The colours. `terminal` uses the terminal's own.",
)
