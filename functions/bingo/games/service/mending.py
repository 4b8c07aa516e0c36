"""Makes a game whole again when its records were copied at different moments. `bingo admin import` does."""

from collections.abc import Iterator

from msgspec.structs import replace

from bingo.cards.model import card_key
from bingo.context import Context
from bingo.games.model.cards import Batch, Tally, Ticket
from bingo.games.model.game import Game, Pool, game_key, records_under
from bingo.games.model.rounds import Round
from bingo.games.rules.ranges import merged
from bingo.store.records import Partition, Repair, delete, put, unchanged
from bingo.store.table import MAX_CHANGES, Check, Delete


def next_repair(ctx: Context, game_id: str) -> Repair | None:
    stored = records_under(ctx, game_id, "")
    game = stored.one(Game)
    if all(item.ttl and item.ttl <= ctx.now().timestamp() for item in stored.items):
        return None
    if game is None:
        rest = [Delete(item.key, item.version) for item in stored.items[: MAX_CHANGES - 1]]
        return Repair(
            f"game {game_id} is missing, so its other records go.", *rest, Check(game_key(game_id), None)
        )
    return next(_repairs(ctx, game, stored), None)


def _repairs(ctx: Context, game: Game, stored: Partition) -> Iterator[Repair]:
    """Only the first counts, so each may rely on those before it having nothing to do."""
    name, rounds = f"game {game.game_id}", stored.all(Round)
    if not (rounds and stored.one(Pool)):
        yield Repair(f"{name} has no list or no round, so it goes.", delete(game))
    if (last := rounds[-1].number) != game.round:
        yield Repair(
            f"{name} was in round {game.round}, but its last is {last}.", put(replace(game, round=last))
        )

    batches = {batch.id: batch for batch in stored.all(Batch)}
    for batch_id in batches.keys() - {span.batch_id for span in game.spans}:
        yield Repair(f"{name} doesn't list batch {batch_id}.", delete(batches[batch_id]), unchanged(game))
    if len(spans := tuple(span for span in game.spans if span.batch_id in batches)) < len(game.spans):
        paper = [(serial, serial) for batch in batches.values() for serial, _ in batch.cards()]
        finding = f"{name} listed {game.printed - len(paper)} printed cards that are missing."
        yield Repair(finding, put(replace(game, spans=spans, printed=len(paper), paper=tuple(merged(paper)))))

    for played in rounds:
        kept = tuple(each for each in played.diplomas if ctx.store.table.get(card_key(each.card_id)))
        if kept != played.diplomas:
            finding = f"round {played.number} of {name} listed a diploma that is missing. Issue it again."
            yield Repair(finding, put(replace(played, diplomas=kept)))
    tickets = stored.all(Ticket)
    tally, serials = stored.one(Tally), {ticket.serial for ticket in tickets}
    for each in tally.checkpoints if tally else ():
        if tally and sum(serial <= each.last for serial in serials - {*each.gaps}) != each.count:
            yield Repair(f"{name} had counted tickets that are missing.", delete(tally))
    voided, freed = sum(each.void for each in tickets), sum(each.is_freed for each in tickets)
    if (game.voided, game.freed) != (voided, freed):
        finding = f"{name} counted {game.voided} void tickets, and has {voided}."
        yield Repair(finding, put(replace(game, voided=voided, freed=freed)))
    for ticket in tickets:
        if not game.is_for_phone(ticket.serial):
            yield Repair(f"{name} has no place for ticket {ticket.serial}.", delete(ticket), unchanged(game))
        if ticket.diploma and not ctx.store.table.get(card_key(ticket.diploma)):
            finding = f"ticket {ticket.serial} of {name} had a diploma that is missing."
            yield Repair(finding, put(replace(ticket, diploma=None)))
