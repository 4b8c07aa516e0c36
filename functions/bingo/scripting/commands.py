"""`bingo print` and `bingo check`"""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

from bingo.common.shapes import SHAPES
from bingo.definitions import LIMITS
from bingo.errors import SetupError
from bingo.games.rules.prizes import PRIZES
from bingo.scripting.library import Bingo
from bingo.settings import Settings
from bingo.store import data_folder


def register(add_parser: Callable[..., ArgumentParser]) -> None:
    printing = add_parser("print", help="make a game, and write its cards as a PDF")
    add = printing.add_argument
    add(
        "list",
        nargs="?",
        type=Path,
        metavar="LIST",
        help="a text file or an .xlsx (default: the site's list)",
    )
    add("--count", type=int, required=True, metavar="N", help="how many cards")
    add("--output", type=Path, required=True, metavar="FILE", help="the PDF to write")
    add("--shape", choices=SHAPES, default="3x4", help="3x9 is the 90-ball card (default: %(default)s)")
    add("--title", default="Bingo", metavar="T", help="the game's title (default: %(default)s)")
    add("--per-page", type=int, metavar="N", help="cards on a page (default: 1, or 6 of 3x9)")
    add(
        "--column", type=int, action="append", metavar="N", help="a column to use, from 1; repeat it for more"
    )
    printing.set_defaults(run=_print)

    checking = add_parser("check", help="check a card; exits with 0 if it has won, 1 if not, 2 if refused")
    checking.add_argument("game", metavar="GAME", help="the game's id")
    checking.add_argument("label", metavar="LABEL", help="as it is printed on the card")
    checking.add_argument("--prize", choices=PRIZES, help="only this prize (default: any)")
    checking.set_defaults(run=_check, status_on_failure=2)

    for parser in (printing, checking):
        where = "the data folder (default: %(default)s)"
        parser.add_argument("--data", type=Path, default=data_folder.DEFAULT, metavar="DIR", help=where)


def _print(arguments: Namespace, settings: Settings) -> None:
    count, output = arguments.count, arguments.output
    if not 1 <= count <= LIMITS.game_cards:
        raise SetupError(f"--count must be between 1 and {LIMITS.game_cards}, not {count}.")
    if arguments.list and not arguments.list.exists():
        raise SetupError(f"There is no list at {arguments.list}.")
    if arguments.list and arguments.list.resolve() == output.resolve():
        raise SetupError(f"--output would overwrite the list, {output}. Name another file.")
    if not output.parent.is_dir():
        raise SetupError(f"There is no folder {output.parent} to write {output.name} in.")
    with Bingo(arguments.data) as bingo, ExitStack() as on_failure:
        game = bingo.create_game(
            arguments.title, shape=arguments.shape, situations=arguments.list, columns=arguments.column
        )
        on_failure.callback(game.delete)
        step = LIMITS.batch_cards - LIMITS.batch_cards % SHAPES[arguments.shape].strip  # Whole strips.
        cards = [card for done in range(0, count, step) for card in game.print(min(step, count - done))]
        output.write_bytes(game.pdf(cards, per_page=arguments.per_page))
        on_failure.pop_all()
        for note in game.notes:
            print(f"bingo: note: {note}", file=sys.stderr)
        print(f"Game: {game.id}\nOrganiser's link: {game.link}")


def _check(arguments: Namespace, settings: Settings) -> int:
    if not (settings.table or data_folder.DataFolder(arguments.data).database.exists()):
        raise SetupError(f"There are no games in {arguments.data}. Name their folder with --data.")
    with Bingo(arguments.data) as bingo:
        verdict = bingo.game(arguments.game).check(arguments.label, prize=arguments.prize)
    print(f"Card {verdict.serial} has {'won' if verdict.won else 'not won'}.")
    for prize, call in verdict.completed_on.items():
        if arguments.prize in (None, prize):
            handed = ", but it was handed to another card" if prize in verdict.awarded else ""
            print(f"{prize}: completed on call {call}{handed}" if call else f"{prize}: not complete")
    if verdict.missing:
        print("Not called:", *verdict.missing)
    return 0 if verdict.won else 1
