from trailview.render.json_tree import json_lines


def test_detail_opens_stacks_inner_json_and_base64():
    value = {"stk": "Error\n  at f", "body": '{"a": {"b": "c"}}', "png": "aB3/" * 300}
    rows = {row.text.strip(): row.path for row in json_lines(value)}
    assert rows["at f"] == "stk" and rows['"b": "c"'] == "body.a.b" and '"png": base64, 900 B' in rows


def test_marks_stand_at_their_values_or_where_those_are_missing():
    marks = {("a", "b"): "masked", ("a", "gone", 0): "dropped"}
    assert [row.text for row in json_lines({"a": {"b": 1}, "c": [1, 2]}, marks)] == [
        "{",
        '  "a": {',
        '    "b": 1  ‹masked›',
        "    gone.0  ‹dropped›",
        "  },",
        '  "c": [1, 2]',
        "}",
    ]
