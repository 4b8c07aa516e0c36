"""definitions.json, and the types that repeat its keys."""

from typing import get_args

from bingo.common.shapes import SHAPES, ShapeName
from bingo.games.rules.prizes import PRIZES, Prize


def test_the_api_offers_the_shapes_and_prizes_that_are_defined():
    assert get_args(ShapeName) == tuple(SHAPES)
    assert get_args(Prize) == tuple(PRIZES)


def test_a_cards_number_of_cells_tells_its_shape():
    assert len({shape.cells for shape in SHAPES.values()}) == len(SHAPES)
