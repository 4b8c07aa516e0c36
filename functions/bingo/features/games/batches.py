"""Dealing cards for the printer, and knowing one again by its label."""

from bisect import bisect_left
from collections.abc import Mapping
from functools import partial

from msgspec.structs import replace

from bingo.errors import Refusal, Unavailable
from bingo.features.context import Context, new_id
from bingo.features.games import records, reserve
from bingo.features.games.records import Batch, Game, Span
from bingo.rules import dealing
from bingo.rules.dealing import MAX_BATCH, MAX_BATCHES, Layout
from bingo.rules.ids import base32
from bingo.rules.keys import same_secret
from bingo.rules.labels import Label, label_of
from bingo.rules.shapes import SHAPES
from bingo.store.records import put


def check_count(count: int) -> None:
    if not 1 <= count <= MAX_BATCH:
        raise Refusal("invalid", f"Un lote lleva de 1 a {MAX_BATCH} cartones. Para más, pide otro lote.")


def add(ctx: Context, game: Game, count: int, request_id: str | None) -> Batch:
    """The serials and the layouts are one commit. A request's id names its batch, so a repeat finds it."""
    named = request_id and base32(ctx.keys.digest("batch", f"{game.game_id}:{request_id}")[:5])
    batch_id = named or new_id()

    def attempt(game: Game) -> Batch:
        earlier = {batch.id: batch for batch in records.batches_of(ctx, game)}
        if batch_id in earlier:
            return earlier[batch_id]
        if len(earlier) >= MAX_BATCHES:
            raise Refusal("game_full", f"Una partida admite {MAX_BATCHES} lotes como mucho. Crea otra.")
        reserve.require_room(game, count, phones=max(game.phones, reserve.given(ctx, game)))
        drawing, first = partial(drawn, ctx, game), game.next_serial
        others = [*_printed(game, earlier), *map(drawing, reserve.serials(game))]
        dealt = dealing.deal(drawing, first, count, others)
        last, passed_over = max(dealt), bytes(SHAPES[game.shape].cells)
        batch = Batch(
            game_id=game.game_id,
            expires_at=game.expires_at,
            id=batch_id,
            shape=game.shape,
            first_serial=first,
            packed=b"".join(dealt.get(serial, passed_over) for serial in range(first, last + 1)),
        )
        grown = replace(game, printed=game.printed + count, spans=(*game.spans, Span(batch_id, last)))
        return ctx.store.save(batch, put(grown))

    return records.revise(ctx, game, attempt)


def with_phones(ctx: Context, game: Game, phones: int) -> Game:
    """The game as it is to be stored to allow that many tickets."""
    is_growing = phones > len(reserve.serials(game))
    paper = _printed(game, {each.id: each for each in records.batches_of(ctx, game)}) if is_growing else []
    return reserve.with_phones(game, phones, partial(drawn, ctx, game), paper)


def _printed(game: Game, stored: Mapping[str, Batch]) -> list[Layout]:
    """A batch made since `game` was read is left out: it will fail this commit, and count in the next."""
    known = [records.required(stored.get(span.batch_id)) for span in game.spans]
    return [layout for batch in known for _, layout in batch.cards()]


def required(ctx: Context, game: Game, batch_id: str) -> Batch:
    if batch := records.find_batch(ctx, game, batch_id):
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
    if game.reserves(label.serial):
        return drawn(ctx, game, records.valid_ticket(ctx, game, label.serial).serial)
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
