"""Starting on a data folder, for `bingo serve` and for scripts. A Lambda never loads this."""

from contextlib import nullcontext

from bingo.context import Context
from bingo.errors import SetupError
from bingo.settings import Settings
from bingo.store import fingerprint
from bingo.store.data_folder import DataFolder
from bingo.store.migrations.full_pass import migrate
from bingo.store.records import Store
from bingo.store.sqlite import SqliteTable
from bingo.store.table import Table
from bingo.wiring import configured_secret, make_context


def start_on(settings: Settings, folder: DataFolder, table: Table, site_url: str) -> Context:
    """New data gets a secret, and old data is brought up to date."""
    # Of two runs that start on a new folder at once, only one may generate its secret.
    with table.together() if isinstance(table, SqliteTable) else nullcontext():
        ctx = make_context(settings, table, _secret(settings, folder, table), site_url, folder.mail)
        fingerprint.stamp(ctx.store, ctx.keys.fingerprint)
    migrate(table, ctx.keys)
    return ctx


def _secret(settings: Settings, folder: DataFolder, table: Table) -> str:
    if secret := configured_secret(settings) or folder.saved_secret():
        return secret
    if Store(table).get(fingerprint.Fingerprint, fingerprint.KEY):
        raise SetupError(
            f"The data's server secret is missing. Set BINGO_SECRET, or restore {folder.secret_file}."
        )
    return folder.generate_secret()
