"""What a deployment does for the table, beyond what the template can."""

import boto3

from bingo.common.keys import Keys
from bingo.errors import SetupError
from bingo.settings import check_secret
from bingo.store import fingerprint
from bingo.store.dynamo import DynamoTable
from bingo.store.migrations import full_pass
from bingo.store.records import Store


def stamp(table: str, secret_arn: str, region: str) -> None:
    """Stamp a new table with the secret's fingerprint, or refuse a table that another secret filled."""
    keys = _keys(secret_arn, region)
    try:
        fingerprint.stamp(Store(_table(table, region)), keys.fingerprint)
    except SetupError:
        raise SetupError(
            f"The table {table} was filled under another server secret than {secret_arn}, so none of its "
            "links or labels would work. Name a pair that belong together with --table and --secret-arn."
        ) from None


def migrate(table: str, secret_arn: str, region: str) -> int:
    """Call it only once the new functions are live, since the old ones can't read what it writes."""
    return full_pass.migrate(_table(table, region), _keys(secret_arn, region))


def protect(table: str, region: str) -> None:
    """Turn on TTL and backups, which are both off in a table that was restored from a backup."""
    dynamo = boto3.client("dynamodb", region)
    ttl = dynamo.describe_time_to_live(TableName=table)["TimeToLiveDescription"]
    if ttl["TimeToLiveStatus"] == "DISABLED":
        dynamo.update_time_to_live(
            TableName=table, TimeToLiveSpecification={"AttributeName": "ttl", "Enabled": True}
        )
    dynamo.update_continuous_backups(
        TableName=table, PointInTimeRecoverySpecification={"PointInTimeRecoveryEnabled": True}
    )


def _table(name: str, region: str) -> DynamoTable:
    return DynamoTable(boto3.client("dynamodb", region), name)


def _keys(secret_arn: str, region: str) -> Keys:
    stored = boto3.client("secretsmanager", region).get_secret_value(SecretId=secret_arn)
    return Keys(check_secret(stored.get("SecretString", ""), f"The secret {secret_arn}"))
