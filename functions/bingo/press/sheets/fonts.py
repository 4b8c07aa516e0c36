"""What an organiser is told about characters that won't print."""

from itertools import islice

from bingo.press.fonts import Glyphs, font_file, runs, undrawable, width_of

__all__ = ["Glyphs", "font_file", "runs", "undrawable_note", "width_of"]  # Released under this module.

_MAX_LISTED = 12


def undrawable_note(text: str) -> str | None:
    """A Spanish sentence that lists the characters which no font has, if there are any."""
    if not (lacking := list(islice(undrawable(text), _MAX_LISTED + 1))):
        return None
    listed = " ".join(lacking[:_MAX_LISTED]) + ("…" if len(lacking) > _MAX_LISTED else "")
    return f"La imprenta no tiene estos caracteres, y en el PDF saldrán como «?»: {listed}."
