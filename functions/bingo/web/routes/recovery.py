"""Email: linking one to a card, the recovery mail, and leaving the newsletter."""

from typing import Literal

from werkzeug import Response

from bingo.features import card_record, cards, limits, newsletter, recovery
from bingo.rules.email import read_email
from bingo.rules.ids import read_id
from bingo.web import replies
from bingo.web.call import Call, Schema
from bingo.web.routing import Api, Routes

route = Routes()


class Address(Schema, frozen=True):
    email: str


class EmailLink(Address, frozen=True):
    newsletter: bool = False
    corrects: bool = False


class Predecessor(Schema, frozen=True):
    card_id: str
    secret: str


class MailService(Schema, frozen=True):
    delivery: Literal["email", "folder", "none"]


@route(
    "PUT",
    "/api/cards/<id:card_id>/email",
    Api(EmailLink, status=204, secret="required", refuses=("expired",)),
)
def link_email(call: Call, card_id: str) -> Response:
    """Link an address to a card, in place of any other. It sends nothing."""
    card = card_record.owned(call.ctx, card_id, call.secret)
    form = call.body(EmailLink)
    address = read_email(form.email)
    limits.spend(call.ctx, limits.EMAIL_LINKS, call.address)
    cards.link_email(call.ctx, card, address, subscribe=form.newsletter, corrects=form.corrects)
    return replies.empty()


@route(
    "POST",
    "/api/cards/<id:card_id>/email/inherit",
    Api(Predecessor, status=204, secret="required", refuses=("expired",)),
)
def inherit_email(call: Call, card_id: str) -> Response:
    """Link to a card the address of another of yours, if that one still has any and this one has none."""
    card = card_record.owned(call.ctx, card_id, call.secret)
    named = call.body(Predecessor)
    if old := card_record.find(call.ctx, read_id(named.card_id) or "-"):
        card_record.authorised(call.ctx, old, named.secret)
        limits.spend(call.ctx, limits.EMAIL_LINKS, call.address)
        cards.inherit_email(call.ctx, card, old)
    return replies.empty()


@route("POST", "/api/recover", Api(Address, MailService, 202))
def recover(call: Call) -> Response:
    """Mail an address the owner links of its cards. The reply is the same whether or not it has any."""
    address = read_email(call.body(Address).email)
    limits.spend(call.ctx, limits.RECOVERIES, call.address)
    recovery.recover(call.ctx, address)
    return replies.json(_service(call), 202)


@route("GET", "/api/mail", Api(gives=MailService))
def mail_service(call: Call) -> Response:
    """What becomes of mail here: it is sent, it is written to the server's folder, or there is none."""
    return replies.json(_service(call))


@route("GET", "/baja/<token>")
def offer_to_unsubscribe(call: Call, token: str) -> Response:
    newsletter.mailbox_in(call.ctx, token)  # Mail scanners open links, so opening one only shows a button.
    return replies.page(call, "unsubscribe.html", done=False)


@route("POST", "/baja/<token>")
def unsubscribe(call: Call, token: str) -> Response:
    newsletter.unsubscribe(call.ctx, newsletter.mailbox_in(call.ctx, token))
    return replies.page(call, "unsubscribe.html", done=True)


def _service(call: Call) -> MailService:
    return MailService("none" if call.ctx.mailer is None else call.ctx.mailer.delivery)
