"""The store that an admin task works on."""

import sys
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from bingo import wiring
from bingo.context import Context
from bingo.errors import SetupError
from bingo.settings import LOCAL_URL, Settings
from bingo.store import fingerprint
from bingo.store.data_folder import DataFolder
from bingo.store.table import Table


@dataclass(frozen=True)
class Target:
    settings: Settings
    folder: DataFolder

    @cached_property
    def secret(self) -> str:
        if secret := wiring.configured_secret(self.settings) or self.folder.saved_secret():
            return secret
        raise SetupError(
            f"This needs the server secret. Set BINGO_SECRET, or put it in {self.folder.secret_file}."
        )

    def table(self, *, create: bool = False) -> Table:
        if self.settings.table:
            return wiring.dynamo_table(self.settings.table)
        if not create:
            self.require_database()
        return self.folder.open_table()

    def require_database(self) -> None:
        if not (self.folder.database.exists() and self.folder.database.stat().st_size):
            raise SetupError(f"There is no store at {self.folder.database}. Name one with --data or --stack.")

    def context(self) -> Context:
        ctx = wiring.make_context(
            self.settings, self.table(), self.secret, self.settings.site_url or LOCAL_URL
        )
        fingerprint.verify(ctx.store, ctx.keys.fingerprint)
        return ctx


def choose_target(settings: Settings, data: Path, stack: str | None) -> Target:
    if stack:
        outputs = _outputs(stack)
        settings = replace(
            settings,
            table=outputs["TableName"],
            secret=None,
            secret_arn=outputs["SecretArn"],
            site_url=outputs["SiteUrl"],
        )
    folder = DataFolder(data)
    store = f"DynamoDB table {settings.table}" if settings.table else f"SQLite file {folder.database}"
    print(f"Store: {store}", file=sys.stderr)
    return Target(settings, folder)


def _outputs(stack: str) -> dict[str, str]:
    import boto3
    from botocore.exceptions import BotoCoreError, ClientError

    try:
        [found] = boto3.client("cloudformation").describe_stacks(StackName=stack)["Stacks"]
    except (BotoCoreError, ClientError) as error:
        raise SetupError(f"Cannot read the stack {stack}: {error}") from error
    outputs = {output["OutputKey"]: output["OutputValue"] for output in found.get("Outputs", [])}
    if missing := {"TableName", "SecretArn", "SiteUrl"} - outputs.keys():
        raise SetupError(f"The stack {stack} has no {min(missing)} output. Is it the bingo's?")
    return outputs
