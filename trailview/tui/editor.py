"""The command that opens a line of source in the user's editor. No shell ever sees it."""

from __future__ import annotations

import os
import shlex
import shutil
import signal
import subprocess

from trailview.errors import TrailviewError

_EDITORS = {
    "+{line} {path}": "vi vim nvim gvim mvim view nano pico emacs emacsclient micro kak joe jed ne mg mcedit gedit "
    "bbedit editor sensible-editor",
    "--goto {path}:{line}": "code code-insiders code-oss codium vscodium cursor windsurf",
    "{path}:{line}": "subl sublime_text hx helix zed zeditor",
    "--line {line} {path}": "idea idea64 webstorm pycharm phpstorm goland rider rubymine studio kate mate xed",
    "-n{line} {path}": "notepad++",
}
_FORMS = {name: form for form, names in _EDITORS.items() for name in names.split()}
_UNKNOWN_FORM = "{path}"


def editor_command(path: str, line: int) -> list[str]:
    """The path is made absolute, so that no editor can take it for an option or a command."""
    program, *options = _users_editor()
    found = shutil.which(program)
    if found is None:
        raise TrailviewError(f"The editor {program} was not found; check $VISUAL and $EDITOR.")
    name = os.path.splitext(os.path.basename(program))[0].lower()
    form = _FORMS.get(name, _UNKNOWN_FORM)
    return [found, *options, *(word.format(path=os.path.abspath(path), line=line) for word in form.split())]


def _users_editor() -> list[str]:
    setting = os.environ.get("VISUAL", "").strip() or os.environ.get("EDITOR", "").strip()
    if not setting:
        raise TrailviewError("No editor is set; set $VISUAL or $EDITOR.")
    if os.path.isfile(setting):  # A path with spaces, which nobody has quoted.
        return [setting]
    try:
        return [word.strip('"') for word in shlex.split(setting, posix=os.name == "posix")]
    except ValueError:
        raise TrailviewError("A quote is not closed in $VISUAL or $EDITOR.") from None


def run_editor(command: list[str]) -> str:
    """Waits for it. Returns what went wrong, if anything did."""
    before = signal.signal(signal.SIGINT, lambda _number, _frame: None)  # Ctrl+C is for the editor alone.
    try:
        code = subprocess.run(command, check=False).returncode
    except OSError as error:
        return f"The editor could not be started: {error.strerror}."
    finally:
        signal.signal(signal.SIGINT, before)
    return f"The editor ended with exit code {code}." if code else ""
