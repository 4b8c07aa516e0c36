"""`bingo admin tidy`"""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable

from bingo.commands.admin.target import Target
from bingo.features.groups.closing import let_stranded_lapse
from bingo.rules.spanish import counted


def register(add_parser: Callable[..., ArgumentParser]) -> None:
    parser = add_parser("tidy", help="let the groups that the first release kept for ever expire")
    parser.set_defaults(task=_tidy)


def _tidy(target: Target, _: Namespace) -> None:
    print(f"Mended {counted(let_stranded_lapse(target.context()), 'group', 'groups')}.")
