"""The site's name, its owner and the diploma's wording, from content/."""

import re
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from msgspec.structs import asdict, replace

from bingo.paths import CONTENT
from bingo.site.content import load_site
from bingo.site.wording import Wording, load_wording


@dataclass(frozen=True, eq=False)
class Branding:
    name: str
    credit: str  # The owner and their channel. Empty when neither is set.
    wording: Wording
    is_neutral: bool = False  # Nothing is about chargers, and a game's title goes where the name would.

    @cached_property
    def neutral(self) -> "Branding":
        """For a game with its own list or with numbers. The site is named only in the credit."""
        wording = replace(self.wording, **asdict(self.wording.own))
        return Branding("", f"Hecho con {self.name}", wording, is_neutral=True)


@cache
def load_branding(content: Path = CONTENT) -> Branding:
    site = load_site(content)
    parts = (site.owner.name and f"Un juego de {site.owner.name}", as_spoken(site.owner.url))
    return Branding(site.name, " · ".join(filter(None, parts)), load_wording(content))


def as_spoken(url: str) -> str:
    """An address without its scheme, its `www.` or a final slash."""
    return re.sub(r"^https?://(www\.)?|/$", "", url, flags=re.IGNORECASE)
