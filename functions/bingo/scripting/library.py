"""`Bingo`, which opens a data folder and creates or finds its games."""

import os
from collections.abc import Sequence
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Self

from dotenv import dotenv_values

from bingo import wiring
from bingo.common.ids import read_id
from bingo.common.shapes import SHAPES, ShapeName
from bingo.definitions import LIMITS
from bingo.games.model.game import find_game, game_required
from bingo.games.rules.prizes import DEFAULT, Prize, read_figure, read_prizes
from bingo.games.service import lifecycle, lists
from bingo.games.service.settings import read_title
from bingo.local_run import start_on
from bingo.scripting.arguments import checked, only_refusals
from bingo.scripting.game import Game
from bingo.settings import LOCAL_URL, read_settings
from bingo.store import data_folder
from bingo.store.table import Table


class Bingo:
    """The same data, secret and settings as `bingo serve --data`, which may be running meanwhile."""

    @only_refusals()
    def __init__(self, data: str | os.PathLike[str] = data_folder.DEFAULT) -> None:
        in_file = dotenv_values(Path(".env"), interpolate=False, encoding="utf-8-sig")
        settings = read_settings({name: value or "" for name, value in in_file.items()} | dict(os.environ))
        folder = data_folder.DataFolder(Path(data))
        with ExitStack() as opened:
            table: Table
            if settings.table:
                table = wiring.dynamo_table(settings.table)
            else:
                table = opened.enter_context(closing(folder.open_checked_table()))
            self._ctx = start_on(settings, folder, table, settings.site_url or LOCAL_URL)
            self._opened = opened.pop_all()
        self._has_address = settings.site_url is not None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._opened.close()

    @only_refusals()
    def create_game(
        self,
        title: str,
        *,
        shape: ShapeName = "3x4",
        situations: Sequence[str] | str | os.PathLike[str] | None = None,
        columns: Sequence[int] | None = None,
        prizes: Sequence[Prize] = DEFAULT,
        figure: Sequence[int] = (),
    ) -> Game:
        """`situations` is phrases, a text to read as a paste, or a file's `Path`. None is the site's list."""
        title = read_title(checked("title", title, str))
        card = SHAPES[checked("shape", shape, ShapeName)]
        chosen = read_prizes(checked("prizes", prizes, list[Prize]))
        cells = read_figure(card, chosen, checked("figure", figure, list[int]))
        on_file: list[str] = []
        if isinstance(situations, os.PathLike):
            situations, on_file = _opened(Path(situations))
        given = checked("situations", situations, str | list[str] | None)
        texts, notes = lists.situations(self._ctx, given, card, checked("columns", columns, list[int] | None))
        state = lifecycle.create(self._ctx, title, texts, chosen, shape=card.name, figure=cells, phones=0)
        notes = on_file + notes + lists.font_notes(title, texts)
        return Game(self._ctx, state.game.game_id, notes, has_qr=self._has_address)

    @only_refusals()
    def game(self, game_id: str) -> Game:
        known = read_id(checked("game_id", game_id, str))
        found = game_required(find_game(self._ctx, known) if known else None)
        return Game(self._ctx, found.game_id, [], has_qr=self._has_address)


def _opened(path: Path) -> tuple[str, list[str]]:
    from bingo.lists.files import open_file

    with path.open("rb") as file:
        return open_file(file.read(LIMITS.list_file_bytes + 1))
