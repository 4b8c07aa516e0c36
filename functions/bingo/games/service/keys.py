"""A game's two secrets: the organiser's, which can do everything, and the helpers'."""

from typing import Literal

from msgspec.structs import replace

from bingo.common.keys import same_secret
from bingo.common.new_keys import next_nonce
from bingo.context import Context
from bingo.errors import Refusal
from bingo.games.model.game import Game, find_game, game_required, revise_game

Role = Literal["organiser", "helper"]


def game_secret(ctx: Context, game: Game) -> str:
    return ctx.keys.token("game", f"{game.game_id}:{_nonce(game)}")


def helper_secret(ctx: Context, game: Game) -> str:
    return ctx.keys.token("game-helper", f"{game.game_id}:{_nonce(game)}")


def _nonce(game: Game) -> str:
    """`game.nonce` itself never changes, because the print links come from it too."""
    return game.key_nonce or game.nonce


def role_of(ctx: Context, game: Game, secret: str | None) -> Role | None:
    if same_secret(secret, game_secret(ctx, game)):
        return "organiser"
    return "helper" if same_secret(secret, helper_secret(ctx, game)) else None


def role_required(ctx: Context, game: Game, secret: str | None) -> Role:
    if role := role_of(ctx, game, secret):
        return role
    if secret is None:
        raise Refusal("forbidden", "Falta la llave de esta partida.")
    advice = "Revisa que esté bien copiada: distingue mayúsculas de minúsculas."
    raise Refusal("forbidden", f"Esa llave no coincide con la de la partida. {advice}")


def require_organiser(role: Role) -> None:
    if role != "organiser":
        raise Refusal("forbidden", "Con la llave de ayudante no se puede: eso lo hace quien organiza.")


def staffed_game(ctx: Context, game_id: str, secret: str | None) -> tuple[Game, Role]:
    """The game, for its organiser or a helper."""
    game = game_required(find_game(ctx, game_id))
    return game, role_required(ctx, game, secret)


def owned_game(ctx: Context, game_id: str, secret: str | None) -> Game:
    """The game, for its organiser alone."""
    game, role = staffed_game(ctx, game_id, secret)
    require_organiser(role)
    return game


def replace_secrets(ctx: Context, game: Game, secret: str | None, request_id: str) -> Game:
    """Only a repeat of the request that replaced the organiser's secret may still use the old one."""

    def attempt(game: Game) -> Game:
        present = game_secret(ctx, game)
        nonce = next_nonce(
            ctx.keys, nonce=_nonce(game), secret=present, offered=secret, request_id=request_id
        )
        if nonce == _nonce(game):
            return game
        require_organiser(role_required(ctx, game, secret))
        return ctx.store.save(replace(game, key_nonce=nonce))

    return revise_game(ctx, game, attempt)
