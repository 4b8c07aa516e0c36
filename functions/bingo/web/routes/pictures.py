"""Diplomas, and the pictures that chat apps show for shared links."""

from werkzeug import Response

from bingo.errors import Refusal
from bingo.features import card_record
from bingo.features.card_record import Card
from bingo.features.groups.records import live_board
from bingo.rules.card import marked
from bingo.rules.ids import serial
from bingo.rules.pool import in_play
from bingo.rules.spanish import counted
from bingo.web import replies
from bingo.web.call import Call
from bingo.web.routing import Routes

route = Routes()


@route("GET", "/v/<id:card_id>/diploma.png")
def diploma(call: Call, card_id: str) -> Response:
    card = card_record.required(card_record.find_live(call.ctx, card_id))
    if not (card.completed_at and card.honorific and card.sung_marks):
        raise Refusal("not_found", "Este cartón sigue en juego. El diploma llega con el bingo.")

    from bingo.press.diploma import Award, draw_diploma

    award = Award(
        card_id=card.id,
        nick=card.nick,
        honorific=card.honorific,
        marks=card.sung_marks,
        completed_at=card.completed_at,
        url=f"{call.ctx.site_url}/v/{card.id}",
        event=card.event.title if card.event else None,
    )
    return replies.png(draw_diploma(award))


@route("GET", "/c/<id:card_id>/preview.png")
@route("GET", "/v/<id:card_id>/preview.png")
def card_preview(call: Call, card_id: str) -> Response:
    from bingo.press.previews import draw_preview

    card = _card(call, card_id)
    marks = card.sung_marks if card.sung_marks and call.path.startswith("/v/") else card.marks
    if card.honorific:
        words = ("¡Bingo!", card.nick or "Con diploma y todo", card.honorific)
    else:
        words = (f"{marked(marks)} de 6", "Así va mi cartón", "Síguelo en directo")
    phrases = [cell.text if cell else None for cell in card.cells]
    return replies.png(draw_preview(*words, phrases, marks, f"N.º {serial(card.id)}"))


@route("GET", "/g/<id:group_id>/preview.png")
def group_preview(call: Call, group_id: str) -> Response:
    from bingo.press.previews import draw_invitation

    board = live_board(call.ctx, group_id)
    playing = counted(len(board.members), "cartón en juego", "cartones en juego")
    phrases = [situation.text for situation in in_play(call.ctx.pool)]
    return replies.png(draw_invitation("¡Únete!", board.group.name, playing, phrases))


def _card(call: Call, card_id: str) -> Card:
    return card_record.required(card_record.find_live(call.ctx, card_id))
