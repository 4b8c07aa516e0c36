"""What an organiser may choose about a print-out, as it comes in a link's query."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from urllib.parse import parse_qsl, urlencode, urlsplit

from bingo.common.shapes import CLASSIC, Shape
from bingo.common.text import typed_text
from bingo.definitions import DEFINITIONS, LIMITS
from bingo.errors import Refusal

PAPERS = {"a4": (595.28, 841.89), "letter": (612.0, 792.0)}  # Upright, in points.
_SAVED_WITH_GAME = ("perPage", "paper", "qr", "caption", "free", "check", "footer")  # Not `from` and `to`.
_MAX_QUERY = 4000  # Fits the longest texts, at twelve percent-encoded bytes a character.


@dataclass(frozen=True)
class Options:
    per_page: int = 1
    paper: str = "a4"
    qr: bool = True
    first: int = 1
    last: int = 999_999
    caption: str = "El Bingo del Cargador"
    free: str = DEFINITIONS.print_words.free
    check: str = DEFINITIONS.print_words.check
    footer: str = DEFINITIONS.print_words.footer
    # These follow from the game, and no link changes them.
    shape: Shape = CLASSIC
    is_own: bool = False
    credit: str = ""

    @property
    def grid(self) -> tuple[int, int]:
        """A page's columns and rows of cards. Those of a strip go one above another."""
        columns = 2 if self.per_page > 2 and self.shape.strip == 1 else 1
        return columns, self.per_page // columns

    @property
    def sideways(self) -> bool:
        """The paper turns so that a card is wider than it is tall."""
        return self.grid[0] == self.grid[1]

    @property
    def page_size(self) -> tuple[float, float]:
        short, long = PAPERS[self.paper]
        return (long, short) if self.sideways else (short, long)


def is_loopback(site_url: str) -> bool:
    """A QR code with such an address opens on no phone."""
    return bool(re.fullmatch(r"(.+\.)?localhost|127\.[0-9.]+|::1", urlsplit(site_url).hostname or ""))


def usual_options(shape: Shape, site_name: str, is_own: bool) -> Options:
    """A game of the organiser's own is headed by its title, and names the site only in small print."""
    usual = Options(per_page=shape.usual_per_page, caption=site_name, shape=shape)
    return (
        replace(usual, caption="", free="", is_own=True, credit=f"Hecho con {site_name}") if is_own else usual
    )


def read_options(query: Mapping[str, str], usual: Options) -> Options:
    """A word that is left blank prints as nothing; any other blank option stays as it is in `usual`."""

    def one_of(name: str, default: str, *allowed: str) -> str:
        if (value := query.get(name, "").lower() or default) not in allowed:
            raise Refusal("invalid", f"La opción «{name}» solo admite estos valores: {', '.join(allowed)}.")
        return value

    def serial(name: str, default: int) -> int:
        if not re.fullmatch(r"0{0,6}[1-9][0-9]{0,8}", value := query.get(name) or str(default)):
            raise Refusal("invalid", f"La opción «{name}» tiene que ser el número de un cartón.")
        return int(value)

    def words(name: str, default: str, most: int = LIMITS.print_word_length) -> str:
        typed = query.get(name, default)
        return typed if typed == default else typed_text(typed, f"El texto «{name}»", least=0, most=most)

    return replace(
        usual,
        per_page=int(one_of("perPage", str(usual.per_page), *map(str, usual.shape.per_page))),
        paper=one_of("paper", usual.paper, *PAPERS),
        qr=one_of("qr", "1", "1", "0") == "1",
        first=serial("from", usual.first),
        last=serial("to", usual.last),
        caption=words("caption", usual.caption),
        free=words("free", usual.free),
        check=words("check", usual.check),
        footer=words("footer", usual.footer, LIMITS.print_footer_length),
    )


def kept_options(typed: str, shape: Shape) -> str:
    """A print link's query as a game keeps it for the organiser's other devices."""
    if len(typed) > _MAX_QUERY:
        raise Refusal("invalid", f"Las opciones de impresión admiten {_MAX_QUERY} caracteres como mucho.")
    if not typed.isascii():
        raise Refusal("invalid", "Las opciones de impresión van codificadas como en un enlace.")
    query = {
        name: value for name, value in parse_qsl(typed, keep_blank_values=True) if name in _SAVED_WITH_GAME
    }
    read_options(query, Options(shape=shape))
    return urlencode(query)
