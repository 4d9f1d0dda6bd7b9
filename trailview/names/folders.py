"""Where a model's files are on this machine. Nothing here uses the network."""

from __future__ import annotations

import os
import shlex
from pathlib import Path

from trailview.errors import PlacedError
from trailview.model.config import DEFAULT_NAMES_MODEL
from trailview.optional import NAMES

CONFIG = "config.json"
WEIGHTS = "model.safetensors"
NO_SAFE_WEIGHTS = f"has no {WEIGHTS}, and other weights can run code when they are loaded; choose a model that has"


def is_a_folder(model: str) -> bool:
    """Rather than a name on the hub."""
    return os.path.isabs(model)


def folder_of(model: str) -> Path:
    """Raises TrailviewError, saying what to do, where the model is not here."""
    if not is_a_folder(model):
        return _fetched(model)
    folder = Path(model)
    if not (folder / CONFIG).is_file():
        raise PlacedError(model, f"is no folder with a model's {CONFIG}; check `names_model` in trailview.toml")
    if not (folder / WEIGHTS).is_file():
        raise PlacedError(model, NO_SAFE_WEIGHTS)
    return folder


def _fetched(name: str) -> Path:
    with NAMES.importing("--names"):
        from huggingface_hub import try_to_load_from_cache

    weights = try_to_load_from_cache(name, WEIGHTS)
    if not isinstance(weights, str):
        raise PlacedError(name, f"this model is not on this machine yet; run `{fetch_command(name)}`")
    return Path(weights).parent


def fetch_command(name: str) -> str:
    if name == DEFAULT_NAMES_MODEL:
        return "trailview fetch-model"
    return f"trailview fetch-model {shlex.quote(name)}"
