"""What the link in a recovery mail opens."""

import pytest

from tests.support.groups import founded
from tests.support.mail import (
    keys,
    keys_in,
    link_email,
    linked_card,
    open_link,
    outbox_of,
    recover,
    token_in,
)
from tests.support.world import ok, refusal


def mailed(world, email="ana@example.com"):
    outbox = outbox_of(world)
    recover(world, email)
    return outbox[0]


def test_it_opens_the_cards_in_play_and_the_diplomas_of_its_address_alone(world):
    won, _expired = linked_card(world), linked_card(world)
    world.complete(won)
    world.clock.advance(days=32)
    playing, discarded, moved = (linked_card(world) for _ in range(3))
    mail = mailed(world)
    world.discard(discarded)
    link_email(world, moved, "otra@example.com")
    assert keys_in(world, mail) == keys(playing, won)


def test_it_opens_an_expired_card_that_holds_a_seat(world):
    _, card = founded(world)
    link_email(world, card)
    world.clock.advance(days=32)
    [found] = ok(open_link(world, token_in(mailed(world).text)))["cards"]
    assert (found["secret"], found["expired"]) == (card["secret"], True)


@pytest.mark.parametrize(("count", "sizes"), [(100, [100]), (201, [100, 100, 1])])
def test_however_many_cards_are_linked_to_an_address_all_come_100_at_a_time(local_world, count, sizes):
    cards = [linked_card(local_world) for _ in range(count)]
    token = token_in(mailed(local_world).text)
    pages = [ok(open_link(local_world, token))]
    while pages[-1]["next"]:
        pages.append(ok(open_link(local_world, token, next=pages[-1]["next"])))
    assert [len(page["cards"]) for page in pages] == sizes
    assert keys(*(card for page in pages for card in page["cards"])) == keys(*cards)


def test_it_works_for_24_hours_as_often_as_it_is_opened(local_world):
    card, mail = linked_card(local_world), mailed(local_world)
    for wait in (0, 24 * 3600 - 1):
        local_world.clock.advance(seconds=wait)
        assert keys_in(local_world, mail) == keys(card)
    local_world.clock.advance(seconds=1)
    assert refusal(open_link(local_world, token_in(mail.text))) == (410, "expired")


def test_any_other_token_is_forbidden(local_world):
    linked_card(local_world, newsletter=True)
    mail = mailed(local_world)
    token, leaving = token_in(mail.text), mail.text.partition("/baja/")[2][:64]
    for other in ("", "ñ" * 80, token[:-1], token + "0", "f" + token[1:], token.swapcase(), leaving):
        assert refusal(open_link(local_world, other)) == (403, "forbidden")
    assert refusal(open_link(local_world, token, next="../")) == (400, "invalid")


def test_a_link_that_got_out_never_gives_a_key_that_was_replaced_since(local_world):
    card, leaked = linked_card(local_world), mailed(local_world)
    local_world.clock.advance(minutes=1)
    card |= ok(local_world.replace_key(card))
    link_email(local_world, card)
    assert (keys_in(local_world, leaked), keys_in(local_world, mailed(local_world))) == ({}, keys(card))
