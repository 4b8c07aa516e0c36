"""/print: a batch on paper, for the browser's print dialog or for the copy shop."""

from collections.abc import Callable
from dataclasses import replace
from itertools import count
from typing import NamedTuple
from urllib.parse import urlencode

from werkzeug import Response

from bingo import limits
from bingo.common.keys import same_secret
from bingo.common.shapes import CLASSIC, SHAPES, Layout, Shape
from bingo.errors import Refusal
from bingo.games.model.game import Game, find_game, game_required, texts_of
from bingo.games.rules.labels import Label
from bingo.games.rules.strips import draw_strip
from bingo.games.service import batches
from bingo.games.service.printing import Order, usual
from bingo.http import replies
from bingo.http.request import Request
from bingo.http.routing import Routes
from bingo.render.sheets.options import Options, is_loopback, read_options

route = Routes()

_VOID = Label(0, "00000000")  # No card has serial 0, so the specimen can't be played.
_CLASSIC_SPECIMEN = bytes([1, 0, 4, 0, 0, 7, 0, 9, 11, 0, 0, 12])


class Offer(NamedTuple):
    """The most cards a page that stay readable, when more were asked for."""

    per_page: int
    url: str


@route("GET", "/print/<id:game_id>/<id:batch_id>.pdf", lane="render", limit=limits.PRINTING)
def as_pdf(request: Request, game_id: str, batch_id: str) -> Response:
    return _if_readable(request, _order(request, game_id, batch_id), _pdf)


@route("GET", "/print/<id:game_id>/<id:batch_id>.html", lane="render", limit=limits.PRINTING)
def as_html(request: Request, game_id: str, batch_id: str) -> Response:
    return _if_readable(request, _order(request, game_id, batch_id), _sheets)


@route("GET", "/print/<id:game_id>/muestra", lane="render", limit=limits.PICTURES)
def specimen(request: Request, game_id: str) -> Response:
    """One void card, at a size that is readable. It shows nothing that isn't public, so it takes no token."""
    game = game_required(find_game(request.ctx, game_id))
    cards = [(_VOID, _specimen_layout(SHAPES[game.shape]))]
    texts = texts_of(request.ctx, game)
    order = Order(game, texts, _options(request, game, texts), cards)
    most = order.most_per_page()
    fitting = replace(order.options, per_page=min(most, order.options.per_page))
    return _with_most_per_page(
        most, _sheets(request, order._replace(options=fitting), _offer(request, order, most))
    )


def _specimen_layout(shape: Shape) -> Layout:
    if shape == CLASSIC:
        return _CLASSIC_SPECIMEN
    if shape.dealing == "strips":
        return draw_strip(b"specimen")[0]
    numbers = count(1)
    return bytes(0 if cell in shape.free else next(numbers) for cell in range(shape.cells))


def _options(request: Request, game: Game, texts: list[str]) -> Options:
    return read_options(request.args, usual(request.ctx, game, texts))


def _order(request: Request, game_id: str, batch_id: str) -> Order:
    game = game_required(find_game(request.ctx, game_id))
    batch = batches.required(request.ctx, game, batch_id)
    if not same_secret(request.args.get("token"), batches.print_token(request.ctx, game, batch)):
        raise Refusal("forbidden", "Este enlace de impresión está incompleto, o no es el de este lote.")
    texts = texts_of(request.ctx, game)
    options = _options(request, game, texts)
    cards = batches.labelled(request.ctx, batch)
    chosen = [card for card in cards if options.first <= card[0].serial <= options.last]
    if not chosen:
        span = f"del {cards[0][0].serial} al {cards[-1][0].serial}"
        raise Refusal("invalid", f"En ese tramo no hay ningún cartón: este lote va {span}.")
    return Order(game, texts, options, chosen)


def _if_readable(
    request: Request, order: Order, draw: Callable[[Request, Order, Offer | None], Response]
) -> Response:
    """Too many cards a page to read are refused, with an offer of fewer. 3×4 cards print, with a warning."""
    most = order.most_per_page()
    offer = _offer(request, order, most)
    if offer and order.options.shape != CLASSIC:
        return _with_most_per_page(
            most,
            replies.page(request, "organiser/crowded.html", 400, offer=offer, is_own=order.options.is_own),
        )
    return _with_most_per_page(most, draw(request, order, offer))


def _offer(request: Request, order: Order, most: int) -> Offer | None:
    fewer = request.args.to_dict() | {"perPage": most}
    return Offer(most, f"?{urlencode(fewer)}") if order.options.per_page > most else None


def _with_most_per_page(most: int, response: Response) -> Response:
    response.headers["X-Most-Per-Page"] = str(most)
    return response


def _pdf(request: Request, order: Order, _offer: Offer | None) -> Response:
    game, _, _, chosen = order
    pdf = order.as_pdf(request.ctx.site_url)
    name = f"cartones-{game.game_id}-{chosen[0][0].serial}-{chosen[-1][0].serial}.pdf"
    headers = {"Content-Disposition": f'inline; filename="{name}"', "X-Robots-Tag": "noindex"}
    return Response(pdf, content_type="application/pdf", headers=headers)


def _sheets(request: Request, order: Order, offer: Offer | None) -> Response:
    from bingo.render.fonts import undrawable_note
    from bingo.render.sheets.svg import draw_svg

    game, texts, options, _ = order
    words = (game.title, options.caption, options.free, options.check, options.footer, *texts)
    stem, is_batch, _extension = request.path.rpartition(".")
    return replies.page(
        request,
        "organiser/sheets.html",
        game=game,
        options=options,
        markup=draw_svg(*order.laid_out(request.ctx.site_url)),
        undrawable=undrawable_note(" ".join(words)),
        loopback=options.qr and is_loopback(request.ctx.site_url),
        offer=offer,
        pdf_url=f"{stem}.pdf?{urlencode(request.args)}" if is_batch else None,
    )
