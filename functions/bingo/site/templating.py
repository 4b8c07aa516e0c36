"""The one Jinja set-up that Pelican's pages and the server's share."""

from functools import cache
from typing import Any

import msgspec
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from bingo.cards.rules import card
from bingo.common import ids, shapes, spanish
from bingo.definitions import LIMITS
from bingo.paths import THEME
from bingo.site import consent
from bingo.site.assets import page_bundle, static_url
from bingo.site.content import load_site
from bingo.site.wording import load_wording

OPTIONS: dict[str, Any] = {
    "autoescape": True,
    "trim_blocks": True,
    "lstrip_blocks": True,
    "undefined": StrictUndefined,
}

FILTERS: dict[str, Any] = {
    "counted": spanish.counted,
    "date_and_time": spanish.date_and_time,
    "long_date": spanish.long_date,
    "marked": card.marked,
    "serial": ids.serial,
    "shape": shapes.shape_of,
}


def template_globals(site_url: str) -> dict[str, Any]:
    return {
        "site": load_site(),
        "wording": msgspec.to_builtins(load_wording()),
        "limits": LIMITS,
        "shapes": shapes.SHAPES,
        "site_url": site_url,
        "static": static_url,
        "page_bundle": page_bundle,
        "consent": consent.WORDINGS[consent.WORDING_VERSION],
    }


@cache
def environment(site_url: str) -> Environment:
    jinja = Environment(loader=FileSystemLoader(THEME / "templates"), auto_reload=False, **OPTIONS)
    jinja.filters.update(FILTERS)
    jinja.globals.update(template_globals(site_url))
    return jinja
