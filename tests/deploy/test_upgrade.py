"""A released stack with old records in its table, upgraded by the real deploy script."""

from pathlib import Path

import boto3
import pytest
from markupsafe import escape
from samtranslator.yaml_helper import yaml_parse

from bingo.store.dynamo import DynamoTable
from bingo.store.migrations.upgrades import is_old
from tests.deploy.cloud import Cloud
from tests.deploy.runtime import native_bundle
from tests.deploy.template import Resolved, source, translate
from tests.deploy.updating import harm
from tests.support.formats import SNAPSHOTS, fill, held_by_users
from tests.support.process import Served

RELEASED = yaml_parse((Path(__file__).parent / "released.yaml").read_text())
OLD_ASSET = "static/0ld/js/game.js"


def rename_the_table(resources):
    resources["Table"]["Properties"]["TableName"] = "bingo"


def lengthen_the_secret(resources):
    resources["ServerSecret"]["Properties"]["GenerateSecretString"]["PasswordLength"] = 80


def drop_a_route(resources):
    del resources["RenderFunction"]["Properties"]["Events"]["CardPreview"]


@pytest.mark.parametrize(
    ("edit", "found"),
    [
        (lambda resources: None, []),
        (rename_the_table, ["Table is replaced"]),
        (lengthen_the_secret, ["ServerSecret is replaced"]),
        (drop_a_route, ["The stage keeps the settings of ANY /c/{id}/preview.png"]),
    ],
)
def test_the_template_harms_no_released_stack_though_an_edit_could(edit, found):
    template = source()
    edit(template["Resources"])
    assert harm(Resolved(RELEASED), Resolved(translate(template))) == found


def test_an_upgrade_keeps_the_table_the_secret_the_address_and_the_settings(checkout, tmp_path):
    held = held_by_users(SNAPSHOTS[0])
    with Cloud(native_bundle(tmp_path / "bundle", checkout.path)).running() as cloud:
        settings = {"CloudFrontUrl": cloud.url, "AlertEmail": "a@bingo.example", "RequestsPerSecond": "900"}
        settings["MonthlyBudget"] = "10"
        cloud.apply(cloud.resolve(RELEASED, settings))
        cloud.cloudformation.status, before = "UPDATE_COMPLETE", cloud.outputs
        secrets = boto3.client("secretsmanager")
        secrets.put_secret_value(SecretId=before["SecretArn"], SecretString=held["serverSecret"])
        table = fill(DynamoTable(boto3.client("dynamodb"), before["TableName"]), SNAPSHOTS[0])
        boto3.client("s3").put_object(Bucket=before["BucketName"], Key=OLD_ASSET, Body=b"")
        stored = list(table.scan())
        assert any(map(is_old, stored))

        cloud.account.quota = 50
        result = checkout.deploy_unbuilt()

        assert result.returncode == 0, result.stdout
        assert "500 requests a second, under its throttle of 900" in result.stdout.splitlines()[-1]
        assert len(cloud.changes) == 2
        assert cloud.outputs.items() >= before.items()
        assert cloud.stack.parameters.items() >= settings.items()
        assert {item.key for item in table.scan() if not is_old(item)} >= {item.key for item in stored}
        [budget] = boto3.client("budgets").describe_budgets(AccountId="123456789012")["Budgets"]
        assert budget["BudgetLimit"]["Amount"] == "10"
        assert OLD_ASSET in cloud.files()
        site = Served(None, cloud.url, None)
        for path, nick in held["diplomas"].items():
            assert escape(nick) in site.call("GET", path)[1]
            assert site.call("GET", f"{path}/diploma.png")[1].startswith(b"\x89PNG")
        diploma = held["replies"][0]
        assert site.call("GET", diploma["path"], secret=diploma["secret"])[0] == 200
