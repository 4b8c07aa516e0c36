"""The one place where settings become a store, keys and the application."""

from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from bingo.common.keys import Keys
from bingo.common.mailer import Mailer
from bingo.context import Context
from bingo.errors import SetupError
from bingo.mail.senders import Brevo, Folder
from bingo.settings import Settings, check_secret
from bingo.site.content import load_blocked_words, load_pool, load_site
from bingo.store.records import Store
from bingo.store.table import Table

if TYPE_CHECKING:
    from botocore.config import Config


def make_context(
    settings: Settings, table: Table, secret: str, site_url: str, mail_folder: Path | None = None
) -> Context:
    return Context(
        store=Store(table),
        keys=Keys(secret),
        pool=load_pool(),
        site_url=site_url,
        blocked_words=load_blocked_words(),
        mailer=_mailer(settings, mail_folder),
        rate_limits=settings.rate_limits,
    )


def _mailer(settings: Settings, folder: Path | None) -> Mailer | None:
    if not (settings.brevo_key or settings.brevo_key_arn):
        return Folder(folder) if folder else None
    api_key = cache(lambda: settings.brevo_key or fetch_secret(settings.brevo_key_arn or "").strip())
    is_default = settings.brevo_sender_name == Settings.brevo_sender_name
    sender = load_site().name if is_default else settings.brevo_sender_name
    return Brevo(settings.brevo_url, api_key, settings.brevo_sender_email or "", sender)


def configured_secret(settings: Settings) -> str | None:
    if settings.secret_arn:
        return check_secret(fetch_secret(settings.secret_arn), "The secret at BINGO_SECRET_ARN")
    return settings.secret


def dynamo_table(name: str) -> Table:
    import boto3  # A local run on SQLite never loads it.
    from botocore.exceptions import BotoCoreError

    from bingo.store.dynamo import DynamoTable

    try:
        return DynamoTable(boto3.client("dynamodb", config=_impatient()), name)
    except (BotoCoreError, ValueError) as error:
        raise SetupError(f"Cannot use the DynamoDB table {name}: {error}") from error


def fetch_secret(arn: str) -> str:
    import boto3
    from botocore.exceptions import BotoCoreError, ClientError

    try:
        secrets = boto3.client("secretsmanager", config=_impatient())
        return secrets.get_secret_value(SecretId=arn)["SecretString"]
    except (BotoCoreError, ClientError, KeyError, ValueError) as error:
        raise SetupError(f"Cannot read the text secret {arn}: {error}") from error


def _impatient() -> "Config":
    """boto3 would wait 60 s a try, and the gateway hangs up at 30."""
    from botocore.config import Config

    return Config(connect_timeout=1, read_timeout=2, retries={"mode": "standard", "total_max_attempts": 3})
