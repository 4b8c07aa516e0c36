"""`bingo admin`"""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from pathlib import Path

from bingo.admin import erase, newsletter, stats, tidy, transfer
from bingo.admin.target import choose_target
from bingo.settings import Settings
from bingo.store import data_folder


def register(add_parser: Callable[..., ArgumentParser]) -> None:
    parser = add_parser("admin", help="count, erase, list, back up and restore stored data")
    where = parser.add_mutually_exclusive_group()
    where.add_argument(
        "--data",
        type=Path,
        default=data_folder.DEFAULT,
        metavar="DIR",
        help="a data folder (default: %(default)s)",
    )
    where.add_argument("--stack", metavar="NAME", help="a deployed stack")
    tasks = parser.add_subparsers(required=True, metavar="TASK")
    for module in (erase, newsletter, stats, tidy, transfer):
        module.register(tasks.add_parser)
    parser.set_defaults(run=run)


def run(arguments: Namespace, settings: Settings) -> None:
    arguments.task(choose_target(settings, arguments.data, arguments.stack), arguments)
