"""Diplomas, and the pictures that chat apps show for shared links."""

from typing import TYPE_CHECKING

from werkzeug import Response

from bingo import limits
from bingo.cards.model import Card, card_required, find_live_card
from bingo.cards.rules.card import marked
from bingo.common.ids import serial
from bingo.errors import Refusal
from bingo.http import replies
from bingo.http.request import Request
from bingo.http.routing import FOR_AN_HOUR, Routes

if TYPE_CHECKING:
    from bingo.render.branding import Branding
    from bingo.render.diploma_text import DiplomaText

route = Routes()


@route("GET", "/v/<id:card_id>/diploma.png", lane="render", limit=limits.PICTURES)
def diploma(request: Request, card_id: str) -> Response:
    card = _card(request, card_id)
    text = _diploma_text(request, card)

    from bingo.render.diploma import draw_diploma

    return _png(text.nick, draw_diploma(text, _branding(card)))


@route("GET", "/v/<id:card_id>/story.png", lane="render", limit=limits.PICTURES)
def story(request: Request, card_id: str) -> Response:
    card = _card(request, card_id)
    text = _diploma_text(request, card)

    from bingo.render.story import draw_story

    return _png(text.nick, draw_story(text, _phrases(card), _branding(card)))


# «muestra» stands where a card's id does, so the gateway's routes for pictures cover these too.
@route(
    "GET",
    "/v/muestra/<any(diploma, story, preview):kind>.png",
    lane="render",
    caching=FOR_AN_HOUR,
    limit=limits.PICTURES,
)
def sample(request: Request, kind: str) -> Response:
    from bingo.render.branding import load_branding
    from bingo.render.samples import draw_sample, showcase

    return replies.png(draw_sample(kind, request.ctx.site_url, showcase(request.ctx.pool), load_branding()))


@route("GET", "/v/partida/preview.png", lane="render", caching=FOR_AN_HOUR, limit=limits.PICTURES)
def game_invitation(request: Request) -> Response:
    from bingo.render.branding import load_branding
    from bingo.render.samples import draw_game_invitation

    return replies.png(draw_game_invitation(load_branding()))


@route("GET", "/c/<id:card_id>/preview.png", lane="render", limit=limits.PICTURES)
@route("GET", "/v/<id:card_id>/preview.png", lane="render", limit=limits.PICTURES)
def card_preview(request: Request, card_id: str) -> Response:
    """A completed card shows the marks that it was sung with, even if some were cleared afterwards."""
    card = _card(request, card_id)

    from bingo.render.fonts import legible
    from bingo.render.previews import draw_preview

    branding, title = _branding(card), legible(card.event.title) if card.event else ""
    if card.title:
        words = (branding.wording.headline, legible(card.nick) or "Con diploma y todo", card.title)
    else:
        words = (f"{marked(card.marks)} de 6", "Así va mi cartón", "Síguelo en directo")
    marks = card.sung_marks or card.marks
    return _png(
        card.nick, draw_preview(*words, _phrases(card), marks, f"N.º {serial(card.id)}", branding, title)
    )


def _card(request: Request, card_id: str) -> Card:
    return card_required(find_live_card(request.ctx, card_id))


def _branding(card: Card) -> "Branding":
    from bingo.render.branding import load_branding

    return load_branding().neutral if card.is_own else load_branding()


def _phrases(card: Card) -> list[str | None]:
    return [cell.text if cell else None for cell in card.cells]


def _diploma_text(request: Request, card: Card) -> "DiplomaText":
    if not (card.completed_at and card.title and card.sung_marks):
        raise Refusal("not_found", "Este cartón sigue en juego. El diploma llega con el bingo.")

    from bingo.render.diploma_text import DiplomaText

    return DiplomaText(
        card_id=card.id,
        nick=card.nick,
        title=card.title,
        marks=card.sung_marks,
        completed_at=card.completed_at,
        url=f"{request.ctx.site_url}/v/{card.id}",
        event=card.event.title if card.event else None,
        card_number=card.event.serial if card.event else None,
        place=card.event.place if card.event else None,
    )


def _png(name: str | None, picture: bytes) -> Response:
    from bingo.render.fonts import undrawable

    return replies.png(picture, undrawable(name or ""))
