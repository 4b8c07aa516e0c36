"""`bingo admin export`, `import` and `backup`"""

import shutil
import sys
import tempfile
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TypeVar

from bingo.commands.admin.progress import counting
from bingo.commands.admin.target import Target
from bingo.commands.data_folder import DataFolder
from bingo.errors import SetupError
from bingo.features.kinds import KINDS
from bingo.rules.keys import Keys
from bingo.store import backup, fingerprint
from bingo.store.records import Store
from bingo.store.table import Item, Put

T = TypeVar("T")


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
    items = (item for item in table.scan() if item.key != fingerprint.KEY)  # The header carries it.
    value = stamp.value if stamp else Keys(target.secret).fingerprint
    sys.stdout.buffer.writelines(backup.export_lines(counting(items, "Exported"), value))
    print("The server secret is not in the export, and restoring needs it. Keep a copy.", file=sys.stderr)


def _import(target: Target, arguments: Namespace) -> None:
    """The whole file is checked, and then held against the store, before anything is written."""
    with tempfile.TemporaryFile() as copy:
        shutil.copyfileobj(sys.stdin.buffer, copy)

        def read(verb: str) -> Iterator[Item]:
            copy.seek(0)
            header, items = backup.read_export(copy, KINDS)
            fingerprint.require_same(header.fingerprint, Keys(target.secret).fingerprint)
            return counting(items, verb)

        total = sum(1 for _ in read("Checked"))
        store, own = Store(target.table(create=True)), Keys(target.secret).fingerprint
        fingerprint.verify(store, own)
        changes = backup.changes_to_restore(store.table, read("Compared"))
        pending = {change.key: change.expected for change in changes}
        clashes = [key for key, version in pending.items() if version]
        if clashes and not arguments.overwrite:
            raise SetupError(
                f"Nothing imported: the store holds {len(clashes)} of these records with other content, "
                f"such as {' '.join(clashes[0])}. Add --overwrite to replace them."
            )
        fingerprint.claim(store, own)
        puts = (Put(item, pending[item.key]) for item in read("Imported") if item.key in pending)
        backup.commit_all(store.table, puts)
    new, same = len(pending) - len(clashes), total - len(pending)
    print(f"Done: {new} new, {len(clashes)} overwritten, {same} already there.", file=sys.stderr)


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
