"""What an organiser may choose about a print-out, as it comes in a link's query."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from urllib.parse import parse_qsl, urlencode, urlsplit

from bingo.errors import Refusal
from bingo.rules.text import typed_text

PAPERS = {"a4": (595.28, 841.89), "letter": (612.0, 792.0)}  # Upright, in points.
GRIDS = {1: (1, 1), 2: (1, 2), 4: (2, 2), 6: (2, 3)}  # Columns and rows, by cards a page.
MAX_WORD, MAX_FOOTER = 30, 200
_KEPT = ("perPage", "paper", "qr", "caption", "free", "check", "footer")  # A range is for one reprint.
_MAX_QUERY = 4000  # The longest words, at twelve bytes a character.


@dataclass(frozen=True)
class Options:
    per_page: int = 1
    paper: str = "a4"
    qr: bool = True
    first: int = 1
    last: int = 999_999
    caption: str = "El Bingo del Cargador"
    free: str = "Fuera de servicio"
    check: str = "Código"
    footer: str = "Tacha lo que se cante. Si tienes premio, grita y enseña este cartón."

    @property
    def grid(self) -> tuple[int, int]:
        return GRIDS[self.per_page]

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


def read_options(query: Mapping[str, str], caption: str = Options.caption) -> Options:
    """A word that is left blank prints as nothing; any other blank option takes its default.

    `caption` is the default heading, which is the site's name.
    """

    def one_of(name: str, *allowed: str) -> str:
        if (value := query.get(name, "").lower() or allowed[0]) not in allowed:
            raise Refusal("invalid", f"La opción «{name}» solo admite estos valores: {', '.join(allowed)}.")
        return value

    def serial(name: str, default: int) -> int:
        if not re.fullmatch(r"0{0,6}[1-9][0-9]{0,8}", value := query.get(name) or str(default)):
            raise Refusal("invalid", f"La opción «{name}» tiene que ser el número de un cartón.")
        return int(value)

    def words(name: str, default: str, most: int = MAX_WORD) -> str:
        typed = query.get(name, default)
        return typed if typed == default else typed_text(typed, f"El texto «{name}»", least=0, most=most)

    return Options(
        per_page=int(one_of("perPage", *map(str, GRIDS))),
        paper=one_of("paper", *PAPERS),
        qr=one_of("qr", "1", "0") == "1",
        first=serial("from", Options.first),
        last=serial("to", Options.last),
        caption=words("caption", caption),
        free=words("free", Options.free),
        check=words("check", Options.check),
        footer=words("footer", Options.footer, MAX_FOOTER),
    )


def kept_options(typed: str) -> str:
    """A print link's query as a game keeps it for the organiser's other devices."""
    if len(typed) > _MAX_QUERY:
        raise Refusal("invalid", f"Las opciones de impresión admiten {_MAX_QUERY} caracteres como mucho.")
    if not typed.isascii():
        raise Refusal("invalid", "Las opciones de impresión van codificadas como en un enlace.")
    query = {name: value for name, value in parse_qsl(typed, keep_blank_values=True) if name in _KEPT}
    read_options(query)
    return urlencode(query)
