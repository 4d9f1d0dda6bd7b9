"""The demo's test signs in and pays. In the failing run the server answers 500, and the page's script then throws."""

from __future__ import annotations

from trailview.formats.exchanges.writing import Message
from trailview.formats.playwright.demo.recorder import ORIGIN, PAGE_ID, Recorder
from trailview.model.json import Json

_EMAIL = "ada@example.org"
_PASSWORD = "Tern-Quill-58!"
_COOKIE = "sid=k7Qp2Vx9LmR4tWz8NcB3"
_FILE = "/ci/shop/e2e/checkout.spec.ts"
_SOURCE = f"""\
import {{ expect, test }} from '@playwright/test';

test.beforeEach(async ({{ page }}) => {{
  await page.goto('/login');
  await page.getByLabel('Email').fill('{_EMAIL}');
  await page.getByLabel('Password').fill('{_PASSWORD}');
  await page.getByRole('button', {{ name: 'Sign in' }}).click();
}});

test('pays with a coupon', async ({{ page }}) => {{
  await test.step('pay for the cart', async () => {{
    await page.getByLabel('Coupon').fill('SPRING');
    await page.getByRole('button', {{ name: 'Pay' }}).click();
  }});
  await expect(page.getByRole('status')).toHaveText('Order placed');
}});
"""
_EXPECT_LINE = 15
_EXPECT_TIMEOUT_MS = 5000
_EXPECT_ATTEMPTS = 8
_EXPECT_ERROR = (
    "Error: \x1b[2mexpect(\x1b[22m\x1b[31mlocator\x1b[39m\x1b[2m).\x1b[22mtoHaveText(expected) failed\n\n"
    "Locator:  getByRole('status')\n"
    'Expected: \x1b[32m"Order placed"\x1b[39m\n'
    'Received: \x1b[31m"Something went wrong"\x1b[39m\n'
    f"Timeout:  {_EXPECT_TIMEOUT_MS}ms\n"
)


def generate(*, passing: bool = False) -> dict[str, bytes]:
    test = Recorder("checkout.spec.ts:10 › pays with a coupon", _FILE, _SOURCE)
    with test.step("hook", "Before Hooks"), test.step("hook", "beforeEach hook", 3):
        with test.step("fixture", 'Fixture "page"'):
            test.event("page", {"pageId": PAGE_ID})
        _sign_in(test)
    with test.step("test.step", "pay for the cart", 11):
        _fill(test, 12, "/cart", "Coupon", "SPRING", _cart(coupon="", aim="Coupon"))
        _pay(test, passing=passing)
    _expect_an_order(test, passing=passing)
    with test.step("hook", "After Hooks"), test.step("fixture", 'Fixture "page"'):
        test.wait(30)
    return test.members()


def _field(label: str, value: str, aim: str) -> Json:
    type_ = "password" if label == "Password" else "text"
    attributes = {"__playwright_value_": value, "type": type_, **_mark(label, aim)}
    return ["P", {}, ["LABEL", {}, f"{label} ", ["INPUT", attributes]]]


def _mark(name: str, aim: str) -> dict[str, str]:
    return {"__playwright_target__": ""} if name == aim else {}


def _form(email: str, password: str, aim: str) -> list[Json]:
    button = ["BUTTON", _mark("Sign in", aim), "Sign in"]
    return [["H1", {}, "Sign in"], _field("Email", email, aim), _field("Password", password, aim), button]


def _cart(*, coupon: str = "SPRING", aim: str = "", status: str = "") -> list[Json]:
    goods = ["UL", {}, ["LI", {}, "2 × sweet pea seeds"], ["LI", {}, "1 × trowel"]]
    button = ["BUTTON", _mark("Pay", aim), "Pay"]
    return [["H1", {}, "Your cart"], goods, _field("Coupon", coupon, aim), button, ["P", {"role": "status"}, status]]


def _sign_in(test: Recorder) -> None:
    with test.call("goto", "Navigate", 4, {"url": "/login", "waitUntil": "load"}):
        test.log(f'navigating to "{ORIGIN}/login", waiting until "load"')
        test.exchange("GET /login", 200, Message("<h1>Sign in</h1>", "text/html"))
        test.snapshot("after", "/login", *_form("", "", ""))
    _fill(test, 5, "/login", "Email", _EMAIL, _form("", "", "Email"))
    _fill(test, 6, "/login", "Password", _PASSWORD, _form(_EMAIL, "", "Password"))
    with test.call("click", "Click", 7, {"selector": 'internal:role=button[name="Sign in"i]'}):
        _click(test, "/login", "Sign in", _form(_EMAIL, _PASSWORD, "Sign in"))
        sent = Message(f'{{"email":"{_EMAIL}","password":"{_PASSWORD}"}}')
        test.exchange(
            "POST /api/login", 200, Message('{"ok":true}', headers={"Set-Cookie": f"{_COOKIE}; HttpOnly"}), sent
        )
        test.exchange(
            "GET /cart", 200, Message("<h1>Your cart</h1>", "text/html"), Message(headers={"Cookie": _COOKIE})
        )
        test.snapshot("after", "/cart", *_cart(coupon=""))


def _fill(test: Recorder, line: int, path: str, label: str, value: str, page: list[Json]) -> None:
    test.wait(300)
    with test.call("fill", f'Fill "{value}"', line, {"selector": f'internal:label="{label}"i', "value": value}):
        test.log(f"waiting for getByLabel('{label}')")
        test.log(f'  fill("{value}")')
        test.snapshot("action", path, *page)


def _click(test: Recorder, path: str, name: str, page: list[Json]) -> None:
    test.log(f"waiting for getByRole('button', {{ name: '{name}' }})")
    test.snapshot("action", path, *page)
    test.log("  performing click action")
    test.wait(3)


def _pay(test: Recorder, *, passing: bool) -> None:
    sent = Message('{"cart":"c_81","coupon":"SPRING"}', headers={"Cookie": _COOKIE})
    with test.call("click", "Click", 13, {"selector": 'internal:role=button[name="Pay"i]'}):
        _click(test, "/cart", "Pay", _cart(aim="Pay"))
        if passing:
            test.exchange("POST /api/checkout", 201, Message('{"order":{"id":1042}}'), sent)
            test.snapshot("after", "/cart", *_cart(status="Order placed"))
            return
        test.exchange("POST /api/checkout", 500, Message('{"error":"coupon has no rate"}'), sent)
        echo = "Failed to load resource: the server responded with a status of 500 (Internal Server Error)"
        test.console("error", echo, "/api/checkout")
        test.wait(8)
        message = "Cannot read properties of undefined (reading 'id')"
        test.page_error("TypeError", message, f"showOrder ({ORIGIN}/js/cart.js:48:31)")
        test.snapshot("after", "/cart", *_cart(status="Something went wrong"))


def _expect_an_order(test: Recorder, *, passing: bool) -> None:
    params = {
        "selector": "internal:role=status",
        "expression": "to.have.text",
        "expectedText": [{"string": "Order placed"}],
        "isNot": False,
        "timeout": _EXPECT_TIMEOUT_MS,
    }
    with test.call("expect", 'Expect "toHaveText"', _EXPECT_LINE, params):
        test.log("waiting for getByRole('status')")
        if passing:
            return
        for _ in range(_EXPECT_ATTEMPTS):
            test.log('  locator resolved to <p role="status">Something went wrong</p>')
            test.log('  unexpected value "Something went wrong"')
            test.wait(_EXPECT_TIMEOUT_MS / _EXPECT_ATTEMPTS)
        test.throw(_EXPECT_ERROR)
    test.fail(_EXPECT_ERROR, _EXPECT_LINE)
