"""`trailview fetch-model`, against a folder that stands in for the hub."""

import shutil
from pathlib import Path

import pytest

from tests.support.extras import needs_names, uninstall_extras
from tests.support.models import tiny_model

NAME = "acme/names"


class Hub:
    def __init__(self, root):
        self.published = root / "published"
        self.cache = root / "cache"
        self.cache.mkdir()

    def list_repo_files(self, name):
        assert name == NAME
        return [file.name for file in self.published.iterdir()]

    def hf_hub_download(self, _name, file, *, force_download):
        if force_download or not (self.cache / file).exists():
            shutil.copy(self.published / file, self.cache)
        return str(self.cache / file)

    def try_to_load_from_cache(self, _name, file):
        return str(self.cache / file) if (self.cache / file).exists() else None

    def fetched(self):
        return {file.name for file in self.cache.iterdir()}


@pytest.fixture
def hub(tmp_path, monkeypatch):
    stand_in = Hub(tmp_path)
    for function in ("list_repo_files", "hf_hub_download", "try_to_load_from_cache"):
        monkeypatch.setattr(f"huggingface_hub.{function}", getattr(stand_in, function))
    return stand_in


def test_without_the_extra_it_says_how_to_get_it(cli, monkeypatch):
    uninstall_extras(monkeypatch)
    assert "pip install '.[names]'" in cli.refusal("fetch-model")


@needs_names
def test_only_what_is_needed_is_fetched(cli, hub):
    tiny_model(hub.published)
    for name in ("pytorch_model.bin", "training_args.bin", "modeling.py", "README.md", "vocab.txt"):
        (hub.published / name).touch()
    assert Path(cli.json("fetch-model", NAME)["path"]) == hub.cache
    assert hub.fetched() == {"config.json", "model.safetensors", "tokenizer.json", "tokenizer_config.json"}


@needs_names
def test_the_configured_model_is_the_default(cli, hub, tmp_path):
    tiny_model(hub.published)
    (tmp_path / "trailview.toml").write_text(f'[privacy]\nnames_model = "{NAME}"')
    assert f"{NAME} is ready" in cli("fetch-model", "--config", tmp_path / "trailview.toml").out


@needs_names
def test_nothing_is_fetched_of_a_model_with_only_pickles(cli, hub):
    (tiny_model(hub.published) / "model.safetensors").rename(hub.published / "pytorch_model.bin")
    assert "has no model.safetensors" in cli.refusal("fetch-model", NAME)
    assert hub.fetched() == set()


@needs_names
def test_the_weights_of_a_useless_model_are_not_fetched(cli, hub):
    tiny_model(hub.published, labels=("NOUN", "VERB"))
    assert "no label for people or places" in cli.refusal("fetch-model", NAME)
    assert hub.fetched() == {"config.json"}


@needs_names
def test_a_damaged_download_is_mended_as_the_error_says(cli, hub):
    tiny_model(hub.published)
    (hub.cache / "model.safetensors").write_text("half")
    assert f"run `trailview fetch-model {NAME} --again`" in cli.refusal("fetch-model", NAME)
    assert "is ready" in cli("fetch-model", NAME, "--again").out


@needs_names
def test_a_hub_that_cannot_be_reached(cli, monkeypatch):
    def fail(_name):
        raise ConnectionError("no route\nand much more")

    monkeypatch.setattr("huggingface_hub.list_repo_files", fail)
    assert "was not fetched (no route)" in cli.refusal("fetch-model", NAME)


@needs_names
def test_a_folder_is_only_checked(cli, hub):
    assert cli.json("fetch-model", tiny_model(hub.published))["path"] == str(hub.published)
    assert hub.fetched() == set()
