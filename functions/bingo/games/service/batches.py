"""Dealing batches of paper cards, and finding a card by its label."""

from bisect import bisect_left
from collections.abc import Mapping
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from bingo.common.ids import base32
from bingo.common.keys import same_secret
from bingo.common.shapes import SHAPES, Layout
from bingo.context import Context, new_id
from bingo.definitions import LIMITS
from bingo.errors import Refusal, Unavailable
from bingo.games.model.cards import Batch, batches_of, find_batch, tickets_of, valid_ticket
from bingo.games.model.game import Game, Span, game_required, revise_game
from bingo.games.rules import dealing
from bingo.games.rules.dealing import MAX_BATCHES
from bingo.games.rules.labels import Label, label_of
from bingo.games.rules.ranges import merged
from bingo.games.service import phone_serials
from bingo.store.records import put

_REPLACED_AT_ONCE = 10


def add(ctx: Context, game: Game, count: int, request_id: str | None) -> Batch:
    """The batch's id is derived from the request's, so a resend finds the batch that it already made."""
    if not 1 <= count <= LIMITS.batch_cards:
        raise Refusal(
            "invalid", f"Un lote lleva de 1 a {LIMITS.batch_cards} cartones. Para más, pide otro lote."
        )
    named = request_id and base32(ctx.keys.digest("batch", f"{game.game_id}:{request_id}")[:5])
    batch_id = named or new_id()

    def attempt(game: Game) -> Batch:
        earlier = {batch.id: batch for batch in batches_of(ctx, game)}
        if batch_id in earlier:
            return earlier[batch_id]
        if len(earlier) >= MAX_BATCHES:
            raise Refusal("game_full", f"Una partida admite {MAX_BATCHES} lotes como mucho. Crea otra.")
        if count > (room := LIMITS.game_cards - game.printed):
            most = f"Una partida admite {LIMITS.game_cards} cartones de papel como mucho"
            raise Refusal("game_full", f"{most}, y en esta queda sitio para {room}.")
        shape = SHAPES[game.shape]
        first = dealing.strip_start(game.next_serial, shape.strip)
        dealt = dealing.deal(partial(drawn, ctx, game), first, count, _hands(ctx, game, earlier), shape.strip)
        last, passed_over = max(dealt), bytes(shape.cells)
        batch = Batch(
            game_id=game.game_id,
            expires_at=game.expires_at,
            id=batch_id,
            shape=game.shape,
            first_serial=first,
            packed=b"".join(dealt.get(serial, passed_over) for serial in range(first, last + 1)),
        )
        grown = replace(
            game,
            printed=game.printed + count,
            spans=(*game.spans, Span(batch_id, last)),
            paper=tuple(merged([*game.paper, *((serial, serial) for serial in dealt)])),
        )
        return ctx.store.save(batch, put(grown))

    return revise_game(ctx, game, attempt)


def with_phones(ctx: Context, game: Game, phones: int) -> Game:
    """The game with enough serials set aside for that many phones, or a refusal. The caller stores it."""
    game = replace(game, phones=phones)
    if (wanted := phone_serials.wanted(game)) <= phone_serials.count(game):
        return game
    if wanted > LIMITS.game_tickets:
        most = f"Una partida da {LIMITS.game_tickets} cartones para el móvil como mucho, con los anulados"
        room = max(0, LIMITS.game_tickets - game.freed)
        raise Refusal("game_full", f"{most}, y en esta caben {room} móviles.")
    taken = _hands(ctx, game, {each.id: each for each in batches_of(ctx, game)})
    while (lacking := wanted - phone_serials.count(game)) > 0:
        more = min(lacking, LIMITS.batch_cards)
        game = phone_serials.with_more(game, more, partial(drawn, ctx, game), taken)
    return game


def with_freed_places(ctx: Context, game: Game) -> Game:
    """The game with a serial set aside for each place that a void ticket freed, as far as they can be."""
    wanted = min(phone_serials.wanted(game), LIMITS.game_tickets)
    if wanted <= phone_serials.count(game):
        return game
    taken = _hands(ctx, game, {each.id: each for each in batches_of(ctx, game)})
    with suppress(Refusal):  # The list gives no more cards. A few at a time, it gives all that it can.
        while (lacking := wanted - phone_serials.count(game)) > 0:
            more = min(lacking, _REPLACED_AT_ONCE)
            game = phone_serials.with_more(game, more, partial(drawn, ctx, game), taken)
    return game


def _hands(ctx: Context, game: Game, stored: Mapping[str, Batch]) -> set[bytes]:
    """Those of the cards that are in play or set aside. A void ticket's can be dealt again.

    A batch made since `game` was read is left out: this commit will conflict, and the retry counts it.
    """
    known = [game_required(stored.get(span.batch_id)) for span in game.spans]
    void = {ticket.serial for ticket in tickets_of(ctx, game) if ticket.void} if game.voided else set()
    phones = [drawn(ctx, game, serial) for serial in phone_serials.serials(game) if serial not in void]
    return set(map(dealing.hand_of, [*phones, *(layout for batch in known for _, layout in batch.cards())]))


def required(ctx: Context, game: Game, batch_id: str) -> Batch:
    if batch := find_batch(ctx, game, batch_id):
        return batch
    raise Refusal("not_found", "Esta partida no tiene ese lote de cartones.")


def labelled(ctx: Context, batch: Batch) -> list[tuple[Label, Layout]]:
    return [(label_of(ctx.keys, batch.game_id, serial), layout) for serial, layout in batch.cards()]


def print_token(ctx: Context, game: Game, batch: Batch) -> str:
    return ctx.keys.token("print", f"{game.game_id}:{game.nonce}:{batch.id}")


def identify(ctx: Context, game: Game, label: Label) -> Layout:
    """The layout of the card that was printed, or given to a phone, with this label."""
    if not same_secret(label.code, label_of(ctx.keys, game.game_id, label.serial).code):
        message = "El código no coincide con el de ese cartón en esta partida. Revisa que esté bien copiado."
        raise Refusal("forged_label", message)
    if game.is_for_phone(label.serial):
        return drawn(ctx, game, valid_ticket(ctx, game, label.serial).serial)
    index = bisect_left(game.spans, label.serial, key=lambda span: span.last_serial)
    batch = required(ctx, game, game.spans[index].batch_id) if index < len(game.spans) else None
    stored = batch.layout(label.serial) if batch and batch.first_serial <= label.serial else None
    if stored is None:
        raise Refusal("not_found", f"El cartón {label.serial} no se ha impreso en esta partida.")
    if stored != drawn(ctx, game, label.serial):
        message = f"El cartón {label.serial} que tenemos guardado no es el que se repartió, y no vale."
        raise Refusal("layout_mismatch", message)
    return stored


def drawn(ctx: Context, game: Game, serial: int) -> Layout:
    """The layout that a serial has, or would have, in this game."""
    if game.procedure != dealing.PROCEDURE:
        raise Unavailable(f"A game was dealt by procedure {game.procedure}, which a later release added")
    return dealing.draw(ctx.keys, game.game_id, game.squares, serial, SHAPES[game.shape])
