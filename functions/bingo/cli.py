"""The way in from a terminal: the `bingo` command."""

import argparse
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from dotenv import load_dotenv

from bingo.commands import admin, build, serve
from bingo.errors import SetupError, Unavailable
from bingo.settings import doubts, read_settings


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="bingo", description="El Bingo del Cargador")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for command in (serve, build, admin):
        command.register(commands.add_parser)
    arguments = parser.parse_args(argv)
    try:
        _load_dotenv()
        for doubt in doubts(os.environ):
            print(f"bingo: warning: {doubt}", file=sys.stderr)
        arguments.run(arguments, read_settings(os.environ))
    except (SetupError, Unavailable, OSError) as error:
        print(f"bingo: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def _load_dotenv() -> None:
    """The real environment wins. A `$` in a secret is taken as it stands."""
    try:
        load_dotenv(Path(".env"), interpolate=False, encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise SetupError(".env is not UTF-8. Save it again with that encoding.") from None
    except UnicodeEncodeError:
        raise SetupError(".env holds letters that this terminal's locale lacks. Set PYTHONUTF8=1.") from None
