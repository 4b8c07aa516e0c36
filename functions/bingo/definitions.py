"""Reads definitions.json: the shapes, prizes and limits that the server and the browser share.

The browser's bundle imports the same file, so a figure that both need is written only there.
"""

from pathlib import Path
from typing import Literal

import msgspec

Direction = Literal["rows", "columns", "diagonals"]
# One card at a time from a list, or a strip at a time from the numbers 1 to `shortest_list`, with no list.
Dealing = Literal["cards", "strips"]


class _Section(msgspec.Struct, frozen=True, rename="camel", forbid_unknown_fields=True):
    pass


class ShapeDefinition(_Section, frozen=True):
    rows: int
    columns: int
    situations: int  # On one card. Its other cells are blank.
    shortest_list: int
    lines: tuple[Direction, ...]  # The directions in which a line counts.
    free: tuple[int, ...]  # The cells that are blank on every card, counted from 0 and row by row.
    dealing: Dealing
    strip: int  # How many cards are dealt at once.
    figures: bool  # Whether a round may play for a figure.
    per_page: tuple[int, ...]  # How many may be printed on a page, in rising order.
    usual_per_page: int


class PrizeDefinition(_Section, frozen=True):
    name: str
    # How many it takes. None is one set of cells: the round's figure, or else the whole card.
    lines: int | None
    by_default: bool  # Whether a game has it unless its organiser chooses the prizes.


class PrintWords(_Section, frozen=True):
    """What a printed card says unless its organiser changes it."""

    free: str
    check: str
    footer: str


class Limits(_Section, frozen=True):
    """Lengths are in characters, and each is the most that is allowed unless its name says otherwise."""

    request_bytes: int  # A request's body, unless its route declares another limit.
    name_length: int  # A player's name.
    trail_length: int  # The marks that one request may list for one cell.
    shortest_password: int  # A group's.
    longest_password: int
    group_seats: int
    resting_months: int  # How long a member keeps their seat after their card expires.
    top_board_rows: int  # What a group's page shows of its board at first.
    removed_at_once: int  # Members, in one request.
    group_polls_a_second: int  # From all the members of a group who have its page open.
    list_file_bytes: int
    list_situations: int  # In an organiser's list.
    situation_length: int
    game_months: int  # How long a game is kept.
    game_cards: int  # Paper cards in a game.
    game_phones: int  # Cards on phones in a game.
    game_tickets: int  # The tickets that a game ever gives out, void ones included.
    game_wins: int
    request_serials: int  # The cards that one request voids, or hands a prize to.
    longest_delay: int  # In seconds, by which phones hold back the balls for a stream.
    game_rounds: int
    batch_cards: int
    typed_label_bytes: int  # A card's label as it is typed, with its separators.
    winners_listed: int  # For each prize, on the guests' phones.
    print_word_length: int  # Each of a printed card's short texts.
    print_footer_length: int


class _Definitions(_Section, frozen=True):
    shapes: dict[str, ShapeDefinition]  # Those that take a list come first, from the smallest.
    prizes: dict[str, PrizeDefinition]  # In the order in which they fall.
    print_words: PrintWords
    limits: Limits


DEFINITIONS = msgspec.json.decode(Path(__file__).with_suffix(".json").read_bytes(), type=_Definitions)
LIMITS = DEFINITIONS.limits
