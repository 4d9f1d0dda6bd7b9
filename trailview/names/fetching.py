"""Downloading a model from the Hugging Face hub. This is trailview's only use of the network."""

from __future__ import annotations

import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from trailview.errors import PlacedError
from trailview.model.progress import Progress, no_progress, reporting
from trailview.names.folders import CONFIG, NO_SAFE_WEIGHTS, WEIGHTS, folder_of, is_a_folder
from trailview.names.loading import check_config, first_line_of, load
from trailview.optional import NAMES

_WHOLE_TOKENIZER = "tokenizer.json"
_TOKENIZER_SETTINGS = ("tokenizer_config.json", "special_tokens_map.json", "added_tokens.json")
_VOCABULARIES = ("vocab.txt", "vocab.json", "merges.txt", "sentencepiece.bpe.model", "spiece.model", "spm.model")


def fetch(model: str, progress: Progress = no_progress, *, again: bool = False) -> Path:
    """Returns its folder, once it has been seen to work. A model that is a folder already is only checked."""
    NAMES.require("fetch-model")
    if not is_a_folder(model):
        _download(model, progress, again=again)
    load(model)
    return folder_of(model)


def _download(name: str, progress: Progress, *, again: bool) -> None:
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"  # It counts only if it is set before the import.
    with NAMES.importing("fetch-model"):
        import huggingface_hub as hub

    hub.logging.set_verbosity(logging.CRITICAL)
    hub.utils.disable_progress_bars()
    with _asking_the_hub(name):
        offered = hub.list_repo_files(name)
    if WEIGHTS not in offered:
        raise PlacedError(name, NO_SAFE_WEIGHTS)
    with _asking_the_hub(name):
        config = hub.hf_hub_download(name, CONFIG, force_download=again)
    check_config(name, Path(config).parent)
    # The weights come last, since a model counts as being here once they are.
    for file in reporting([*_tokenizer_files(offered), WEIGHTS], progress, every=1):
        with _asking_the_hub(name):
            hub.hf_hub_download(name, file, force_download=again)


def _tokenizer_files(offered: list[str]) -> list[str]:
    if _WHOLE_TOKENIZER in offered:
        wanted = [_WHOLE_TOKENIZER, *_TOKENIZER_SETTINGS]
    else:
        wanted = [*_VOCABULARIES, *_TOKENIZER_SETTINGS]
    return [file for file in wanted if file in offered]


@contextmanager
def _asking_the_hub(name: str) -> Iterator[None]:
    from huggingface_hub import errors

    try:
        yield
    except errors.GatedRepoError:
        raise PlacedError(name, "is gated; accept its terms on the hub, and run `hf auth login`") from None
    except errors.RepositoryNotFoundError:
        raise PlacedError(name, "the hub has no such model, or it is private; check the name") from None
    except errors.OfflineModeIsEnabled:
        raise PlacedError(name, "cannot be fetched while HF_HUB_OFFLINE is set; unset it") from None
    except Exception as error:  # The client lets those of its HTTP library through, and changes that library.
        cause = first_line_of(error)
        raise PlacedError(name, f"was not fetched ({cause}); check the name, the network and the disk") from None
