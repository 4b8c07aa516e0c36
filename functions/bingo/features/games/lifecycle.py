"""A game from its creation to its deletion."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from bingo.errors import Refusal
from bingo.features.context import Context, new_id, new_nonce
from bingo.features.games import records
from bingo.features.games.lists import situations  # noqa: F401 - released
from bingo.features.games.records import Game, Pool, Round, Win
from bingo.rules import dealing
from bingo.rules.expiry import months_later
from bingo.rules.printout import kept_options
from bingo.rules.prizes import ROWS_NEEDED, Prize, places, read_prizes
from bingo.rules.shapes import ShapeName
from bingo.rules.text import typed_text
from bingo.store.records import put, unchanged
from bingo.store.retry import retrying
from bingo.store.table import MAX_CHANGES, Change, Delete

MONTHS_KEPT = 12
MAX_TITLE = 60


class Play(NamedTuple):
    """All of a game that is public."""

    game: Game
    texts: list[str]
    rounds: list[Round]
    wins: list[Win]  # Only those that stand.

    def podiums(self) -> Iterator[tuple[Win, int]]:
        """Each win with its place, by round and by prize, best first."""
        ordered = sorted(self.wins, key=lambda win: (win.round, ROWS_NEEDED[win.prize], win.call, win.serial))
        for _, group in groupby(ordered, lambda win: (win.round, win.prize)):
            podium = list(group)
            earned = places([win.call for win in podium])
            yield from ((win, earned[win.call]) for win in podium)


def read_title(typed: str) -> str:
    return typed_text(typed, "El título", most=MAX_TITLE)


def create(
    ctx: Context, title: str, texts: list[str], prizes: list[Prize], *, shape: ShapeName = "3x4"
) -> Play:
    ctx.store.table.sweep(int(ctx.now().timestamp()))
    until = months_later(ctx.now(), MONTHS_KEPT)

    def attempt() -> Play:
        game = Game(
            game_id=new_id(),
            expires_at=until,
            nonce=new_nonce(),
            title=title,
            shape=shape,
            squares=len(texts),
            procedure=dealing.PROCEDURE,
        )
        pool = Pool(game_id=game.game_id, expires_at=until, texts=texts)
        first = Round(
            game_id=game.game_id, expires_at=until, number=1, prizes=prizes, first_revision=0, revision=0
        )
        return Play(ctx.store.save(game, put(pool), put(first)), texts, [first], [])

    return retrying(attempt)


def read(ctx: Context, game_id: str) -> Play:
    found = records.play_of(ctx, game_id)
    game = found.one(Game)
    game = records.required(game if game and not game.is_gone(ctx.now()) else None)
    rounds = records.required(found.all(Round))
    wins = [
        win for win in found.all(Win) if win.round <= len(rounds) and win.stands_in(rounds[win.round - 1])
    ]
    return Play(game, records.required(found.one(Pool)).texts, rounds, wins)


def amend(
    ctx: Context,
    game: Game,
    title: str | UnsetType,
    prizes: Sequence[Prize] | UnsetType,
    handed_out: list[tuple[int, int]] | UnsetType | None,
    *,
    texts: list[str] | None = None,
    print_options: str | UnsetType = UNSET,
) -> None:
    changes: dict[str, object] = {} if title is UNSET else {"title": read_title(title)}
    chosen = None if prizes is UNSET else read_prizes(prizes)
    if handed_out is not UNSET:
        if any(first > last for first, last in handed_out or ()):
            raise Refusal("invalid", "Cada tramo de cartones repartidos va del número menor al mayor.")
        changes["handed_out"] = handed_out

    if print_options is not UNSET:
        changes["print_options"] = kept_options(print_options)
    if texts:
        changes["squares"] = len(texts)

    def attempt(game: Game) -> None:
        current = records.rounds_of(ctx, game)[-1]
        along = _relisting(ctx, game, texts) if texts else []
        if chosen and chosen != current.prizes:
            if current.calls:
                message = "La ronda ya ha empezado: los premios se cambian antes de la primera bola."
                raise Refusal("round_started", message)
            along.append(put(replace(current, prizes=chosen)))
        elif along:
            along.append(unchanged(current))  # No ball may be called from the old list meanwhile.
        ctx.store.commit(put(replace(game, **changes)) if changes else unchanged(game), *along)

    records.revise(ctx, game, attempt)


def _relisting(ctx: Context, game: Game, texts: list[str]) -> list[Change]:
    pool = records.pool_of(ctx, game)
    if pool.texts == texts:
        return []
    if game.printed or any(played.calls for played in records.rounds_of(ctx, game)):
        message = "La lista ya no se puede cambiar: hay cartones o bolas que salieron de ella."
        raise Refusal("cards_dealt", message)
    return [put(replace(pool, texts=texts))]


def erase_game(ctx: Context, game_id: str) -> bool:
    """Remove every record of a game, and say whether there was any. Its diplomas are cards, and stay.

    The game's own record goes first, which stops all writes. If this is cut short, running it again ends it.
    """
    key = records.game_key(game_id)

    def close() -> bool:
        if item := ctx.store.table.get(key):
            ctx.store.commit(Delete(key, item.version))
        return item is not None

    def clear() -> bool:
        rest = [Delete(item.key, item.version) for item in ctx.store.partition(key.pk).items]
        for start in range(0, len(rest), MAX_CHANGES):
            ctx.store.commit(*rest[start : start + MAX_CHANGES])
        return bool(rest)

    return any([retrying(close), retrying(clear)])
