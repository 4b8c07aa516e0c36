import re

import pytest

from bingo.cards.rules.card import CITATIONS, FEMININE_TITLES
from bingo.errors import SetupError
from bingo.site.wording import Wording, filled, load_wording


def load(folder, text):
    (folder / "diploma.toml").write_text(text, encoding="utf-8-sig")
    return load_wording(folder)


def test_the_sites_own_file_has_a_citation_for_every_title():
    assert set(load_wording().citations) == {*CITATIONS, *FEMININE_TITLES.values()}


def test_a_content_folder_without_the_file_has_the_standard_wording(tmp_path):
    assert load_wording(tmp_path) == Wording()


def test_a_file_changes_only_the_keys_that_it_has(tmp_path):
    wording = load(tmp_path, 'headline = " ¡Toma  ya! "\n[citations]\nGranujilla = "Menuda pieza."')
    assert (wording.headline, wording.opening) == ("¡Toma ya!", Wording().opening)
    assert wording.citations == Wording().citations | {"Granujilla": "Menuda pieza."}


def test_a_feminine_title_shares_the_owners_citation_unless_it_has_its_own(tmp_path):
    text = '[citations]\n"Resignado Sufridor" = "Un santo."\n'
    assert load(tmp_path, text).citations["Resignada Sufridora"] == "Un santo."
    citations = load(tmp_path, text + '"Resignada Sufridora" = "Una santa."').citations
    assert (citations["Resignado Sufridor"], citations["Resignada Sufridora"]) == ("Un santo.", "Una santa.")


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("headline = ¡Bingo!", "line 1"),
        ('hedline = "¡Bingo!"', "`hedline` is not a key"),
        ('[citations]\nPillo = "Ay."', "`citations.Pillo` is not a key"),
        ('merits = "Muchos"', "`merits` must be a section"),
        ("[unverified]\nstamp = 3", "`unverified.stamp` must be a text"),
        ('anonymous = " "', "`anonymous` is blank"),
        (f'opening = "{"a" * 91}"', "`opening` is too long: 91"),
        ('dated = "El {fecha}"', "`dated` has {fecha}, and takes {date}"),
        ('[merits]\nevent = "en {event"', "`merits.event` has {, and takes {event}"),
        ('[consolation]\nnote = "{date}"', "`consolation.note` has {date}, and takes nothing in braces"),
    ],
)
def test_a_mistake_names_the_file_the_key_and_the_cause(tmp_path, text, complaint):
    with pytest.raises(SetupError, match=f"diploma.toml: .*{re.escape(complaint)}"):
        load(tmp_path, text)


def test_braces_in_a_value_are_left_alone():
    assert filled("en {event},", event="{date} {") == "en {date} {,"
