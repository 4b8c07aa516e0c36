"""Changing a game's settings and its list."""

from collections.abc import Mapping, Sequence

from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from bingo.common.shapes import SHAPES
from bingo.common.text import optional_text, typed_text
from bingo.context import Context
from bingo.errors import Refusal
from bingo.games.model.cards import ticket_key
from bingo.games.model.game import Game, pool_of, revise_game
from bingo.games.model.rounds import Round, current_round, rounds_of
from bingo.games.rules.prizes import MAX_SPONSOR, Prize, read_figure, read_prize_names, read_prizes
from bingo.games.service import batches, door, handing_out, phone_serials
from bingo.games.service.calling import choose_round
from bingo.render.sheets.options import kept_options
from bingo.store.records import put, unchanged
from bingo.store.table import Change, Check

MAX_TITLE = 60


def read_title(typed: str) -> str:
    return typed_text(typed, "El título", most=MAX_TITLE)


def amend(
    ctx: Context,
    game: Game,
    *,
    title: str | UnsetType,
    prizes: Sequence[Prize] | UnsetType,
    figure: Sequence[int] | UnsetType | None,
    handed_out: handing_out.Note | None,
    texts: list[str] | None,
    print_options: str | UnsetType,
    prize_names: Mapping[Prize, str] | UnsetType | None,
    sponsor: str | UnsetType | None,
    phones: int | None,
    delay: int | UnsetType,
    late_entry: bool | UnsetType,
) -> None:
    changes: dict[str, object] = {} if title is UNSET else {"title": read_title(title)}
    if delay is not UNSET:
        changes["delay"] = delay
    if late_entry is not UNSET:
        changes["late_entry"] = late_entry
    chosen = None if prizes is UNSET else read_prizes(prizes)
    if print_options is not UNSET:
        changes["print_options"] = kept_options(print_options, SHAPES[game.shape])
    if prize_names is not UNSET:
        changes["prize_names"] = read_prize_names(prize_names or {})
    if sponsor is not UNSET:
        changes["sponsor"] = optional_text(sponsor or "", "El patrocinio", most=MAX_SPONSOR)

    def attempt(game: Game) -> None:
        current = current_round(ctx, game)
        along = _replacing_list(ctx, game, texts) if texts else []
        amended = replace(game, **changes)
        if texts and along:  # Another list draws other cards, so the phones' serials are chosen again.
            amended = replace(amended, squares=len(texts), reserved=())
        if phones is not None or not amended.reserved:
            amended = batches.with_phones(ctx, amended, game.phones if phones is None else phones)
        played = _with_prizes(game, current, chosen or current.prizes, figure)
        if handed_out and handed_out.round in (None, game.round):
            amended, played = handing_out.noted(amended, played, handed_out)
        elif handed_out:
            finished = choose_round(ctx, game, handed_out.round).played
            amended, finished = handing_out.noted(amended.with_past_edit(), finished, handed_out)
            heirs = handing_out.heirs(ctx, game, finished) if handed_out.late else []
            if heirs and heirs[-1].number == played.number:
                played = replace(played, handed_out=heirs.pop().handed_out)
                amended = replace(amended, counted_ranges=None)
            along += map(put, [finished, *heirs])
        if played != current:
            along.append(put(played))
        elif along:
            along.append(unchanged(current))  # No ball may be called from the old list meanwhile.
        ctx.store.commit(unchanged(game) if amended == game and not texts else put(amended), *along)

    revise_game(ctx, game, attempt)


def _with_prizes(
    game: Game, current: Round, chosen: list[Prize], figure: Sequence[int] | UnsetType | None
) -> Round:
    cells = read_figure(SHAPES[game.shape], chosen, current.figure if figure is UNSET else figure or ())
    if (changed := replace(current, prizes=chosen, figure=cells)) != current and current.calls:
        message = "La ronda ya ha empezado: los premios se cambian antes de la primera bola."
        raise Refusal("round_started", message)
    return changed


def _replacing_list(ctx: Context, game: Game, texts: list[str]) -> list[Change]:
    pool = pool_of(ctx, game)
    if pool.texts == texts:
        return []
    if game.printed or door.given(ctx, game) or any(played.calls for played in rounds_of(ctx, game)):
        message = "La lista ya no se puede cambiar: hay cartones o bolas que salieron de ella."
        raise Refusal("cards_dealt", message)
    # A guest's commit doesn't touch the game, so this one checks the places that the first guests will take.
    first_places = phone_serials.serials(game)[: door.CHECKPOINT_EVERY] or [1]
    return [
        put(replace(pool, texts=texts)),
        *(Check(ticket_key(game.game_id, each), None) for each in first_places),
    ]
