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


@pytest.mark.parametrize(
    ("library", "own", "expected"),
    [
        ("at apply (native)", "at pay (address at index.android.bundle:1:482)", "pay index.android.bundle:1:482"),
        (
            "at anonymous (address at InternalBytecode.js:1:9)",
            "at pay (http://10.0.2.2:8081/index.bundle//&platform=android&dev=true:70:4)",
            "pay index.bundle:70:4",
        ),
        (
            "#0      List.[] (dart:core/array.dart:2:3)\n#1      Dio.fetch (package:dio/src/dio.dart:5:4)",
            "<asynchronous suspension>\n#2      Cart.build.<anonymous closure> (package:ferry/cart.dart:42:19)",
            "Cart.build.<anonymous closure> package:ferry/cart.dart:42",
        ),
        (
            "package:flutter/src/a.dart 1:2  Element.build",
            "package:ferry/cart.dart 42:19   Cart.build",
            "Cart.build package:ferry/cart.dart:42",
        ),
        (
            "\tat okhttp3.RealCall.execute(RealCall.kt:1)\n\tat java.base@17/java.lang.Thread.run(Native Method)",
            "\tat a.Cart$$SpringCGLIB$$0.pay(<generated>:1)\n\tat app//a.Cart.pay$lambda$0(Cart.kt:5) ~[main/:na]",
            "a.Cart.pay$lambda$0 Cart.kt:5",
        ),
        ("at androidx.a.B.c(Unknown Source:2)", "at a.Cart.pay(Unknown Source)", "a.Cart.pay"),
        (
            "0   CoreFoundation   0x00000001804b70ec __exceptionPreprocess + 172\n1   libobjc.A.dylib  0x01 throw + 5",
            "2   Ferry Go         0x0000000100f3c2a4 -[Cart total] + 120",
            "-[Cart total] Ferry Go",
        ),
        ("0 UIKitCore 0x01 f + 1", "1 Ferry 0x02 Cart.total() + 120 (Cart.swift:12)", "Cart.total() Cart.swift:12"),
        (
            "at Acme.Sdk.Send(Int32 a)",
            "at Shop.Cart.Pay[T](T a) in /src/Cart.cs:line 7",
            "Shop.Cart.Pay[T] /src/Cart.cs:7",
        ),
        ("/gems/rack-3/lib/a.rb:1:in `call'", "/app/cart.rb:7:in 'Cart#pay'", "Cart#pay /app/cart.rb:7"),
        ("#0 /app/vendor/a/B.php(1): B->c()", "#1 /app/src/Cart.php(7): Cart->pay()", "Cart->pay /app/src/Cart.php:7"),
        ("f@moz-extension://a/b.js:1:1", "promise callback*pay/<@https://a.test/c.js:7:1", "pay/< c.js:7"),
    ],
)
def test_each_runtime_has_its_own_form_and_libraries(library, own, expected):
    assert own_frame(parse_stack(library)) is None or "Acme" in library
    assert str(own_frame(parse_stack(f"{library}\n{own}"))) == expected


@pytest.mark.parametrize(
    ("address", "is_own"),
    [
        ("https://unpkg.com/vue@3/dist/anything.js", False),
        ("https://cdn.jsdelivr.net/npm/chart.js", False),
        ("https://a.test/js/chunk-vendors.8f2a.js", False),
        ("https://a.test/assets/react-vendor-Bx1_a.js", False),
        ("https://a.test/_next/static/chunks/framework-2c79e2a6.js", False),
        ("https://a.test/polyfills-FFHMD2TL.js", False),
        ("https://a.test/zone.js", False),
        ("https://a.test/lib/jquery-3.7.1.min.js", False),
        ("https://a.test/vue.global.prod.js", False),
        ("https://a.test/crumbtrail.iife.js", False),
        ("chrome-extension://abc/content.js", False),
        ("https://cdn.a.test/assets/index-Dj0h.js", True),
        ("https://a.test/src/vendors.js", True),
        ("https://a.test/assets/Vendors-Bx1a.js", True),
        ("https://a.test/timezone.js", True),
        ("https://a.test/react-app.js", True),
        ("/srv/crumbtrail-demo/routes/vendor.js", True),
    ],
)
def test_a_library_is_known_by_its_host_or_its_file(address, is_own):
    assert (own_frame(parse_stack(f"E\n at f ({address}:1:2)")) is not None) is is_own
