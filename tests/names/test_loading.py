import json

import pytest

from tests.support.extras import marks_for
from tests.support.models import tiny_model
from trailview.errors import TrailviewError
from trailview.names.loading import load
from trailview.optional import NAMES

pytestmark = marks_for(NAMES)


def refusal(model):
    with pytest.raises(TrailviewError) as raised:
        load(str(model))
    assert "\n" not in str(raised.value)
    return str(raised.value)


def configure(folder, **settings):
    file = folder / "config.json"
    file.write_text(json.dumps(json.loads(file.read_text()) | settings))


def test_a_model_that_was_not_fetched_says_what_to_run():
    assert "run `trailview fetch-model nobody/nothing`" in refusal("nobody/nothing")


def test_a_folder_that_is_not_there(tmp_path):
    assert "is no folder with a model's config.json" in refusal(tmp_path / "gone")


def test_a_model_for_another_task(tmp_path):
    assert "no token-classification model" in refusal(tiny_model(tmp_path, head="ForSequenceClassification"))


def test_a_model_that_labels_other_things(tmp_path):
    assert "no label for people or places" in refusal(tiny_model(tmp_path, labels=("NOUN", "VERB")))


def test_pickled_weights_are_not_loaded(tmp_path):
    (tiny_model(tmp_path) / "model.safetensors").rename(tmp_path / "pytorch_model.bin")
    assert "has no model.safetensors" in refusal(tmp_path)


def test_a_config_cannot_name_other_weights(tmp_path):
    configure(tiny_model(tmp_path), transformers_weights="adapter_model.bin")
    assert "other weights can run code" in refusal(tmp_path)


def test_a_models_own_code_is_not_run(tmp_path):
    configure(tiny_model(tmp_path), model_type="own", auto_map={"AutoConfig": "own.Config"})
    (tmp_path / "own.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    assert "does not load" in refusal(tmp_path)
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize("name", ["config.json", "model.safetensors", "tokenizer.json"])
def test_a_file_that_is_cut_off(tmp_path, name):
    file = tiny_model(tmp_path) / name
    file.write_bytes(file.read_bytes()[:200])
    assert "does not load" in refusal(tmp_path)


def test_a_missing_tokenizer(tmp_path):
    for file in tiny_model(tmp_path).glob("tokenizer*"):
        file.unlink()
    assert "does not load" in refusal(tmp_path)


def test_missing_weights_are_not_made_up(tmp_path):
    configure(tiny_model(tmp_path), num_hidden_layers=2)
    assert "some of its weights are missing" in refusal(tmp_path)
