"""`bingo admin stats`"""

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Callable

import msgspec

from bingo.commands.admin.progress import counting
from bingo.commands.admin.target import Target
from bingo.features.census import take_census
from bingo.features.context import system_clock
from bingo.site.content import load_pool


def register(add_parser: Callable[..., ArgumentParser]) -> None:
    parser = add_parser("stats", help="count cards, diplomas, groups, games and marks, as JSON")
    parser.set_defaults(task=_print)


def _print(target: Target, _: Namespace) -> None:
    census = take_census(counting(target.table().scan(), "Counted"), load_pool(), system_clock())
    print(json.dumps(msgspec.to_builtins(census), indent=2))
