"""Whose site it is and how it speaks, as content/ says."""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from bingo.paths import CONTENT
from bingo.site.content import load_site
from bingo.site.wording import Wording, load_wording


@dataclass(frozen=True, eq=False)
class Imprint:
    name: str
    credit: str  # The owner and their channel. Empty when neither is set.
    wording: Wording


@cache
def load_imprint(content: Path = CONTENT) -> Imprint:
    site = load_site(content)
    parts = (site.owner.name and f"Un juego de {site.owner.name}", as_spoken(site.owner.url))
    return Imprint(site.name, " · ".join(filter(None, parts)), load_wording(content))


def as_spoken(url: str) -> str:
    """An address as people say it and type it."""
    return re.sub(r"^https?://(www\.)?|/$", "", url, flags=re.IGNORECASE)
