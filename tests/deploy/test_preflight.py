"""What `make deploy` finds out about the account before it changes anything."""

import hashlib
import json

import pytest

from bingo.errors import SetupError
from infra import preflight
from infra.stack import Stack
from tests.deploy.cloud import Cloud
from tests.deploy.template import REGION


@pytest.fixture
def cloud():
    with Cloud(bundle=None).running() as cloud:
        yield cloud


@pytest.fixture
def signed_out(cloud):
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("AWS_ACCESS_KEY_ID")
        patch.delenv("AWS_SECRET_ACCESS_KEY")
        yield patch


def test_missing_credentials_are_named(signed_out):
    with pytest.raises(SetupError, match=r"no usable AWS credentials.*aws login"):
        preflight.identity(REGION)
    signed_out.setenv("AWS_PROFILE", "typo")
    with pytest.raises(SetupError, match="typo"):
        preflight.identity(REGION)


def test_the_credentials_of_aws_login_work(signed_out, tmp_path):
    session = "arn:aws:iam::123456789012:user/owner"
    keys = dict.fromkeys(("accessKeyId", "secretAccessKey", "sessionToken", "accountId"), "testing")
    token = dict.fromkeys(("refreshToken", "dpopKey", "clientId"), "testing")
    token["accessToken"] = keys | {"expiresAt": "2999-01-01T00:00:00Z"}
    (tmp_path / f"{hashlib.sha256(session.encode()).hexdigest()}.json").write_text(json.dumps(token))
    (tmp_path / "config").write_text(f"[default]\nlogin_session = {session}\n")
    signed_out.setenv("AWS_CONFIG_FILE", str(tmp_path / "config"))
    signed_out.setenv("AWS_LOGIN_CACHE_DIRECTORY", str(tmp_path))
    assert preflight.identity(REGION).startswith("arn:aws:")


def test_refused_credentials_and_a_mistyped_region_are_told_apart(cloud):
    with pytest.raises(SetupError, match="'eu-west1' is not an AWS region"):
        preflight.identity("eu-west1")
    cloud.account.refuses = "InvalidClientTokenId"
    with pytest.raises(SetupError, match=r"InvalidClientTokenId.*enable this region"):
        preflight.identity("eu-south-2")


def test_a_new_account_is_warned_of_its_plan_and_its_quota(cloud):
    assert preflight.warnings(REGION, 300) == []
    cloud.account.plan, cloud.account.quota = "FREE", 10
    plan, quota = preflight.warnings(REGION, 300)
    assert ("Paid plan" in plan, "caps the site at 100 requests a second" in quota) == (True, True)
    assert preflight.warnings(REGION, 100) == [plan]


def test_what_cannot_be_read_is_said_and_stops_nothing(cloud):
    cloud.account.refuses = "AccessDeniedException"
    assert ["could not be read" in each for each in preflight.warnings(REGION, 300)] == [True, True]


def test_london_is_outside_the_eu_and_not_where_the_other_tools_look(cloud):
    privacy, tools = preflight.warnings("eu-west-2", 300)
    assert ("privacy page" in privacy, "AWS_DEFAULT_REGION=eu-west-2" in tools) == (True, True)


@pytest.mark.parametrize(
    ("status", "advice"),
    [
        ("CREATE_FAILED", "delete-stack"),
        ("ROLLBACK_FAILED", "delete-stack"),
        ("ROLLBACK_COMPLETE", "delete-stack"),
        ("DELETE_FAILED", "Empty its bucket.*delete-stack"),
        ("UPDATE_FAILED", "rollback-stack"),
        ("UPDATE_ROLLBACK_FAILED", "continue-update-rollback"),
        ("IMPORT_ROLLBACK_FAILED", "console"),
        ("UPDATE_ROLLBACK_IN_PROGRESS", "until that ends"),
    ],
)
def test_only_a_state_that_ends_by_itself_is_waited_for(cloud, status, advice):
    cloud.cloudformation.status = status
    with pytest.raises(SetupError, match=advice) as refusal:
        Stack("bingo", REGION).outputs()
    assert ("until" in str(refusal.value)) == status.endswith("IN_PROGRESS")


def test_an_account_that_cloudfront_has_not_verified_is_sent_to_support(cloud):
    reason = "Your account must be verified before you can add new CloudFront resources."
    cloud.cloudformation.note("CREATE_IN_PROGRESS", "User Initiated")
    cloud.cloudformation.note("CREATE_FAILED", reason, "Distribution")
    cloud.cloudformation.note("CREATE_FAILED", "Resource creation cancelled", "WebFunction")
    cloud.cloudformation.status = "ROLLBACK_COMPLETE"
    with pytest.raises(SetupError, match=r"Distribution failed.*support case.*delete-stack"):
        Stack("bingo", REGION).outputs()

    cloud.cloudformation.note("CREATE_IN_PROGRESS", "User Initiated")
    cloud.cloudformation.note("CREATE_FAILED", "Rate exceeded", "Table")
    with pytest.raises(SetupError, match=r"Table failed: Rate exceeded\. The stack"):
        Stack("bingo", REGION).outputs()
