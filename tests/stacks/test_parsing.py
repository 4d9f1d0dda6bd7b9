import pytest

from trailview.stacks.parsing import own_frame, parse_stack


@pytest.mark.parametrize(
    "stack",
    [
        "Error: a@b.test:1\n    at x (/app/node_modules/p/i.js:1:1)\n    at node:internal/t:2:2\n    at async save (https://a.test/src/n.js?v=1:7:3)",
        "x@https://a.test/node_modules/p.js:1:1\nasync*save@https://a.test/src/n.js:7:3",
        "forEach@[native code]\nsave@https://a.test/src/n.js:7:3\nglobal code@https://a.test/m.js:1:1",
        "E\n at emit (events.js:3:2)\n at save (webpack-internal:///(app-pages)/./src/n.js:7:3)",
        "E\n at eval (eval at save (https://a.test/src/n.js:7:3), <anonymous>:1:1)",
        'Traceback (most recent call last):\n  File "m.py", line 1, in main\n  File "src/n.js", line 7, in save',
    ],
)
def test_the_frame_is_the_first_of_the_apps_own(stack):
    assert str(own_frame(parse_stack(stack))) == "save src/n.js:7"


def test_a_jvm_stack_passes_over_the_runtime():
    stack = "E\n\tat java.util.ArrayList.get(ArrayList.java:4)\n\tat shop.Cart.total(Cart.kt:12)"
    assert str(own_frame(parse_stack(stack))) == "shop.Cart.total Cart.kt:12"


@pytest.mark.parametrize("stack", [None, 7, "", "E\n at x (/app/node_modules/p/i.js:1:1)"])
def test_there_may_be_no_frame_of_the_apps_own(stack):
    assert own_frame(parse_stack(stack)) is None
