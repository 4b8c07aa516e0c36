"""Creating a game, and deleting one."""

from bingo.common.expiry import months_later
from bingo.common.shapes import ShapeName
from bingo.context import Context, new_id, new_nonce
from bingo.definitions import LIMITS
from bingo.games.model.game import (
    Game,
    Pool,
    game_key,
)
from bingo.games.model.rounds import Round
from bingo.games.rules import dealing
from bingo.games.rules.prizes import Figure, Prize
from bingo.games.service import batches, results
from bingo.games.service.reading import GameState
from bingo.store.records import put
from bingo.store.retry import retrying
from bingo.store.table import Delete


def create(
    ctx: Context,
    title: str,
    texts: list[str],
    prizes: list[Prize],
    *,
    shape: ShapeName,
    figure: Figure,
    phones: int,
) -> GameState:
    until = months_later(ctx.now(), LIMITS.game_months)

    def attempt() -> GameState:
        game = Game(
            game_id=new_id(),
            expires_at=until,
            nonce=new_nonce(),
            title=title,
            shape=shape,
            squares=len(texts),
            procedure=dealing.PROCEDURE,
        )
        game = batches.with_phones(ctx, game, phones)
        pool = Pool(game_id=game.game_id, expires_at=until, texts=texts)
        first = Round(
            game_id=game.game_id,
            expires_at=until,
            number=1,
            prizes=prizes,
            figure=figure,
            first_revision=0,
            revision=0,
        )
        saved = ctx.store.save(game, put(pool), put(first))
        return GameState(saved, texts, [results.judge(ctx, saved, first, [], [])])

    return retrying(attempt)


def erase_game(ctx: Context, game_id: str) -> bool:
    """Remove every record of a game, and say whether there was any. Its diplomas are cards, and stay.

    The game's own record goes first, which stops all writes. If this is cut short, running it again ends it.
    """
    key = game_key(game_id)

    def close() -> bool:
        if item := ctx.store.table.get(key):
            ctx.store.commit(Delete(key, item.version))
        return item is not None

    def clear() -> bool:
        rest = [Delete(item.key, item.version) for item in ctx.store.partition(key.pk).items]
        ctx.store.commit_in_parts(rest)
        return bool(rest)

    return any([retrying(close), retrying(clear)])
