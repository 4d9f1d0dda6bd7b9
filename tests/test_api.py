import pytest

import trailview


def test_the_python_api(demo, tmp_path):
    bundle = trailview.open_bundle(demo)
    assert isinstance(bundle.summary(), trailview.Summary) and bundle.summary().verdict == "fail"
    assert [event.payload["st"] for event in bundle.events(where="kind:net.res status:>=400")] == [422, 500, 500]
    assert (bundle.failures()[0].frame, bundle.failures()[0].times, bundle.notices) == (
        "priceVehicle src/fares.ts:88",
        2,
        [],
    )
    with pytest.raises(trailview.TrailviewError):
        trailview.open_bundle(tmp_path / "missing")
