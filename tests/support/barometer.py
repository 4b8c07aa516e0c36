"""Cards for the barometer to count, put straight in the store."""

from datetime import timedelta
from random import Random

from bingo.barometer import service
from bingo.cards.model import Card, Cell
from bingo.cards.rules import card as rules
from bingo.common.expiry import card_expiry
from bingo.common.pool import in_play
from bingo.context import new_id, new_nonce
from bingo.store.records import put


def work_out(world):
    store = world.ctx.store
    return service.refresh(store, service.stored_cards(store), world.ctx.pool, world.clock())


def _card(world, cells, marks, days_old=0):
    dealt_at = world.clock() - timedelta(days=days_old)
    dates = {"created_at": dealt_at, "expires_at": card_expiry(dealt_at)}
    edits = {str(index): "a1b2c3" for index, mark in enumerate(marks) if mark}
    return Card(id=new_id(), nonce=new_nonce(), cells=cells, marks=marks, edits=edits, **dates)


def store_cards(world, count, **marks):
    """Alike cards that carry only the situations named, by their id with `_` for `-`, with these marks."""
    texts = {each.id: each.text for each in world.ctx.pool}
    cells = [Cell(name, texts[name]) for name in (each.replace("_", "-") for each in marks)]
    world.ctx.store.commit_in_parts([put(_card(world, cells, [*marks.values()])) for _ in range(count)])


def played_cards(world, count, seed=1):
    """Cards in play, each with a mark. Some situations happen far more often than others."""
    chance, pool = Random(seed), in_play(world.ctx.pool)
    odds = {each.id: chance.uniform(0.2, 0.85) ** 1.5 for each in pool}

    def mark(situation):
        if situation is None or chance.random() > odds[situation.id]:
            return rules.CLEAN
        return rules.CAUSED if situation.causable and chance.random() < 0.3 else rules.SUFFERED

    while count:
        dealt = rules.deal(pool, chance)
        if any(marks := [mark(each) for each in dealt]):
            count -= 1
            yield _card(world, [each and Cell(each.id, each.text) for each in dealt], marks, chance.random())


def seed(world, count, seed=1):
    world.ctx.store.commit_in_parts([put(card) for card in played_cards(world, count, seed)])
