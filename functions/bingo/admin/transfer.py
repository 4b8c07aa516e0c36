"""`bingo admin export`, `import` and `backup`"""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from bingo.admin import mending
from bingo.admin.kinds import KINDS
from bingo.admin.progress import counting
from bingo.admin.target import Target
from bingo.barometer import service as barometer
from bingo.common.keys import Keys
from bingo.errors import SetupError
from bingo.store import export, fingerprint, sweeping
from bingo.store.data_folder import DataFolder
from bingo.store.migrations import full_pass
from bingo.store.records import Store
from bingo.store.sqlite import SqliteTable
from bingo.store.staging import Staging


def register(add_parser: Callable[..., ArgumentParser]) -> None:
    add_parser("export", help="write every record to standard output").set_defaults(task=_export)
    parser = add_parser("import", help="restore an export from standard input")
    parser.add_argument("--overwrite", action="store_true", help="replace stored records that differ")
    parser.set_defaults(task=_import)
    parser = add_parser("backup", help="copy a data folder and its secret, even while it is served")
    parser.add_argument("folder", type=Path, metavar="DIR", help="a new or empty folder")
    parser.set_defaults(task=_back_up)


def _export(target: Target, _: Namespace) -> None:
    table = target.table()
    stamp = Store(table).get(fingerprint.Fingerprint, fingerprint.KEY)
    # DynamoDB can't be read at one moment, so `import` mends what changed while it was being read.
    stored = table.snapshot() if isinstance(table, SqliteTable) else table.scan()
    items = (item for item in stored if item.key not in (fingerprint.KEY, full_pass.DONE, sweeping.KEY))
    value = stamp.value if stamp else Keys(target.secret).fingerprint
    sys.stdout.buffer.writelines(export.export_lines(counting(items, "Exported"), value))
    print("The server secret is not in the export, and restoring needs it. Keep a copy.", file=sys.stderr)


def _import(target: Target, arguments: Namespace) -> None:
    """The whole file is checked, and then compared with the store, before anything is written."""
    header, numbered = export.read_export(sys.stdin.buffer, KINDS)
    own = Keys(target.secret).fingerprint
    fingerprint.require_same(header.fingerprint, own)
    with closing(Staging()) as staging:
        staging.fill(counting(numbered, "Checked"))
        store = Store(target.table(create=True))
        fingerprint.verify(store, own)
        new, differing, same, example = staging.compare(
            counting(staging.items(), "Compared"),
            store.table,
            (lambda *_: None) if arguments.overwrite else barometer.survivor,
        )
        if example and not arguments.overwrite:
            raise SetupError(
                f"Nothing imported: the store holds {differing} of these records with other content, "
                f"such as {' '.join(example)}. Add --overwrite to replace them."
            )
        fingerprint.stamp(store, own)
        full_pass.reopen(store.table)  # First, so that the next start finishes the job if this is killed.
        export.commit_all(store.table, counting(staging.puts(), "Imported"))
    ctx = target.context()
    full_pass.migrate(store.table, ctx.keys)
    mended = 0
    for finding in mending.mend(ctx):
        mended += 1
        print(f"Mended: {finding}", file=sys.stderr)
    ending = f" {mended} mended." if mended else ""
    print(f"Done: {new} new, {differing} overwritten, {same} already there.{ending}", file=sys.stderr)


def _back_up(target: Target, arguments: Namespace) -> None:
    if target.settings.table:
        raise SetupError("`backup` copies a SQLite data folder. For a DynamoDB table, use `export`.")
    target.require_database()
    target.folder.copy_to(DataFolder(arguments.folder))
    print(f"Backed up to {arguments.folder}. To run on it: bingo serve --data {arguments.folder}")
    if not target.folder.secret_file.exists():
        print(
            "The server secret is not in the folder, and the backup needs it. Keep a copy.", file=sys.stderr
        )
