"""Chooses the design for a game's shape."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from bingo.render.sheets.design import Design
from bingo.render.sheets.list_design import ListDesign
from bingo.render.sheets.options import Options
from bingo.render.sheets.strip_design import StripDesign


def design_for(title: str, texts: Sequence[str], options: Options) -> Design:
    return ListDesign(title, texts, options) if options.shape.takes_list else StripDesign(title, options)


def most_per_page(texts: Sequence[str], options: Options) -> int:
    """The most cards a page at which this list stays readable. It is at least 1, however small the type."""
    shape = options.shape
    for most, more in pairwise(shape.per_page):
        if shape.takes_list and not ListDesign("", texts, replace(options, per_page=more)).is_readable:
            return most
    return max(shape.per_page)
