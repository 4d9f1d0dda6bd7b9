import json

import pytest

from tests.support.leaks import b64, found, hits_in


def rated(text):
    return [(hit.kind.name, hit.value, hit.confidence.word) for hit in hits_in(text)]


@pytest.mark.parametrize(
    ("valid", "confidence", "invalid"),
    [
        pytest.param("219-09-9999", "medium", "219-09-9999.5", id="US"),
        pytest.param("AB 12 34 56 C", "low", "QQ 12 34 56 C", id="UK"),
        pytest.param("390.533.447-05", "high", "390.533.447-06", id="Brazil, second check digit"),
        pytest.param("111.444.777-35", "high", "111.444.777-43", id="Brazil, first check digit"),
        pytest.param("12345678Z", "medium", "12345678A", id="Spain"),
        pytest.param("X1234567-L", "medium", "Y1234567-L", id="Spain, foreigner"),
        pytest.param("11010519491231002X", "medium", "110105194912310021", id="China"),
        pytest.param("RSSMRA85T10A562S", "medium", "RSSMRA85Z10A562S", id="Italy"),
    ],
)
def test_national_ids(valid, confidence, invalid):
    assert rated(f"saw {valid} today") == [("national id", valid, confidence)]
    assert rated(f"saw {invalid} today") == []


@pytest.mark.parametrize("number", ["000-12-3456", "666-12-3456", "900-12-3456", "219-00-3456", "219-12-0000"])
def test_a_social_security_number_that_is_never_issued_is_doubtful(number):
    assert rated(number) == [("national id", number, "low")]


@pytest.mark.parametrize("number", ["219-09-9999", "AB123456C", "12345678Z", "11010519491231002X"])
def test_an_id_is_no_national_id(number):
    assert found(json.dumps({"orderId": number})) == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("GB82 WEST 1234 5698 7654 33", []),
        ("paid 4539 1488 0343 6467", [("card", "4539 1488 0343 6467", "high")]),
        ("traceId: 4539148803436467", []),
        ('{"pan":"9999 0000 1234"}', [("card", "9999 0000 1234", "medium")]),
        ('{"pan":"9999 0000 1235"}', []),
        ("ring (202) 456-1111", [("phone", "(202) 456-1111", "medium")]),
        ("ring +999 1234 5678", []),
        ("from 203.0.113.9", [("IP address", "203.0.113.9", "low")]),
        ("from 300.1.1.1 or 1.4.2.7", []),
        ('{"ip":"1.4.2.7"}', [("IP address", "1.4.2.7", "medium")]),
        ('{"nickname":"morag_t","username":"admin"}', [("user name", "morag_t", "low")]),
        ('{"dob":"1984-02-29"}', [("birth date", "1984-02-29", "medium")]),
        ('{"account_number":"31926819"}', [("bank account", "31926819", "medium")]),
        ('{"cookies":{"visit":"q8Zr2LmX9vTb","path":"/shop"}}', [("cookie", "q8Zr2LmX9vTb", "high")]),
        ('{"full_name":{"first":"Morag"}}', [("name", "Morag", "medium")]),
        ("full_name: Morag Tulloch paid twice", [("name", "Morag Tulloch", "medium")]),
        ('{"password":{"old":"Tw1ne-4417"}}', [("password", "Tw1ne-4417", "high")]),
        ('{"mnemonic":"oak fern moss reed heath"}', [("secret", "oak fern moss reed heath", "medium")]),
        ("GET /invite/q8Zr2LmX9vTb4", [("secret", "q8Zr2LmX9vTb4", "medium")]),
        ("(pin: 4071)", [("password", "4071", "medium")]),
        ("the pin is 4071", [("password", "4071", "medium")]),
        ("pin 4071", []),
        ("Basic " + b64("no colon here"), []),
    ],
)
def test_what_the_checks_accept_and_how_surely(text, expected):
    assert rated(text) == expected


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("Welcome back, Marisol Okonkwo-Brandt", "Marisol Okonkwo-Brandt"),
        ("signed in as Ingrid Vexley", "Ingrid Vexley"),
        ('{"securityAnswer": "Pellingrove"}', "Pellingrove"),
        ("the key safe code is 739154", "739154"),
        ("GET /reset/h7Kq2Zp9XwB4", "h7Kq2Zp9XwB4"),
        ("to 27 Larkspur Mews, BS8 4QT today", "27 Larkspur Mews, BS8 4QT"),
        ("<b>ren&eacute;e@gmail.com</b>", "renée@gmail.com"),
    ],
)
def test_what_an_app_says_to_its_user(text, value):
    assert [hit.value for hit in hits_in(text)] == [value]


@pytest.mark.parametrize("text", ["Welcome back, Admin", "GET /reset/password", "&unknown; &copy; 2026"])
def test_the_same_places_without_a_value(text):
    assert hits_in(text) == []
