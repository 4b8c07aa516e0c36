import gzip
import json
from base64 import b64encode

import boto3
import pytest

from bingo import aws, log
from tests.support.gateway import gateway_event, reply_body
from tests.support.pictures import open_png, qr_texts
from tests.support.world import SECRET, SITE, full_marks


@pytest.fixture(autouse=True)
def cold_function(dynamo, monkeypatch):
    arn = boto3.client("secretsmanager").create_secret(Name="bingo", SecretString=SECRET)["ARN"]
    for name, value in {"BINGO_TABLE": "bingo", "BINGO_SECRET_ARN": arn, "BINGO_SITE_URL": SITE}.items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr(log, "to_stderr", lambda: None)
    aws._handler.cache_clear()


def test_a_card_is_played_to_its_diploma_through_gateway_events():
    card = json.loads(reply_body(aws.web(gateway_event("POST", "/api/cards", {}), None)))
    bingo = {"marks": full_marks(card), "nick": "Begoña ⚡"}
    aws.web(gateway_event("POST", f"/api/cards/{card['id']}/complete", bingo, secret=card["secret"]), None)

    page = aws.web(gateway_event("GET", f"/v/{card['id']}", headers={"accept-encoding": "gzip"}), None)
    assert "Begoña ⚡" in gzip.decompress(reply_body(page)).decode()
    diploma = aws.render(gateway_event("GET", f"/v/{card['id']}/diploma.png"), None)
    assert qr_texts(open_png(reply_body(diploma))) == [f"{SITE}/v/{card['id']}"]


def test_a_file_larger_than_any_other_body_arrives_whole():
    data = "Café frío\nSeñal débil".encode("cp1252").ljust(200_000, b"\n")
    event = gateway_event("POST", "/api/lists/file", headers={"content-length": str(len(data))})
    reply = aws.render(event | {"body": b64encode(data).decode(), "isBase64Encoded": True}, None)
    assert json.loads(reply_body(reply))["situations"] == ["Café frío", "Señal débil"]


@pytest.mark.parametrize("path", ["/%76", "/v/李⚡"])
def test_the_path_is_not_decoded_twice(path):
    assert aws.web(gateway_event("GET", path), None)["statusCode"] == 404


def test_head_has_no_body():
    reply = aws.web(gateway_event("HEAD", "/v"), None)
    assert (reply["statusCode"], reply["body"]) == (200, "")
