"""What a deployment does for the table, beyond what the template can."""

import boto3

from bingo.errors import SetupError
from bingo.rules.keys import Keys
from bingo.settings import check_secret
from bingo.store import fingerprint
from bingo.store.dynamo import DynamoTable
from bingo.store.records import Store


def claim(table: str, secret_arn: str, region: str) -> None:
    """Stamp a new table with the secret's fingerprint, or refuse a table that another secret filled."""
    stored = boto3.client("secretsmanager", region).get_secret_value(SecretId=secret_arn)
    keys = Keys(check_secret(stored.get("SecretString", ""), f"The secret {secret_arn}"))
    try:
        fingerprint.claim(Store(DynamoTable(boto3.client("dynamodb", region), table)), keys.fingerprint)
    except SetupError:
        raise SetupError(
            f"The table {table} was filled under another server secret than {secret_arn}, so none of its "
            "links or labels would work. Name a pair that belong together with --table and --secret-arn."
        ) from None


def protect(table: str, region: str) -> None:
    """A table that comes from a backup has neither TTL nor backups of its own."""
    dynamo = boto3.client("dynamodb", region)
    ttl = dynamo.describe_time_to_live(TableName=table)["TimeToLiveDescription"]
    if ttl["TimeToLiveStatus"] == "DISABLED":
        dynamo.update_time_to_live(
            TableName=table, TimeToLiveSpecification={"AttributeName": "ttl", "Enabled": True}
        )
    dynamo.update_continuous_backups(
        TableName=table, PointInTimeRecoverySpecification={"PointInTimeRecoveryEnabled": True}
    )
