"""Cards on their way to paper. The drawing code loads fonts, so it is imported only when it is used."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from bingo.common.shapes import SHAPES, Layout
from bingo.context import Context
from bingo.games.model.game import Game
from bingo.games.rules.labels import Label
from bingo.games.service import lists
from bingo.render.sheets.options import Options, usual_options

if TYPE_CHECKING:
    from bingo.render.sheets.design import Design, PrintedCard


class Order(NamedTuple):
    game: Game
    texts: list[str]
    options: Options
    cards: Sequence[tuple[Label, Layout]]

    def most_per_page(self) -> int:
        from bingo.render.sheets.designs import most_per_page

        return most_per_page(self.texts, self.options)

    def laid_out(self, site_url: str) -> tuple["Design", list["PrintedCard"]]:
        """Each QR code's target is in upper case, because that makes a smaller code."""
        from bingo.render.sheets.design import PrintedCard
        from bingo.render.sheets.designs import design_for

        start = f"{site_url}/p/{self.game.game_id}/".upper()
        written = ((label.serial, str(label), layout) for label, layout in self.cards)
        cards = [PrintedCard(serial, label, layout, start + label) for serial, label, layout in written]
        return design_for(self.game.title, self.texts, self.options), cards

    def as_pdf(self, site_url: str) -> bytes:
        from bingo.render.sheets.pdf import draw_pdf

        return draw_pdf(self.game.title, *self.laid_out(site_url))


def usual(ctx: Context, game: Game, texts: list[str]) -> Options:
    """How the game prints unless its organiser asks for something else."""
    from bingo.render.branding import load_branding

    return usual_options(SHAPES[game.shape], load_branding().name, lists.is_own(ctx, texts))
