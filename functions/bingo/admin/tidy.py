"""`bingo admin tidy`"""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable

from bingo.admin.target import Target
from bingo.common.spanish import counted
from bingo.store.migrations import full_pass


def register(add_parser: Callable[..., ArgumentParser]) -> None:
    parser = add_parser(
        "tidy", help="bring every record to the current format; serve, import and deploy do too"
    )
    parser.set_defaults(task=_tidy)


def _tidy(target: Target, _: Namespace) -> None:
    ctx = target.context()
    full_pass.reopen(ctx.store.table)
    print(f"Updated {counted(full_pass.migrate(ctx.store.table, ctx.keys), 'record', 'records')}.")
