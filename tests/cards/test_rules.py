import unicodedata
from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bingo.cards.rules import card
from bingo.common import spanish
from bingo.common.expiry import MADRID, card_expiry
from bingo.common.ids import base32, read_id
from bingo.common.names import BlockedWords, read_nick
from bingo.common.text import clean
from bingo.errors import Refusal
from tests.support.cases import load_cases

ANY_TEXT = st.text(st.characters(exclude_categories=()) | st.sampled_from(" \t\n\0\u202e\u0303n\ud800"))


@pytest.mark.parametrize("case", load_cases("expiry"), ids=lambda case: case["case"])
def test_a_card_expires_a_calendar_month_later_in_madrid(case):
    assert card_expiry(datetime.fromisoformat(case["createdAt"])) == datetime.fromisoformat(case["expiresAt"])


@given(st.integers(1_700_000_000, 4_000_000_000))
def test_expiry_falls_in_the_next_month(seconds):
    created = datetime.fromtimestamp(seconds, UTC)
    expires = card_expiry(created)
    assert timedelta(days=27, hours=23) <= expires - created <= timedelta(days=31, hours=1)
    assert expires.astimezone(MADRID).month == created.astimezone(MADRID).month % 12 + 1


@given(st.integers(6, 200), st.randoms(use_true_random=True))
def test_a_deal_has_two_situations_a_row_and_no_empty_column(size, chance):
    cells = card.deal([str(number) for number in range(size)], chance)
    card.check_layout(cells)
    assert all(any(cells[column::4]) for column in range(4))


@pytest.mark.parametrize(
    ("caused", "title"),
    [
        (0, "Resignado Sufridor"),
        (1, "Granujilla"),
        (2, "Granujilla"),
        (3, "Sinvergüenza"),
        (6, "Sinvergüenza"),
    ],
)
def test_the_title_goes_by_cells_caused(caused, title):
    assert card.honorific([2] * caused + [1] * (6 - caused) + [0] * 6) == title


@pytest.mark.parametrize(
    ("typed", "cleaned"),
    [
        ("  Begon\u0303a \t\n Agüero\u00a0⚡ ", "Begoña Agüero ⚡"),
        ("a\u202eb\u2066c\0d\x7f", "abcd"),
        ("n\0\u0303", "ñ"),
        ("👨\u200d👩\u200d👧 <b>&", "👨\u200d👩\u200d👧 <b>&"),
    ],
)
def test_typed_text_is_cleaned(typed, cleaned):
    assert clean(typed) == cleaned


@given(ANY_TEXT)
def test_a_nick_is_refused_or_comes_out_clean_and_storable(typed):
    try:
        nick = read_nick(BlockedWords(), typed) or ""
    except Refusal:
        assert len(clean(typed)) > 32 or "Cs" in map(unicodedata.category, typed)
    else:
        assert nick == clean(nick) == nick.encode().decode() == unicodedata.normalize("NFC", nick)
        assert "Cc" not in map(unicodedata.category, nick)


@given(st.binary(min_size=5, max_size=5))
def test_an_id_is_read_in_any_case_and_through_look_alikes(raw):
    card_id = base32(raw)
    assert read_id(card_id.upper().replace("0", "O").replace("1", "l")) == card_id


@pytest.mark.parametrize("typed", ["", "7kq3m9x", "7kq3m9xaa", "7kq3m9xu", "7\u212aq3m9xa", "7kq3m9xa\n"])
def test_a_malformed_id_is_none(typed):
    assert read_id(typed) is None


def test_times_are_shown_on_madrids_clock():
    assert (
        spanish.date_and_time(datetime(2027, 6, 30, 23, 5, tzinfo=UTC))
        == "1 de julio de 2027, a\u00a0la\u00a01:05"
    )
