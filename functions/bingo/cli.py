"""The way in from a terminal: the `bingo` command."""

import argparse
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from dotenv import load_dotenv

from bingo.admin import command as admin
from bingo.errors import Refusal, SetupError, Unavailable
from bingo.scripting import commands as games
from bingo.server import command as serve
from bingo.settings import doubts, read_settings
from bingo.site import command as build


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="bingo", description="El Bingo del Cargador")
    parser.set_defaults(status_on_failure=1)
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for command in (serve, games, build, admin):
        command.register(commands.add_parser)
    arguments = parser.parse_args(argv)
    try:
        _load_dotenv()
        for doubt in doubts(os.environ):
            print(f"bingo: warning: {doubt}", file=sys.stderr)
        return int(arguments.run(arguments, read_settings(os.environ)) or 0)
    except (Refusal, SetupError, Unavailable, OSError) as error:
        print(f"bingo: {error}", file=sys.stderr)
        return int(arguments.status_on_failure)
    except KeyboardInterrupt:
        return 130


def _load_dotenv() -> None:
    """The real environment wins. A `$` in a secret is taken as it stands."""
    try:
        load_dotenv(Path(".env"), interpolate=False, encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise SetupError(".env is not UTF-8. Save it again with that encoding.") from None
    except UnicodeEncodeError:
        raise SetupError(".env holds letters that this terminal's locale lacks. Set PYTHONUTF8=1.") from None
