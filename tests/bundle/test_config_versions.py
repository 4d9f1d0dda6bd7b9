"""Every later release must read each version of `trailview.toml`. Its sample is never edited."""

from tests.support.hars import DATA
from trailview.bundle.config import load_config
from trailview.model.config import Policy


def test_the_settings_of_version_1_are_read_whole():
    config = load_config(DATA / "trailview-1.toml")
    assert config.sources == (str(DATA / "dist"),)
    assert config.ignore == ("kind:con chat.vendor.example",)
    assert config.privacy == Policy(
        also=("Quillfern",),
        allow=("*@shop.example",),
        allow_exactly=("5*7",),
        drop=("con.args",),
        keep=("nav.to",),
        patterns=(("customer number", r"CUS-\d+"),),
        is_strict=True,
        names_model="dslim/bert-base-NER",
    )
