"""A game from its creation to its deletion."""

import sys
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from bingo.errors import Refusal
from bingo.features.context import Context, new_id, new_nonce
from bingo.features.games import batches, records, results
from bingo.features.games.lists import situations  # noqa: F401 - released
from bingo.features.games.records import Claimant, Game, Pool, Round, Win
from bingo.features.games.results import Results
from bingo.rules import dealing
from bingo.rules.expiry import months_later
from bingo.rules.printout import kept_options
from bingo.rules.prizes import MAX_PRIZE_NAME, MAX_SPONSOR, NAMES, Prize, read_prizes
from bingo.rules.shapes import ShapeName
from bingo.rules.text import is_blank, typed_text
from bingo.store.records import put, unchanged
from bingo.store.retry import retrying
from bingo.store.table import Change, Check, Delete

MONTHS_KEPT = 12
MAX_TITLE = 60


class Play(NamedTuple):
    """All of a game that is public, or only its latest rounds."""

    game: Game
    texts: list[str]
    rounds: list[Round]
    wins: list[Win]  # Only those that stand, each with its call as it now is.
    results: Sequence[Results] = ()  # One for each round.

    def podiums(self) -> Iterator[tuple[Win, int]]:
        """Each win with its place, by round and by prize, best first."""
        return zip(self.wins, (step.place for each in self.results for step in each.steps), strict=True)


def read_title(typed: str) -> str:
    return typed_text(typed, "El título", most=MAX_TITLE)


def create(
    ctx: Context,
    title: str,
    texts: list[str],
    prizes: list[Prize],
    *,
    shape: ShapeName = "3x4",
    phones: int = 0,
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
        game = batches.with_phones(ctx, game, phones)
        pool = Pool(game_id=game.game_id, expires_at=until, texts=texts)
        first = Round(
            game_id=game.game_id, expires_at=until, number=1, prizes=prizes, first_revision=0, revision=0
        )
        return Play(ctx.store.save(game, put(pool), put(first)), texts, [first], [])

    return retrying(attempt)


def read(ctx: Context, game_id: str, *, from_round: int = 1) -> Play:
    """From the current round or the one before, it costs the same however many have been played."""
    if from_round > 1:
        game = records.required(records.find(ctx, game_id))
        rounds = [records.current_round(ctx, game)]
        if from_round == rounds[0].number - 1:
            rounds.insert(0, records.required(records.find_round(ctx, game, from_round)))
        if from_round >= rounds[0].number:
            return _play(
                game, records.texts_of(ctx, game), [results.read(ctx, game, each) for each in rounds]
            )
    return _read_whole(ctx, game_id)


def read_current_round(ctx: Context, game_id: str) -> Play:
    return read(ctx, game_id, from_round=sys.maxsize)


def _read_whole(ctx: Context, game_id: str) -> Play:
    found = records.play_of(ctx, game_id)
    game = found.one(Game)
    game = records.required(game if game and not game.is_gone(ctx.now()) else None)
    wins: defaultdict[int, list[Win]] = defaultdict(list)
    claimants: defaultdict[int, list[Claimant]] = defaultdict(list)
    for win in found.all(Win):
        wins[win.round].append(win)
    for claimant in found.all(Claimant):
        claimants[claimant.round].append(claimant)
    judged = [
        results.judge(ctx, game, played, wins[played.number], claimants[played.number])
        for played in records.required(found.all(Round))
    ]
    return _play(game, records.required(found.one(Pool)).texts, judged)


def _play(game: Game, texts: list[str], judged: list[Results]) -> Play:
    wins = [replace(step.win, call=step.call) for each in judged for step in each.steps]
    return Play(game, texts, [each.played for each in judged], wins, judged)


def amend(
    ctx: Context,
    game: Game,
    title: str | UnsetType,
    prizes: Sequence[Prize] | UnsetType,
    handed_out: list[tuple[int, int]] | UnsetType | None,
    *,
    texts: list[str] | None = None,
    print_options: str | UnsetType = UNSET,
    prize_names: Mapping[Prize, str] | UnsetType | None = UNSET,
    sponsor: str | UnsetType | None = UNSET,
    phones: int | None = None,
) -> None:
    changes: dict[str, object] = {} if title is UNSET else {"title": read_title(title)}
    chosen = None if prizes is UNSET else read_prizes(prizes)
    if handed_out is not UNSET:
        if any(first > last for first, last in handed_out or ()):
            raise Refusal("invalid", "Cada tramo de cartones repartidos va del número menor al mayor.")
        changes["handed_out"] = handed_out
    if print_options is not UNSET:
        changes["print_options"] = kept_options(print_options)
    if prize_names is not UNSET:
        changes["prize_names"] = _read_prize_names(prize_names or {})
    if sponsor is not UNSET:
        changes["sponsor"] = _optional_text(sponsor or "", "El patrocinio", MAX_SPONSOR)

    def attempt(game: Game) -> None:
        current = records.current_round(ctx, game)
        along = _relisting(ctx, game, texts) if texts else []
        amended = replace(game, **changes)
        if texts and along:  # Another list draws other cards, so the phones' serials are chosen again.
            amended = replace(amended, squares=len(texts), reserved=())
        amended = batches.with_phones(ctx, amended, game.phones if phones is None else phones)
        if chosen and chosen != current.prizes:
            if current.calls:
                message = "La ronda ya ha empezado: los premios se cambian antes de la primera bola."
                raise Refusal("round_started", message)
            along.append(put(replace(current, prizes=chosen)))
        elif along:
            along.append(unchanged(current))  # No ball may be called from the old list meanwhile.
        ctx.store.commit(unchanged(game) if amended == game and not texts else put(amended), *along)

    records.revise(ctx, game, attempt)


def read_prize_name(prize: Prize, typed: str) -> str:
    return _optional_text(typed, f"El premio de «{NAMES[prize].lower()}»", MAX_PRIZE_NAME) or ""


def _read_prize_names(typed: Mapping[Prize, str]) -> dict[Prize, str]:
    return {prize: name for prize in NAMES if (name := read_prize_name(prize, typed.get(prize, "")))}


def _optional_text(typed: str, what: str, most: int) -> str | None:
    text = typed_text(typed, what, least=0, most=most)
    return None if is_blank(text) else text


def _relisting(ctx: Context, game: Game, texts: list[str]) -> list[Change]:
    pool = records.pool_of(ctx, game)
    if pool.texts == texts:
        return []
    has_tickets = records.find_ticket(ctx, game, 1)  # With no paper, that is the first ticket's serial.
    if game.printed or has_tickets or any(played.calls for played in records.rounds_of(ctx, game)):
        message = "La lista ya no se puede cambiar: hay cartones o bolas que salieron de ella."
        raise Refusal("cards_dealt", message)
    return [put(replace(pool, texts=texts)), Check(records.ticket_key(game.game_id, 1), None)]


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
        records.commit_in_parts(ctx, rest)
        return bool(rest)

    return any([retrying(close), retrying(clear)])
