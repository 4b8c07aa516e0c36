"""/print: a batch on paper, for the browser's print dialog or for the copy shop."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import count
from typing import NamedTuple
from urllib.parse import urlencode

from werkzeug import Response

from bingo.errors import Refusal
from bingo.features import limits
from bingo.features.games import batches, records
from bingo.features.games.records import Game
from bingo.rules.dealing import Layout
from bingo.rules.keys import same_secret
from bingo.rules.labels import Label
from bingo.rules.printout import Options, is_loopback, read_options
from bingo.rules.shapes import CLASSIC, SHAPES, Shape
from bingo.web import replies
from bingo.web.call import Call
from bingo.web.routing import Routes

route = Routes()

_VOID = Label(0, "00000000")  # No card has serial 0, so the specimen can't be played.
_CLASSIC_SPECIMEN = bytes([1, 0, 4, 0, 0, 7, 0, 9, 11, 0, 0, 12])


class Offer(NamedTuple):
    """The most cards a page that stay readable, when more were asked for."""

    per_page: int
    url: str


class Order(NamedTuple):
    game: Game
    texts: list[str]
    options: Options
    cards: Sequence[tuple[Label, Layout]]

    @property
    def shape(self) -> Shape:
        return SHAPES[self.game.shape]

    def most_per_page(self) -> int:
        from bingo.press.sheets.design import most_per_page

        return most_per_page(self.texts, self.options, self.shape)

    def addressed(self, site_url: str) -> list[tuple[str, Layout, str]]:
        """With each QR code's target, in upper case because that makes a smaller code."""
        start = f"{site_url}/p/{self.game.game_id}/".upper()
        return [(str(label), layout, f"{start}{label}") for label, layout in self.cards]


@route("GET", "/print/<id:game_id>/<id:batch_id>.pdf")
def as_pdf(call: Call, game_id: str, batch_id: str) -> Response:
    return _if_readable(call, _order(call, game_id, batch_id), _pdf)


@route("GET", "/print/<id:game_id>/<id:batch_id>.html")
def as_html(call: Call, game_id: str, batch_id: str) -> Response:
    return _if_readable(call, _order(call, game_id, batch_id), _sheets)


@route("GET", "/print/<id:game_id>/muestra")
def specimen(call: Call, game_id: str) -> Response:
    """One void card, at a size that is readable. It shows nothing that isn't public, so it takes no token."""
    game = records.required(records.find(call.ctx, game_id))
    cards = [(_VOID, _specimen_layout(SHAPES[game.shape]))]
    order = Order(game, records.texts_of(call.ctx, game), _options(call), cards)
    most = order.most_per_page()
    fitting = replace(order.options, per_page=min(most, order.options.per_page))
    return _telling(most, _sheets(call, order._replace(options=fitting), _offer(call, order, most)))


def _specimen_layout(shape: Shape) -> Layout:
    if shape == CLASSIC:
        return _CLASSIC_SPECIMEN
    numbers = count(1)
    return bytes(0 if cell in shape.free else next(numbers) for cell in range(shape.cells))


def _options(call: Call) -> Options:
    from bingo.press.imprint import load_imprint

    return read_options(call.args, caption=load_imprint().name)


def _order(call: Call, game_id: str, batch_id: str) -> Order:
    game = records.required(records.find(call.ctx, game_id))
    batch = batches.required(call.ctx, game, batch_id)
    if not same_secret(call.args.get("token"), batches.print_token(call.ctx, game, batch)):
        raise Refusal("forbidden", "Este enlace de impresión está incompleto, o no es el de este lote.")
    options = _options(call)
    cards = batches.labelled(call.ctx, batch)
    chosen = [card for card in cards if options.first <= card[0].serial <= options.last]
    if not chosen:
        span = f"del {cards[0][0].serial} al {cards[-1][0].serial}"
        raise Refusal("invalid", f"En ese tramo no hay ningún cartón: este lote va {span}.")
    limits.spend(call.ctx, limits.PRINTING, call.address)
    return Order(game, records.texts_of(call.ctx, game), options, chosen)


def _if_readable(call: Call, order: Order, draw: Callable[[Call, Order, Offer | None], Response]) -> Response:
    """Too many a page is refused, with an offer. Links to 3×4 cards are released: they print, and warn."""
    most = order.most_per_page()
    offer = _offer(call, order, most)
    if offer and order.shape != CLASSIC:
        return _telling(most, replies.page(call, "organiser/crowded.html", 400, offer=offer))
    return _telling(most, draw(call, order, offer))


def _offer(call: Call, order: Order, most: int) -> Offer | None:
    fewer = call.args.to_dict() | {"perPage": most}
    return Offer(most, f"?{urlencode(fewer)}") if order.options.per_page > most else None


def _telling(most: int, response: Response) -> Response:
    response.headers["X-Most-Per-Page"] = str(most)
    return response


def _pdf(call: Call, order: Order, _offer: Offer | None) -> Response:
    from bingo.press.sheets.design import Design, PrintedCard
    from bingo.press.sheets.pdf import draw_pdf

    game, texts, options, chosen = order
    cards = [PrintedCard(*card) for card in order.addressed(call.ctx.site_url)]
    pdf = draw_pdf(game.title, Design(game.title, texts, options, order.shape), cards)
    name = f"cartones-{game.game_id}-{chosen[0][0].serial}-{chosen[-1][0].serial}.pdf"
    headers = {"Content-Disposition": f'inline; filename="{name}"', "X-Robots-Tag": "noindex"}
    return Response(pdf, content_type="application/pdf", headers=headers)


def _sheets(call: Call, order: Order, offer: Offer | None) -> Response:
    from bingo.press.sheets.design import Design, PrintedCard
    from bingo.press.sheets.fonts import undrawable_note
    from bingo.press.sheets.svg import draw_svg

    game, texts, options, _ = order
    cards = [PrintedCard(*card) for card in order.addressed(call.ctx.site_url)]
    words = (game.title, options.caption, options.free, options.check, options.footer, *texts)
    stem, is_batch, _extension = call.path.rpartition(".")
    return replies.page(
        call,
        "organiser/sheets.html",
        game=game,
        options=options,
        markup=draw_svg(Design(game.title, texts, options, order.shape), cards),
        undrawable=undrawable_note(" ".join(words)),
        loopback=options.qr and is_loopback(call.ctx.site_url),
        offer=offer,
        pdf_url=f"{stem}.pdf?{urlencode(call.args)}" if is_batch else None,
    )
