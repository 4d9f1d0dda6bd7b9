"""Loading a token classifier from a folder: quietly, offline, and without running anything that it brings."""

from __future__ import annotations

import logging
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any

from trailview.errors import PlacedError, TrailviewError
from trailview.names.folders import NO_SAFE_WEIGHTS, WEIGHTS, fetch_command, folder_of, is_a_folder
from trailview.names.labels import Category, category_of
from trailview.names.tagger import Tagger
from trailview.names.vocabulary import Vocabulary
from trailview.optional import NAMES
from trailview.text.words import clip

_FILES_ONLY = {"local_files_only": True, "trust_remote_code": False}
_LONGEST_CAUSE = 120


def load(model: str) -> Tagger:
    """`model` is a name on the hub or an absolute path. Raises TrailviewError unless it is here, and of use."""
    NAMES.require("--names")
    return _load(model, folder_of(model))


def check_config(model: str, folder: Path) -> None:
    """Raises TrailviewError for a model that cannot be of use, whatever its weights."""
    with _loading(model) as transformers:
        _config(transformers, model, folder)


def first_line_of(error: Exception) -> str:
    lines = str(error).strip().splitlines() or [type(error).__name__]
    return clip(lines[0], _LONGEST_CAUSE)


@lru_cache(maxsize=1)  # Each bundle of a folder asks for it anew.
def _load(model: str, folder: Path) -> Tagger:
    with _loading(model) as transformers:
        config = _config(transformers, model, folder)
        tokenizer = transformers.AutoTokenizer.from_pretrained(folder, **_FILES_ONLY)
        if len(tokenizer) <= len(tokenizer.all_special_ids):  # Without its files, an empty one is made up.
            raise _damaged(model, "its tokenizer is missing")
        network, report = transformers.AutoModelForTokenClassification.from_pretrained(
            folder,
            config=config,
            use_safetensors=True,
            dtype="float32",
            attn_implementation="eager",  # Or its config could name a kernel to download.
            output_loading_info=True,
            **_FILES_ONLY,
        )
        if report["missing_keys"]:  # They would be filled with random numbers.
            raise _damaged(model, "some of its weights are missing")
        most_tokens = min(tokenizer.model_max_length, getattr(config, "max_position_embeddings", float("inf")))
        tagger = Tagger(network.eval(), Vocabulary(tokenizer), _categories(config), most_tokens=int(most_tokens))
        tagger.tag([("A", "trial", "run")])
        return tagger


def _config(transformers: Any, model: str, folder: Path) -> Any:
    config = transformers.AutoConfig.from_pretrained(folder, **_FILES_ONLY)
    if not any(name.endswith("ForTokenClassification") for name in config.architectures or ()):
        raise PlacedError(model, "is no token-classification model; choose one that recognises named entities")
    if {Category.PERSON, Category.PLACE}.isdisjoint(_categories(config)):
        raise PlacedError(model, "has no label for people or places, such as B-PER or LOC; choose a model that has")
    if getattr(config, "transformers_weights", None) not in (None, WEIGHTS):
        raise PlacedError(model, NO_SAFE_WEIGHTS)
    return config


def _categories(config: Any) -> list[Category]:
    return [category_of(label) for _, label in sorted(config.id2label.items())]


@contextmanager
def _loading(model: str) -> Iterator[Any]:
    """Gives the library, silenced, and words its errors."""
    with warnings.catch_warnings(action="ignore"):
        with NAMES.importing("--names"):
            import torch  # noqa: F401  # By itself, so that a broken install is not blamed on the model.
            import transformers

        transformers.logging.set_verbosity(logging.CRITICAL)
        transformers.logging.disable_progress_bar()
        try:
            yield transformers
        except (TrailviewError, MemoryError):
            raise
        except Exception as error:  # A damaged file can raise anything, even a bare Exception.
            raise _damaged(model, first_line_of(error)) from None


def _damaged(model: str, cause: str) -> PlacedError:
    if is_a_folder(model):
        remedy = "check its files"
    else:
        remedy = f"run `{fetch_command(model)} --again`"
    return PlacedError(model, f"this model does not load ({cause}); {remedy}, or choose another")
