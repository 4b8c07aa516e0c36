"""What can be known of an account before changing it. Each finding says what to do."""

from collections.abc import Iterator

import boto3
from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError, HTTPClientError
from botocore.exceptions import ConnectionError as NoConnection

from bingo.errors import SetupError

REQUESTS_A_LAMBDA = 10  # Lambda allows this many requests a second for each unit of the concurrency quota.
OUTSIDE_THE_EU = {"eu-west-2", "eu-central-2"}  # London and Zurich.
_SHORT_TIMEOUTS = Config(
    connect_timeout=5, read_timeout=10, retries={"mode": "standard", "total_max_attempts": 2}
)


def identity(region: str) -> str:
    """Whose credentials these are. It refuses a region or credentials that can't deploy."""
    try:
        session = boto3.Session()
        if region not in session.get_available_regions("lambda"):
            raise SetupError(f"{region!r} is not an AWS region. Give --region one such as eu-west-1.")
        return session.client("sts", region, config=_SHORT_TIMEOUTS).get_caller_identity()["Arn"]
    except (NoConnection, HTTPClientError) as error:
        raise SetupError(f"AWS is out of reach ({error}). Check the network, and deploy again.") from None
    except BotoCoreError as error:
        raise SetupError(
            f"There are no usable AWS credentials ({error}). Run `aws login`, or set AWS_PROFILE."
        ) from None
    except ClientError as error:
        raise SetupError(
            f"AWS refuses the credentials in {region} ({error.response['Error']['Code']}). Run `aws login` "
            "again. If they work elsewhere, enable this region in the console, under Account."
        ) from None


def warnings(region: str, requests_per_second: float) -> list[str]:
    """Problems that wouldn't stop the deployment, but may stop the site later."""
    found = list(_region_warnings(region))
    for subject, check in (
        ("plan", _plan_warnings()),
        ("Lambda quota", _quota_warnings(region, requests_per_second)),
    ):
        try:
            found += check
        except (BotoCoreError, ClientError) as error:
            found.append(f"The account's {subject} could not be read ({error}). See docs/deploying.md.")
    return found


def _region_warnings(region: str) -> Iterator[str]:
    if not region.startswith("eu-") or region in OUTSIDE_THE_EU:
        yield f"{region} is outside the EU. Say so in the privacy page, or choose another with --region."
    if boto3.Session().region_name != region:
        yield f"`bingo admin --stack` and `aws` will not look in {region}: export AWS_DEFAULT_REGION={region}"


def _plan_warnings() -> Iterator[str]:
    state = boto3.client("freetier", "us-east-1", config=_SHORT_TIMEOUTS).get_account_plan_state()
    if state["accountPlanType"] == "FREE":
        yield (
            "The account is on the Free plan. AWS closes it, site and diplomas included, after six months or "
            "when its credit is spent. Upgrade to the Paid plan in the Billing console before launch."
        )


def _quota_warnings(region: str, requests_per_second: float) -> Iterator[str]:
    limits = boto3.client("lambda", region, config=_SHORT_TIMEOUTS).get_account_settings()["AccountLimit"]
    quota = limits["ConcurrentExecutions"]
    if quota * REQUESTS_A_LAMBDA < requests_per_second:
        yield (
            f"The account may run {quota} Lambdas at once in {region}, which caps the site at "
            f"{quota * REQUESTS_A_LAMBDA} requests a second, under its throttle of {requests_per_second:g}. "
            'Ask for 1,000 "Concurrent executions" in Service Quotas before launch or an event.'
        )
