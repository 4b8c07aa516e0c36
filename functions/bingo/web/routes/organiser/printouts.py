"""/print: a batch on paper, for the browser's print dialog or for the copy shop."""

from collections.abc import Sequence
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
from bingo.web import replies
from bingo.web.call import Call
from bingo.web.routing import Routes

route = Routes()

# No card has serial 0, so the specimen can't be played.
_SPECIMEN = (Label(0, "00000000"), bytes([1, 0, 4, 0, 0, 7, 0, 9, 11, 0, 0, 12]))


class Order(NamedTuple):
    game: Game
    texts: list[str]
    options: Options
    cards: Sequence[tuple[Label, Layout]]

    def addressed(self, site_url: str) -> list[tuple[str, Layout, str]]:
        """With each QR code's target, in upper case because that makes a smaller code."""
        start = f"{site_url}/p/{self.game.game_id}/".upper()
        return [(str(label), layout, f"{start}{label}") for label, layout in self.cards]


@route("GET", "/print/<id:game_id>/<id:batch_id>.pdf")
def as_pdf(call: Call, game_id: str, batch_id: str) -> Response:
    order = _order(call, game_id, batch_id)

    from bingo.press.sheets.design import Design, PrintedCard
    from bingo.press.sheets.pdf import draw_pdf

    cards = [PrintedCard(*card) for card in order.addressed(call.ctx.site_url)]
    pdf = draw_pdf(order.game.title, Design(order.game.title, order.texts, order.options), cards)
    name = f"cartones-{game_id}-{order.cards[0][0].serial}-{order.cards[-1][0].serial}.pdf"
    headers = {"Content-Disposition": f'inline; filename="{name}"', "X-Robots-Tag": "noindex"}
    return Response(pdf, content_type="application/pdf", headers=headers)


@route("GET", "/print/<id:game_id>/<id:batch_id>.html")
def as_html(call: Call, game_id: str, batch_id: str) -> Response:
    order = _order(call, game_id, batch_id)
    return _sheets(call, order, f"/print/{game_id}/{batch_id}.pdf?{urlencode(call.args)}")


@route("GET", "/print/<id:game_id>/muestra")
def specimen(call: Call, game_id: str) -> Response:
    """One void card with these options. It shows nothing that isn't public, so it takes no token."""
    game = records.required(records.find(call.ctx, game_id))
    order = Order(game, records.texts_of(call.ctx, game), read_options(call.args), [_SPECIMEN])
    return _sheets(call, order, None)


def _order(call: Call, game_id: str, batch_id: str) -> Order:
    game = records.required(records.find(call.ctx, game_id))
    batch = batches.required(call.ctx, game, batch_id)
    if not same_secret(call.args.get("token"), batches.print_token(call.ctx, game, batch)):
        raise Refusal("forbidden", "Este enlace de impresión está incompleto, o no es el de este lote.")
    options = read_options(call.args)
    cards = batches.labelled(call.ctx, batch)
    chosen = [card for card in cards if options.first <= card[0].serial <= options.last]
    if not chosen:
        span = f"del {cards[0][0].serial} al {cards[-1][0].serial}"
        raise Refusal("invalid", f"En ese tramo no hay ningún cartón: este lote va {span}.")
    limits.spend(call.ctx, limits.PRINTING, call.address)
    return Order(game, records.texts_of(call.ctx, game), options, chosen)


def _sheets(call: Call, order: Order, pdf_url: str | None) -> Response:
    from bingo.press.sheets.design import Design, PrintedCard
    from bingo.press.sheets.fonts import undrawable_note
    from bingo.press.sheets.svg import draw_svg

    game, texts, options, _ = order
    cards = [PrintedCard(*card) for card in order.addressed(call.ctx.site_url)]
    words = (game.title, options.caption, options.free, options.check, options.footer, *texts)
    return replies.page(
        call,
        "organiser/sheets.html",
        game=game,
        options=options,
        markup=draw_svg(Design(game.title, texts, options), cards),
        undrawable=undrawable_note("".join(words)),
        loopback=options.qr and is_loopback(call.ctx.site_url),
        pdf_url=pdf_url,
    )
