"""`names_model` in a trailview.toml."""

import pytest

from trailview.bundle.config import load_config
from trailview.bundle.policy_saving import save_policy
from trailview.errors import TrailviewError
from trailview.model.config import Policy


def settings(folder, value):
    (folder / "trailview.toml").write_text(f"[privacy]\nnames_model = {value}\n")
    return folder / "trailview.toml"


def model_in(file):
    return load_config(file).privacy.names_model


def test_a_name_is_on_the_hub_unless_a_folder_beside_the_file_has_it(tmp_path):
    file = settings(tmp_path, '"models/german"')
    assert model_in(file) == "models/german"
    (tmp_path / "models/german").mkdir(parents=True)
    assert model_in(file) == str(tmp_path / "models/german")


def test_a_path_is_a_folder_even_where_there_is_none(tmp_path):
    assert model_in(settings(tmp_path, '"./german"')) == str(tmp_path / "german")


@pytest.mark.parametrize("value", ['""', "3", '["a"]', r'"a\u0000"'])
def test_anything_else_is_refused_by_name(tmp_path, value):
    with pytest.raises(TrailviewError, match=r"`privacy\.names_model`: must be"):
        model_in(settings(tmp_path, value))


@pytest.mark.parametrize("value", ['"acme/names"', '"./german"', '"../models/german"'])
def test_saved_decisions_keep_it(tmp_path, value):
    file = settings(tmp_path, value)
    assert model_in(save_policy(Policy(also=("zebu",)), file, None)) == model_in(file)
    assert model_in(save_policy(load_config(file).privacy, tmp_path / "new.toml", None)) == model_in(file)
