"""Diplomas, and the pictures that chat apps show for shared links."""

from typing import TYPE_CHECKING
from urllib.parse import quote

from werkzeug import Response

from bingo.errors import Refusal
from bingo.features import card_record
from bingo.features.card_record import Card
from bingo.features.groups.records import live_board
from bingo.rules.card import marked
from bingo.rules.ids import serial
from bingo.rules.spanish import counted
from bingo.web import replies
from bingo.web.call import Call
from bingo.web.routing import Routes

if TYPE_CHECKING:
    from bingo.press.award import Award

route = Routes()


@route("GET", "/v/<id:card_id>/diploma.png")
def diploma(call: Call, card_id: str) -> Response:
    award = _award(call, _card(call, card_id))

    from bingo.press.diploma import draw_diploma

    return _naming(award.nick, draw_diploma(award))


@route("GET", "/v/<id:card_id>/story.png")
def story(call: Call, card_id: str) -> Response:
    card = _card(call, card_id)
    award = _award(call, card)

    from bingo.press.story import draw_story

    return _naming(award.nick, draw_story(award, _phrases(card)))


# «muestra» is no id, but it stands where one does, so the gateway sends these to the press too.
@route("GET", "/v/muestra/<any(diploma, story, preview):kind>.png")
def sample(call: Call, kind: str) -> Response:
    from bingo.press.imprint import load_imprint
    from bingo.press.samples import draw_sample, showcase

    response = replies.png(draw_sample(kind, call.ctx.site_url, showcase(call.ctx.pool), load_imprint()))
    response.headers["Cache-Control"] = "public, max-age=3600"
    return response


@route("GET", "/c/<id:card_id>/preview.png")
@route("GET", "/v/<id:card_id>/preview.png")
def card_preview(call: Call, card_id: str) -> Response:
    """A bingo that has been sung stays one, whatever is unmarked afterwards."""
    card = _card(call, card_id)

    from bingo.press.fonts import legible
    from bingo.press.imprint import load_imprint
    from bingo.press.previews import draw_preview

    if card.honorific:
        words = (load_imprint().wording.headline, legible(card.nick) or "Con diploma y todo", card.honorific)
    else:
        words = (f"{marked(card.marks)} de 6", "Así va mi cartón", "Síguelo en directo")
    marks = card.sung_marks or card.marks
    return _naming(card.nick, draw_preview(*words, _phrases(card), marks, f"N.º {serial(card.id)}"))


@route("GET", "/g/<id:group_id>/preview.png")
def group_preview(call: Call, group_id: str) -> Response:
    board = live_board(call.ctx, group_id)

    from bingo.press.fonts import legible
    from bingo.press.previews import draw_invitation
    from bingo.press.samples import showcase

    name, playing = board.group.name, counted(len(board.members), "cartón en juego", "cartones en juego")
    shown = legible(name) or "Hay sitio en el grupo"
    return _naming(name, draw_invitation("¡Únete!", shown, playing, showcase(call.ctx.pool)))


def _card(call: Call, card_id: str) -> Card:
    return card_record.required(card_record.find_live(call.ctx, card_id))


def _phrases(card: Card) -> list[str | None]:
    return [cell.text if cell else None for cell in card.cells]


def _award(call: Call, card: Card) -> "Award":
    if not (card.completed_at and card.honorific and card.sung_marks):
        raise Refusal("not_found", "Este cartón sigue en juego. El diploma llega con el bingo.")

    from bingo.press.award import Award

    return Award(
        card_id=card.id,
        nick=card.nick,
        honorific=card.honorific,
        marks=card.sung_marks,
        completed_at=card.completed_at,
        url=f"{call.ctx.site_url}/v/{card.id}",
        event=card.event.title if card.event else None,
        card_number=card.event.serial if card.event else None,
        place=card.event.place if card.event else None,
    )


def _naming(name: str | None, picture: bytes) -> Response:
    """`X-Undrawn` lists, percent-encoded, the characters of the name that the picture leaves out."""
    from bingo.press.fonts import undrawable

    response = replies.png(picture)
    if lacking := "".join(undrawable(name or "")):
        response.headers["X-Undrawn"] = quote(lacking)
    return response
