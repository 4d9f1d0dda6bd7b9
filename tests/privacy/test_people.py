"""Records that hold a person, labels in prose, devices, forms; and the evidence that looks like them."""

import gzip
import json

import pytest

from tests.support.leaks import found, noise
from tests.support.replays import chunk_name, replay_of, session_with, words_at
from tests.support.samples import LOG, stream_of
from trailview.bundle.bundle import Bundle

CODE = "aB3" + noise(20) + "9zQ"


@pytest.fixture
def copied(folder, scrubbed):
    def copy(payload, *options, kind="note"):
        line = (scrubbed(folder(stream_of((0, kind, payload))), *options) / LOG).read_text()
        return json.dumps(json.loads(line)["d"], ensure_ascii=False)

    return copy


@pytest.mark.parametrize(
    ("record", "gone", "kept"),
    [
        ({"name": "Oluwa Zenk", "city": "Tobermory", "email": "[REDACTED]", "tier": "gold"}, "Zenk Tobermory", "gold"),
        ({"table": "patients", "after": {"diagnosis": "asthma", "salary": 41250, "ward": "B"}}, "asthma 41250", "ward"),
        ({"nachname": "Öztürk", "ort": "Bremen", "geburtsdatum": "3. März 1971"}, "Öztürk Bremen 1971", "nachname"),
        ({"电话": "138 0013 8000", "姓名": "王小明"}, "0013 王小明", "姓名"),
        ({"address": {"line2": "Top Yard", "zip": "75001", "type": "home"}}, "Yard 75001", "home"),
        ({"dob": {"day": 9, "month": 11, "year": 1971}}, "1971 11", "month"),
        ({"latitude": 56.62231, "longitude": -6.07234, "zoom": 14}, "56.62 6.07", "14"),
        ({"name": "Oak Shelf", "sku": "S1", "email": "sales@corp.io"}, "corp.io", "Shelf"),
    ],
)
def test_a_persons_record_goes_and_its_keys_stay(copied, record, gone, kept):
    copy = copied(record)
    assert [word for word in gone.split() if word in copy] == []
    assert kept in copy


@pytest.mark.parametrize(
    "record",
    [
        {"name": "TypeError", "city": "any", "email": True},
        {"email": "Email", "name": "Name", "city": "City"},
        {"labels": {"lastName": "Nachname", "password": "Mot de passe"}},
        {"table": "products", "after": {"name": "Harbour Lamp", "condition": "used"}},
        {"address": {"address": "127.0.0.1", "family": "IPv4", "port": 3000}},
    ],
)
def test_other_records_stay_whole(copied, record):
    assert json.loads(copied(record)) == record


@pytest.mark.parametrize(
    ("record", "gone"),
    [
        ({"fullName": "Jörg Süßkind", "file": "joerg_suesskind.png"}, "suesskind"),
        ({"street": "Calle del Pino 8", "url": "/mapa/calle-del-pino-8"}, "pino"),
    ],
)
def test_a_known_value_goes_in_another_spelling(copied, record, gone):
    assert gone not in copied(record)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("born on 3rd of May 1971", "1971"),
        ("D.O.B. May 3, 1971", "1971"),
        ("passport no. K4471902", "4471902"),
        ("sort code 20-45-77", "45-77"),
        ("please ring her on 612 40 77 19", "40 77"),
        ("joignable au 06.39.98.72.15", "98.72"),
        ("Sehr geehrte Frau Obermeier, danke", "Obermeier"),
        ("zip_code=75011&step=2", "75011"),
        ("收货人：林晓月，手机号：13912004471，已发货", "晓月"),
        ("收货人：林晓月，手机号：13912004471，已发货", "4471"),
        ("수령인: 한도윤, 연락처: 010-3301-4471", "도윤"),
        ("ФИО: Белкина Ольга, дата рождения: 03.05.1971", "Белкина"),
        ("ФИО: Белкина Ольга, дата рождения: 03.05.1971", "1971"),
        ("livrer au 4 bis rue des Lilas, merci", "Lilas"),
        ("entregar na Rua das Oliveiras, 77", "Oliveiras"),
        ("mail to r.osei@mailbox.org", "osei"),
        ("mail to jo.name@mailbox.org", "jo.name"),
        ("password=Mr.Robot", "Robot"),
        ("password=xk.qv7731", "qv7731"),
        ("Tel:\n4471 9023", "9023"),
        ("left 0161 496 0733 as a contact", "0733"),
        ("joined from a4:83:e7:1b:90:2c", "1b:90"),
        ("paired with Oluwa's iPhone", "Oluwa"),
        ("via host-81-2-69-142.dsl.example.net", "69-142"),
        ("/maps/@56.62231,-6.07234,14z", "62231"),
        ('name="user[password]"\r\nContent-Type: text/plain\r\n\r\nfern moss\r\n--b', "moss"),
        ('waiting for getByLabel("Password")\n  - fill("Wren-41")', "Wren"),
        ("page.fill('#password', 'Wren-41')", "Wren"),
        (f'<meta name="csrf-token" content="{CODE}">', CODE),
        (f'<input value="{CODE}" type="hidden" name="_token">', CODE),
        (f"/auth/callback?code={CODE}&state=1", CODE),
    ],
)
def test_a_value_in_prose_goes(copied, text, value):
    assert value not in copied({"text": text})


@pytest.mark.parametrize(
    "text",
    [
        "call finished at 2026-03-14 09:35:00",
        "received message 1773481005286",
        "sms queue drained in 1 200 000 ms",
        "loaded next@15.0.0-canary.rc",
        "post({password:form.password})",
        "post({password:e.pw})",
        "const password = form.password.value;",
        "mutation Login($password: String!) {",
        "onSave@main.jsbundle:41:7",
        "moved blk_-4980916519894289629",
        "needs tool>=3.12.1.40",
        "{password:e.password,token:function(t){}}",
        "/voucher?code=SPRING2026SALE",
        "00:00:00:00:00:00",
        "vessel ee35fe3fafbd moved to x=836",
        "span be554f0a91c7d2e3 ended",
        "错误：库存不足，状态：失败",
    ],
)
def test_evidence_that_looks_like_one_stays(copied, text):
    assert json.loads(copied({"text": text})) == {"text": text}


def test_a_password_that_was_shown_in_its_field_goes(copied):
    payload = {"el": {"tag": "INPUT", "type": "text", "name": "newPassword"}, "val": "Wren-41", "ev": "input"}
    assert "Wren" not in copied(payload, kind="inp")


def test_a_listed_word_renames_none_of_the_formats_keys(copied):
    copy = copied({"method": "method", "rows": {"Heronsgate": 1}}, "--also=method", "--also=Heronsgate")
    assert json.loads(copy) == {"method": "[VALUE-1]", "rows": {"[VALUE-2]": 1}}


def test_a_replay_loses_what_is_split_over_nodes_or_hidden_and_still_plays(folder, scrubbed):
    body = (
        f'<p>To <b>ozenk</b>@<span>mailbox.org</span></p><p>Sent</p><input type="hidden" name="_csrf" value="{CODE}">'
    )
    copy = Bundle.open(scrubbed(folder(session_with(replay_of(body)))))
    assert words_at(copy, 0) == "To [SPLIT-1]@[SPLIT-1] Sent"
    with copy.source.open(chunk_name(0)) as chunk:
        assert CODE.encode() not in gzip.decompress(chunk.read())


def test_an_iban_in_lower_case_is_found_after_a_hash_in_its_place(folder, scrubbed):
    iban = "de89370400440532013000"
    stream = stream_of(*((0, "note", {"text": f"paid to {account}"}) for account in ("7f3a9c01d2e4", iban)))
    assert iban not in (scrubbed(folder(stream)) / LOG).read_text()


@pytest.mark.parametrize(
    "text", ["ФАМИЛИЯ=Орлова", "**фамилия**: Орлова", "<фамилия>Орлова</фамилия>", "7号 12姓名：Орлова"]
)
def test_a_label_in_another_script_takes_any_sign(text):
    assert found(text) == [("name", "Орлова")]
