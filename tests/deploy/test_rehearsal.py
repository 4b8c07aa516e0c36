"""The real deploy script and the real SAM, against the account in cloud.py. Deployments are slow, so the
tests share one site, and those that deploy it again come last."""

import zipfile
from io import BytesIO
from urllib.parse import urlsplit

import boto3
import pypdfium2
import pytest

from bench import cold_start
from bingo.store import fingerprint
from bingo.store.dynamo import DynamoTable
from bingo.store.migrations import full_pass
from tests.deploy.cloud import Cloud
from tests.deploy.runtime import bytecode_tag, native_bundle
from tests.deploy.template import REGION
from tests.support.barometer import store_cards
from tests.support.games import squares
from tests.support.gateway import gateway_event
from tests.support.pictures import open_png, qr_texts
from tests.support.process import Served, bingo
from tests.support.world import World, full_marks

DOMAIN = "bingo.example"
CERTIFICATE = "arn:aws:acm:us-east-1:123456789012:certificate/abc"


@pytest.fixture(scope="module")
def cloud(checkout, tmp_path_factory):
    with Cloud(native_bundle(tmp_path_factory.mktemp("bundle"), checkout.path)).running() as cloud:
        succeeds(checkout.deploy("--brevo-sender-name", 'El "Bingo" de Begoña'))
        yield cloud


@pytest.fixture
def site(cloud):
    return Served(None, cloud.url, None)


def succeeds(result):
    assert result.returncode == 0, result.stdout
    return result.stdout


def setting(stack, name):
    return stack["WebFunction"]["Environment"]["Variables"][name]


def sing_bingo(site):
    _, card = site.call("POST", "/api/cards", {})
    sung = {"marks": full_marks(card), "nick": "Begoña ⚡"}
    assert site.call("POST", f"/api/cards/{card['id']}/complete", sung, card["secret"])[0] == 200
    return card


def test_a_second_pass_gives_the_functions_their_address(cloud):
    assert [setting(stack, "BINGO_SITE_URL") for stack, _ in cloud.changes] == ["", cloud.url]
    assert setting(cloud.stack, "BREVO_SENDER_NAME") == 'El "Bingo" de Begoña'


def test_a_deployment_stamps_the_table_invalidates_and_leaves_no_card(cloud):
    items = boto3.client("dynamodb").scan(TableName=cloud.outputs["TableName"])["Items"]
    assert {(item["pk"]["S"], item["sk"]["S"]) for item in items if item["sk"]["S"] != "counter"} == {
        fingerprint.KEY,
        full_pass.DONE,
    }
    listed = boto3.client("cloudfront").list_invalidations(DistributionId=cloud.outputs["DistributionId"])
    assert listed["InvalidationList"]["Quantity"] == 1


def test_lambda_is_sent_arm64_libraries_and_bytecode_and_no_tools(cloud):
    code = cloud.stack["WebFunction"]["Code"]
    assert code == cloud.stack["RenderFunction"]["Code"] == cloud.stack["BarometerFunction"]["Code"]
    stored = boto3.client("s3").get_object(Bucket=code["S3Bucket"], Key=code["S3Key"])
    bundle = zipfile.ZipFile(BytesIO(stored["Body"].read()))
    names = set(bundle.namelist())
    machines = {bundle.open(name).read(20)[18] for name in names if name.endswith(".so")}
    assert machines == {183}  # ELF's number for arm64.
    tag = bytecode_tag()
    for folder, _, module in (name.rpartition("/") for name in names if name.endswith(".py")):
        bytecode = f"{folder}/__pycache__/{module[:-3]}.{tag}.pyc".lstrip("/")
        assert bundle.open(bytecode).read(5)[4] == 1  # By hash, and never checked against the source.
    tools = {"awscrt", "moto", "pelican", "pytest", "tests", "uvicorn"}
    assert not {name.partition("/")[0] for name in names} & tools
    assert sum(each.file_size for each in bundle.infolist()) < 250e6  # Lambda's limit.


def test_a_card_is_played_to_a_diploma_that_verifies(cloud, site):
    card = sing_bingo(site)
    status, page = site.call("GET", f"/v/{card['id']}")
    assert (status, "Begoña ⚡" in page, cloud.invoked[-1]) == (200, True, "WebFunction")
    _, diploma = site.call("GET", f"/v/{card['id']}/diploma.png")
    assert qr_texts(open_png(diploma)) == [f"{cloud.url}/v/{card['id']}"]
    assert cloud.invoked[-1] == "RenderFunction"


def test_a_batch_is_printed_and_its_winner_checked(cloud, site):
    _, game = site.call("POST", "/api/games", {"title": "Quedada del club"})
    path, key = f"/api/games/{game['id']}", game["secret"]
    _, batch = site.call("POST", f"{path}/batches", {"count": 3}, key)
    card = batch["cards"][0]

    _, pdf = site.call("GET", batch["pdfUrl"].removeprefix(cloud.url))
    assert cloud.invoked[-1] == "RenderFunction"
    pages = pypdfium2.PdfDocument(pdf)
    (link,) = qr_texts(pages[0].render(scale=2).to_pil())
    assert (len(pages), link) == (3, f"{cloud.url}/p/{game['id']}/{card['label']}".upper())
    status, page = site.call("GET", urlsplit(link).path)
    assert (status, card["label"] in page) == (200, True)

    site.call("PUT", f"{path}/calls", {"calls": squares(card), "revision": 0}, key)
    _, verdict = site.call("POST", f"{path}/check", {"label": card["label"]}, key)
    assert verdict["newWins"] == ["line", "bingo"]


def test_a_guest_wins_on_a_phone_and_the_room_shares_one_fetch_a_second(cloud, site, monkeypatch):
    _, game = site.call("POST", "/api/games", {"title": "Quedada del club", "phones": 5})
    path = f"/api/games/{game['id']}"
    _, ticket = site.call("POST", f"{path}/tickets", {"name": "Begoña", "requestId": "16 random letters"})
    site.call("PUT", f"{path}/calls", {"calls": squares(ticket), "revision": 0}, game["secret"])

    def winners(at):
        monkeypatch.setattr(cloud.edge, "now", lambda: at)
        return [each["serial"] for each in site.call("GET", f"{path}/live")[1]["winners"]]

    assert winners(at=0) == []
    site.call("POST", f"{path}/tickets/1/shout", {"prize": "bingo", "round": 1}, ticket["secret"])
    invoked = len(cloud.invoked)
    assert (winners(at=0.9), winners(at=1), len(cloud.invoked)) == ([], [1], invoked + 1)


def test_a_group_is_founded_and_previewed_within_the_functions_roles(site):
    _, card = site.call("POST", "/api/cards", {})
    founding = {"name": "Los de la A-4", "joinPolicy": "open", "publicBoard": True, "alias": "Begoña"}
    _, group = site.call("POST", "/api/groups", founding | {"cardId": card["id"]}, card["secret"])
    assert open_png(site.call("GET", f"/g/{group['id']}/preview.png")[1]).size == (1200, 630)


def test_the_schedule_works_the_barometer_out_and_cloudfront_keeps_each_month(cloud, site, monkeypatch):
    def read(query="", at=0):
        monkeypatch.setattr(cloud.edge, "now", lambda: at)
        return site.call("GET", f"/api/barometer{query}")

    store_cards(World(DynamoTable(boto3.client("dynamodb"), "table")), 20, picnic=2)
    assert read()[1]["at"] is None
    (schedule,) = cloud.stack.of_type("AWS::Scheduler::Schedule").values()
    cloud.invoke(schedule["Target"]["Arn"].removesuffix(".Arn"), {})

    assert read("?other=1", at=3599)[1]["at"] is None
    _, latest = read(at=3600)
    assert (latest["situations"][0]["id"], latest["situations"][0]["caused"]) == ("picnic", 20)
    assert (read(f"?month={latest['month']}"), read("?month=2001-01")[0]) == ((200, latest), 404)
    assert open_png(site.call("GET", "/v/barometro/preview.png")[1]).size == (1200, 630)
    assert cloud.invoked[-1] == "RenderFunction"


def test_a_call_outside_a_functions_role_would_fail_here(cloud):
    render = boto3.client("dynamodb", aws_access_key_id="RenderFunction", aws_secret_access_key="testing")
    with pytest.raises(render.exceptions.ClientError, match="AccessDenied"):
        render.put_item(TableName="table", Item={"pk": {"S": "card#1"}, "sk": {"S": "card"}})


def test_a_takedown_by_the_stacks_name_takes_effect_at_once(site, tmp_path):
    card = sing_bingo(site)
    erased = bingo("admin", "--stack", "bingo", "erase-card", card["id"], cwd=tmp_path)
    assert erased.returncode == 0, erased.stderr
    assert [site.call("GET", f"/v/{card['id']}{tail}")[0] for tail in ("", "/diploma.png")] == [404, 404]


def test_the_first_card_loads_nothing_that_draws(cloud):
    _, loaded = cold_start.run(cloud.bundle, cold_start.FIRST_CARD, cold_start.function_settings())
    assert loaded & {"bingo", *cold_start.HEAVY} == {"bingo"}


def test_an_unknown_path_gets_the_404_page_and_the_api_its_own_error(site):
    for path in ("/nada", "/static/nada.js"):
        status, page = site.call("GET", path)
        assert (status, "Aquí no hay nada" in page) == (404, True)
    status, refusal = site.call("GET", "/api/cards/00000000")
    assert (status, refusal["error"]) == (404, "not_found")


@pytest.mark.parametrize("function", ["WebFunction", "RenderFunction"])
def test_the_gateways_own_address_is_no_way_in(cloud, function):
    assert cloud.invoke(function, gateway_event("GET", "/api/health"))["statusCode"] == 403


def test_a_secret_that_is_not_the_tables_is_refused_before_anything_changes(cloud, checkout):
    arn = boto3.client("secretsmanager").create_secret(Name="other", SecretString="x" * 32)["ARN"]
    result = checkout.deploy("--secret-arn", arn)
    assert (result.returncode, "another server secret" in result.stdout) == (1, True)
    assert len(cloud.changes) == 2


def test_a_release_with_a_domain_a_new_theme_and_a_restored_table_loses_nothing(cloud, checkout, site):
    card, old_files = sing_bingo(site), cloud.files()
    dynamo = boto3.client("dynamodb")
    dynamo.restore_table_to_point_in_time(SourceTableName="table", TargetTableName="restored")
    for project in (checkout.path, cloud.bundle / "bingo/_project"):
        (project / "theme/static/new.txt").write_text("A new release")

    said = succeeds(
        checkout.deploy_unbuilt("--domain", DOMAIN, "--certificate-arn", CERTIFICATE, "--table", "restored")
    )

    assert "CNAME" in said
    ((stack, files_at_the_change),) = cloud.changes[2:]
    assert files_at_the_change == cloud.files() > old_files
    assert setting(stack, "BREVO_SENDER_NAME") == 'El "Bingo" de Begoña'
    assert setting(stack, "BINGO_TABLE") == "restored"
    ttl = dynamo.describe_time_to_live(TableName="restored")["TimeToLiveDescription"]
    assert ttl == {"TimeToLiveStatus": "ENABLED", "AttributeName": "ttl"}
    # All through CloudFront's own name.
    assert site.call("GET", f"/api/cards/{card['id']}", secret=card["secret"])[0] == 200
    _, diploma = site.call("GET", f"/v/{card['id']}/diploma.png")
    assert qr_texts(open_png(diploma)) == [f"https://{DOMAIN}/v/{card['id']}"]

    # Deploying again changes nothing. Nor would building again, since the functions' builds were alike.
    succeeds(checkout.python("-c", f"from infra.stack import Stack; Stack('bingo', '{REGION}').deploy({{}})"))
    assert len(cloud.changes) == 3
