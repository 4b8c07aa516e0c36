"""A new process's CPU time up to its first card, against the least that any boto3 function would spend."""

import json
import os
import resource
import subprocess
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import boto3

from bench.figure import Figure
from tests.deploy.cloud import Cloud
from tests.deploy.runtime import ISOLATED, native_bundle
from tests.support.dynamo import create_dynamo_table
from tests.support.gateway import gateway_event
from tests.support.world import SECRET, SITE

PAIRS = 21
HEAVY = {"jinja2", "PIL", "reportlab", "segno"}
BASELINE = """
import os, boto3
boto3.client("secretsmanager").get_secret_value(SecretId=os.environ["BINGO_SECRET_ARN"])
boto3.client("dynamodb").get_item(TableName="bingo", Key={"pk": {"S": "a"}, "sk": {"S": "a"}})
"""
FIRST_CARD = f"""
from bingo.aws import web
assert web({gateway_event("POST", "/api/cards", {})}, None)["statusCode"] == 201
"""


def function_settings():
    """Makes a table and a secret in the account that is running."""
    create_dynamo_table(boto3.client("dynamodb"), "bingo")
    arn = boto3.client("secretsmanager").create_secret(Name="bingo", SecretString=SECRET)["ARN"]
    settings = {"BINGO_TABLE": "bingo", "BINGO_SECRET_ARN": arn, "BINGO_SITE_URL": SITE}
    return os.environ | settings | {"AWS_LAMBDA_INITIALIZATION_TYPE": "on-demand"}


def run(bundle, code, environment):
    """CPU seconds, and the packages loaded. Like a function, the process never gets to shut down."""
    report = "import json, os; print(json.dumps(list(sys.modules)), flush=True); os._exit(0)"
    script = f"import sys; sys.path.insert(0, {str(bundle)!r})\n{code}\n{report}"
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    result = subprocess.run([*ISOLATED, "-c", script], env=environment, capture_output=True, text=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    assert result.returncode == 0, result.stderr
    seconds = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return seconds, {name.partition(".")[0] for name in json.loads(result.stdout)}


def figures():
    with TemporaryDirectory() as folder, Cloud(native_bundle(Path(folder))).running() as cloud:
        environment = function_settings()
        _, loaded = run(cloud.bundle, FIRST_CARD, environment)
        # Each pair runs back to back, so whatever else the machine is doing weighs on both alike.
        pairs = [
            [run(cloud.bundle, code, environment)[0] for code in (BASELINE, FIRST_CARD)] for _ in range(PAIRS)
        ]
    yield Figure(
        "boto3, the secret and one DynamoDB call", 1000 * median(base for base, _ in pairs), "ms CPU"
    )
    yield Figure("The web handler and its first card", 1000 * median(ours for _, ours in pairs), "ms CPU")
    yield Figure(
        "Cold start against boto3 alone", median(ours / base for base, ours in pairs), "×", at_most=1.25
    )
    yield Figure("Of Jinja2, Pillow, ReportLab and segno, loaded by then", len(HEAVY & loaded), at_most=0)
