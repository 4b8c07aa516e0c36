"""A game as a script sees it. Each method reads the store afresh, since others may be playing it too."""

import secrets
from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from bingo.common.shapes import CLASSIC
from bingo.context import Context
from bingo.errors import Refusal
from bingo.games.model import game as stored
from bingo.games.model.rounds import current_round
from bingo.games.rules.dealing import numbers
from bingo.games.rules.labels import label_of, read_label
from bingo.games.rules.prizes import Prize
from bingo.games.service import batches, calling, checks, keys, lifecycle, printing
from bingo.render.sheets.options import read_options
from bingo.scripting.arguments import checked, only_refusals

if TYPE_CHECKING:
    from bingo.games.views import VerdictView


class Card(NamedTuple):
    serial: int
    label: str
    cells: list[int | None]  # Row by row: each situation's number, or None for a blank.


class Game:
    def __init__(self, ctx: Context, game_id: str, notes: list[str], *, has_qr: bool) -> None:
        self.id = game_id
        self.notes = notes  # On how its list was read, if it has just been created.
        self._ctx, self._has_qr = ctx, has_qr

    @only_refusals()
    def _stored(self) -> stored.Game:
        return stored.game_required(stored.find_game(self._ctx, self.id))

    @property
    def secret(self) -> str:
        return keys.game_secret(self._ctx, self._stored())

    @property
    def link(self) -> str:
        """It opens the game in the organiser's page, with its secret."""
        return f"{self._ctx.site_url}/organizar#game={self.id}&k={self.secret}"

    @property
    def situations(self) -> dict[int, str]:
        return dict(enumerate(stored.texts_of(self._ctx, self._stored()), 1))

    @property
    def calls(self) -> list[int]:
        """Those of the current round."""
        return list(current_round(self._ctx, self._stored()).calls)

    @only_refusals()
    def print(self, count: int) -> list[Card]:
        """Deal a batch of 1 to 1,000 paper cards."""
        batch = batches.add(self._ctx, self._stored(), checked("count", count, int), None)
        labelled = batches.labelled(self._ctx, batch)
        return [Card(label.serial, str(label), numbers(layout)) for label, layout in labelled]

    @only_refusals()
    def pdf(self, cards: Iterable[Card], *, per_page: int | None = None, paper: str = "a4") -> bytes:
        ctx, game = self._ctx, self._stored()
        labelled = []
        for card in cards:
            if str(label := label_of(ctx.keys, self.id, card.serial)) != card.label:
                raise Refusal("forged_label", f"El cartón {card.label} no es de esta partida.")
            labelled.append((label, bytes(cell or 0 for cell in card.cells)))
        if not labelled:
            raise Refusal("invalid", "No hay ningún cartón que imprimir.")
        texts = stored.texts_of(ctx, game)
        query = {"perPage": "" if per_page is None else str(per_page), "paper": str(paper)}
        options = read_options(query | {"qr": str(int(self._has_qr))}, printing.usual(ctx, game, texts))
        order = printing.Order(game, texts, options, labelled)
        if options.shape != CLASSIC and options.per_page > (most := order.most_per_page()):
            raise Refusal("invalid", f"Con tantos por página no se leerían las frases: el máximo es {most}.")
        return order.as_pdf(ctx.site_url)

    @only_refusals()
    def call(self, number: int | None = None) -> int:
        """Call that situation, or one at random among those that are left, and return its number."""
        game = self._stored()
        played = current_round(self._ctx, game)
        if number is None:
            if not (left := [each for each in range(1, game.squares + 1) if each not in played.calls]):
                raise Refusal("invalid", "Ya han salido todas las bolas de esta ronda.")
            number = secrets.choice(left)
        calls = [*played.calls, checked("number", number, int)]
        calling.set_calls(
            self._ctx, game, calls, played.revision, played.number, late=False, caller=None, replaces=None
        )
        return number

    @only_refusals()
    def check(self, label: str, *, prize: Prize | None = None) -> "VerdictView":
        """Check a card against the calls, and record its wins, or only its win of `prize`."""
        from bingo.games.views import VerdictView  # It loads Werkzeug, which printing doesn't need.

        read, prize = read_label(checked("label", label, str)), checked("prize", prize, Prize | None)
        verdict = checks.check(
            self._ctx,
            self._stored(),
            read,
            round_number=None,
            up_to=None,
            prize=prize,
            player=None,
            request_id=None,
            vetted=False,
        )
        return VerdictView.of(read, verdict, prize, code_checked=True)

    @only_refusals()
    def delete(self) -> None:
        """Delete the game with its cards and wins. Its diplomas stay."""
        lifecycle.erase_game(self._ctx, self.id)
