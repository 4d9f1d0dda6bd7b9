import pytest

from trailview.text.matching import route, template


@pytest.mark.parametrize("segment", ["17", "ord_8f3a2", "ada%40example.org", "[EMAIL-1]"])
def test_a_route_has_no_origin_query_or_id(segment):
    assert route(f"https://a.test/v2/orders/{segment}/items?page=2") == "/v2/orders/:id/items"


def test_messages_that_differ_in_numbers_and_ids_have_one_template():
    assert template("order a1b2c3d4 is -3.5 short") == template("order 77 is 12 short") == "order # is # short"
