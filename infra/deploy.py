"""`make deploy`: the whole site, from this checkout to AWS. Every step is safe to repeat."""

import argparse
import os
import re
import sys
from collections.abc import Mapping, Sequence

from botocore.exceptions import BotoCoreError, ClientError

from bingo.common.spanish import counted
from bingo.errors import SetupError, Unavailable
from bingo.site.content import load_pool, load_site
from infra import budget, data, preflight
from infra.publish import Bucket, built_site, invalidate
from infra.smoke import smoke_test
from infra.stack import Stack

DEFAULT_REGION = "eu-west-1"
DEFAULT_THROTTLE = "300"  # The template's.
OPTIONS = {  # By the template's parameter that each sets.
    "DomainName": ("--domain", "such as bingo.gruxon.com"),
    "CertificateArn": ("--certificate-arn", "the domain's certificate, in us-east-1"),
    "AlertEmail": ("--alert-email", "who hears of alarms and of the budget"),
    "MonthlyBudget": ("--budget", "US dollars a month; 0 for no alert"),
    "RequestsPerSecond": ("--requests-per-second", "the throttle for all visitors together"),
    "BrevoKeyArn": ("--brevo-key-arn", "a secret that holds Brevo's API key"),
    "BrevoSenderEmail": ("--brevo-sender-email", "the address that mail is sent from"),
    "BrevoSenderName": ("--brevo-sender-name", "the name that mail is sent under"),
    "RestoredTableName": ("--table", "a table to use instead of the stack's own"),
    "RestoredSecretArn": ("--secret-arn", "a server secret to use instead of the stack's own"),
}


def deploy(stack: Stack, parameters: Mapping[str, str]) -> None:
    _check_content()
    if "" in (parameters.get("RestoredTableName"), parameters.get("RestoredSecretArn")):
        raise SetupError("Clearing --table or --secret-arn would make a new, blank one. Name the one to use.")
    caller = preflight.identity(stack.region)
    live = stack.outputs()
    remembered = stack.parameters()
    throttle = {**remembered, **parameters}.get("RequestsPerSecond", DEFAULT_THROTTLE)
    warnings = preflight.warnings(stack.region, _rate(throttle))
    # A table and a secret that don't match are refused while the site that is live is still untouched.
    table = parameters.get("RestoredTableName", live.table if live else "")
    secret_arn = parameters.get("RestoredSecretArn", live.secret_arn if live else "")
    if table and secret_arn:
        data.stamp(table, secret_arn, stack.region)

    _step(f"{'Updating' if live else 'Creating'} the stack {stack.name} in {stack.region}, as {caller}")
    _warn(warnings)
    _step("Building the functions")
    stack.build()
    if live:
        _step("Uploading the assets that the new functions' pages will name")
        Bucket(live.bucket, stack.region).add_assets(built_site(live.site_url))

    _step("Deploying the stack")
    outputs = stack.deploy({**parameters, **({"CloudFrontUrl": live.cloudfront_url} if live else {})})
    if not live and outputs.site_url == outputs.cloudfront_url:
        _step("Deploying again, to give the functions their address")
        outputs = stack.deploy({"CloudFrontUrl": outputs.cloudfront_url})
    data.stamp(outputs.table, outputs.secret_arn, stack.region)
    if parameters.get("RestoredTableName"):
        data.protect(outputs.table, stack.region)

    _step("Uploading the site")
    site = built_site(outputs.site_url)
    Bucket(outputs.bucket, stack.region).publish(site)
    invalidate(outputs.distribution, stack.region)

    _step("Bringing stored records up to date")
    updated = data.migrate(outputs.table, outputs.secret_arn, stack.region)
    print(f"Updated {counted(updated, 'record', 'records')}.")

    if budget.is_wanted(settings := stack.parameters()) or budget.is_wanted(remembered):
        _step("Setting the budget")
        budget.match(stack, settings)

    _step("Trying it")
    smoke_test(outputs.cloudfront_url, site)  # A domain's DNS may not point here yet.
    print(f"\nEl Bingo del Cargador is at {outputs.site_url}")
    if outputs.site_url != outputs.cloudfront_url:
        print(f"That name needs a CNAME record to {outputs.cloudfront_url.partition('://')[2]}")
    _warn(warnings)  # Again, since SAM's output has buried them.


def _check_content() -> None:
    if placeholders := load_site().controller.placeholders:
        raise SetupError(
            f"The privacy page must say who runs the site. Fill in {', '.join(placeholders)} "
            "under [controller] in content/site.toml."
        )
    load_pool()


def _rate(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        raise SetupError(f"--requests-per-second must be a number, not {text!r}.") from None


def _warn(warnings: Sequence[str]) -> None:
    for warning in warnings:
        print(f"Warning: {warning}", flush=True)


def _step(title: str) -> None:
    print(f"\n==> {title}", flush=True)


def _stack_name(text: str) -> str:
    """CloudFront's names are made from it, and hold 64 characters."""
    if not re.fullmatch(r"[A-Za-z][A-Za-z0-9-]{0,31}", text):
        raise argparse.ArgumentTypeError("must be up to 32 letters, digits and dashes, a letter first")
    return text


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="make deploy", description="Deploy the site to AWS.")
    parser.add_argument("--stack", type=_stack_name, default="bingo", help="default: %(default)s")
    region = os.environ.get("AWS_DEFAULT_REGION") or DEFAULT_REGION
    parser.add_argument("--region", default=region, help=f"default: $AWS_DEFAULT_REGION, or {DEFAULT_REGION}")
    kept = parser.add_argument_group(
        "settings", "The stack keeps each until it is given again; '' clears one."
    )
    for parameter, (option, meaning) in OPTIONS.items():
        kept.add_argument(option, dest=parameter, metavar="VALUE", help=meaning)
    given = vars(parser.parse_args(argv))
    try:
        parameters = {name: given[name] for name in OPTIONS if given[name] is not None}
        deploy(Stack(given["stack"], given["region"]), parameters)
    except (SetupError, Unavailable, BotoCoreError, ClientError, OSError) as error:
        print(f"deploy: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


if __name__ == "__main__":
    sys.exit(main())
