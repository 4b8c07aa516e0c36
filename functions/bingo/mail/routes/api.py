"""Linking an email address to a card, and asking for the recovery mail."""

from typing import Literal

from bingo import limits
from bingo.cards.model import authorised_card, find_card, owned_card
from bingo.common.ids import read_id
from bingo.http.request import Request, Schema
from bingo.http.routing import Api, Routes
from bingo.mail.rules import read_email
from bingo.mail.service import linking, newsletter, recovery

route = Routes()


class Address(Schema, frozen=True):
    email: str


class EmailLink(Address, frozen=True):
    newsletter: bool = False
    corrects: bool = False


class Subscribing(Address, frozen=True):
    replaces: str | None = None


class Predecessor(Schema, frozen=True):
    card_id: str
    secret: str


class MailService(Schema, frozen=True):
    delivery: Literal["email", "folder", "none"]


@route(
    "PUT",
    "/api/cards/<id:card_id>/email",
    Api("recovery.link_email", EmailLink, status=204, secret="required", refuses=("expired",)),
    limit=limits.EMAIL_LINKS,
)
def link_email(request: Request, card_id: str) -> None:
    """Link an address to a card, in place of any other. It sends nothing."""
    card = owned_card(request.ctx, card_id, request.secret)
    form = request.body(EmailLink)
    address = read_email(form.email)
    linking.link_email(request.ctx, card, address, subscribe=form.newsletter, corrects=form.corrects)


@route(
    "PUT",
    "/api/cards/<id:card_id>/newsletter",
    Api("recovery.subscribe", Subscribing, status=204, secret="required"),
    limit=limits.EMAIL_LINKS,
)
def subscribe(request: Request, card_id: str) -> None:
    """Subscribe an address without linking it. `replaces` is a mistyped one that this card subscribed."""
    card = owned_card(request.ctx, card_id, request.secret)
    form = request.body(Subscribing)
    mistyped = None if form.replaces is None else read_email(form.replaces)
    newsletter.subscribe(request.ctx, card, read_email(form.email), mistyped)


@route(
    "POST",
    "/api/cards/<id:card_id>/email/inherit",
    Api("recovery.inherit_email", Predecessor, status=204, secret="required", refuses=("expired",)),
    limit=limits.EMAIL_LINKS,
)
def inherit_email(request: Request, card_id: str) -> None:
    """Link to a card the address of another of yours, if that one still has any and this one has none."""
    card = owned_card(request.ctx, card_id, request.secret)
    named = request.body(Predecessor)
    if (old_id := read_id(named.card_id)) and (old := find_card(request.ctx, old_id)):
        authorised_card(request.ctx, old, named.secret)
        linking.inherit_email(request.ctx, card, old)


@route(
    "POST",
    "/api/recover",
    Api("recovery.recover", Address, MailService, 202, refuses=("mail_unavailable",)),
    lane="mail",
    limit=limits.RECOVERIES,
)
def recover(request: Request) -> MailService:
    """Mail an address a link to its cards. The reply is the same whether or not it has any."""
    address = read_email(request.body(Address).email)
    recovery.recover(request.ctx, address)
    return _service(request)


@route("GET", "/api/mail", Api("recovery.mail_service", gives=MailService))
def mail_service(request: Request) -> MailService:
    """What becomes of mail here: it is sent, it is written to the server's folder, or there is none."""
    return _service(request)


def _service(request: Request) -> MailService:
    return MailService("none" if request.ctx.mailer is None else request.ctx.mailer.delivery)
