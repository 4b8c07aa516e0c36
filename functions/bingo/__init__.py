"""El Bingo del Cargador: a parody bingo of what goes wrong at public EV chargers in Spain.

`Bingo` and `Refusal` are the public names. docs/scripts.md describes them.
"""

from typing import TYPE_CHECKING

from bingo.errors import Refusal

__all__ = ["Bingo", "Refusal"]

if TYPE_CHECKING:
    from bingo.scripting.library import Bingo
else:

    def __getattr__(name: str) -> type:
        """`Bingo` loads on first use, so that a Lambda's cold start doesn't pay for it."""
        if name != "Bingo":
            raise AttributeError(f"module 'bingo' has no attribute {name!r}")
        from bingo.scripting.library import Bingo

        return Bingo
