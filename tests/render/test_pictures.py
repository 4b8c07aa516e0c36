import json
from dataclasses import replace
from datetime import UTC, datetime
from shutil import copytree
from urllib.parse import unquote

import pytest

from bingo.common.shapes import LIST_SHAPES
from bingo.paths import CONTENT
from bingo.render import fonts, lettering
from bingo.render.branding import load_branding
from bingo.render.diploma import SIZE, TEXT_WIDTH, draw_diploma
from bingo.render.diploma_text import DiplomaText
from bingo.render.previews import draw_invitation
from bingo.render.samples import draw_sample
from bingo.render.story import draw_story
from bingo.site.wording import Wording
from tests.support.games import Organiser, phrases
from tests.support.groups import founded
from tests.support.pictures import as_posted, changed_area, open_png, qr_texts
from tests.support.world import SITE, filled, ok

DIPLOMA = DiplomaText(
    "7kq3m9xa", "Ana", "Granujilla", [1, 0, 2, 0] * 3, datetime(2027, 1, 9, tzinfo=UTC), SITE
)
SIX = tuple(phrases(6).splitlines())


@pytest.fixture
def world(local_world):
    return local_world


@pytest.fixture
def written(monkeypatch):
    """Each line that is lettered, as its words and its size."""
    lines, draw = [], lettering.Line.draw

    def noting(line, *arguments):
        lines.append(("".join(shown for _, shown in line.runs), line.size))
        draw(line, *arguments)

    monkeypatch.setattr(lettering.Line, "draw", noting)
    return lines


def picture(world, card, name, section="v"):
    return open_png(world.get(f"/{section}/{card['id']}/{name}.png").data)


def branding_of(folder, site="", diploma=""):
    copytree(CONTENT, folder, dirs_exist_ok=True)
    controller = '[controller]\nname = "a"\ntax_id = "b"\naddress = "c"\nemail = "d"'
    (folder / "site.toml").write_text(f"{site}\n[social]\n{controller}", encoding="utf-8")
    (folder / "diploma.toml").write_text(diploma, encoding="utf-8")
    return load_branding(folder)


@pytest.mark.parametrize("nick", ["Begoña Agüero ⚡", "María-José O'Neill", "W" * 32, "🔌" * 32])
def test_a_nick_stays_inside_its_place_on_the_diploma(world, nick):
    card = world.issue()
    world.complete(card, nick=".")
    plain = picture(world, card, "diploma")
    ok(world.complete(card, nick=nick))
    diploma = picture(world, card, "diploma")
    assert (diploma.size, qr_texts(diploma)) == ((1200, 900), [f"{SITE}/v/{card['id']}"])
    left, _, right, _ = changed_area(plain, diploma)
    assert (SIZE[0] - TEXT_WIDTH) / 2 - 2 <= left < right <= (SIZE[0] + TEXT_WIDTH) / 2 + 2


@pytest.mark.parametrize("site_url", [SITE, f"https://{'a' * 50}.example"])
def test_the_upright_picture_comes_with_the_bingo_and_scans_once_posted(world, site_url):
    world.restart(site_url=site_url)
    card = world.issue()
    path = f"/v/{card['id']}/story.png"
    assert world.get(path).status_code == 404
    world.complete(card, caused=2, nick="Begoña")
    reply = world.get(path)
    assert (open_png(reply.data).size, reply.headers["Cache-Control"]) == ((1080, 1920), "no-store")
    assert len(reply.data) < 400_000
    assert qr_texts(as_posted(open_png(reply.data))) == [f"{site_url}/v/{card['id']}"]


@pytest.mark.parametrize("shape", LIST_SHAPES.values(), ids=LIST_SHAPES)
def test_the_upright_picture_has_the_name_and_every_phrase_whole(written, shape):
    blanks = {1, 2, 4, 7, 8, 9} if shape.name == "3x4" else shape.free
    texts = [
        None if n in blanks else f"Casilla {shape.name} {n}: {'sin luz ' * 12}fin" for n in range(shape.cells)
    ]
    png = draw_story(replace(DIPLOMA, event="Cena", marks=[int(bool(text)) for text in texts]), texts)
    words = " ".join(line for line, _ in written)
    assert all(text in words for text in ("Ana", *filter(None, texts)))
    assert len(png) < 400_000


@pytest.mark.parametrize("shape", LIST_SHAPES)
def test_a_called_games_winner_has_all_three_pictures(world, shape):
    organiser = Organiser(world, shape=shape)
    [card] = organiser.cards(1)
    organiser.win_bingo(card)
    won = organiser.diploma(card).json
    for name in ("diploma", "story"):
        assert qr_texts(picture(world, won, name)) == [f"{SITE}/v/{won['id']}"]
    assert picture(world, won, "preview").size == (1200, 630)


def test_each_mark_looks_different_on_the_upright_picture_and_the_preview(world):
    card, texts = world.issue(), [SIX[n // 2] if mark else None for n, mark in enumerate(DIPLOMA.marks)]
    previews, stories = [], []
    for mark in (0, 1, 2):
        world.mark(card, {filled(card)[0]: mark})
        previews.append(picture(world, card, "preview", "c").crop((490, 90, 1200, 630)))
        story = draw_story(replace(DIPLOMA, marks=[mark, *DIPLOMA.marks[1:]]), texts)
        stories.append(open_png(story).crop((0, 880, 1080, 1500)))
    for pictures in (previews, stories):
        assert all(changed_area(pictures[a], pictures[b]) for a, b in ((0, 1), (1, 2), (0, 2)))


def test_unmarking_after_a_bingo_changes_no_picture(world):
    card = world.issue()
    world.complete(card)
    paths = [f"/c/{card['id']}/preview.png", f"/v/{card['id']}/story.png"]
    sung = [world.get(path).data for path in paths]
    ok(world.mark(card, dict.fromkeys(filled(card)[:3], 0)))
    assert [world.get(path).data for path in paths] == sung


@pytest.mark.parametrize(
    ("changes", "merits"),
    [
        ({"marks": [1] * 5 + [2]}, "ha sufrido cinco desgracias en cargadores públicos y ha causado una,"),
        ({"marks": [2] * 5 + [1]}, "ha sufrido una desgracia en cargadores públicos y ha causado cinco,"),
        ({"marks": [2] * 6}, "ha causado seis desgracias en cargadores públicos sin sufrir ninguna,"),
        ({"event": "«La gran noche»"}, "ha cantado bingo en «La gran noche»,"),
        ({"event": '"La gran noche"'}, "ha cantado bingo en «La gran noche»,"),
        ({"event": "«Voltios» contra «Amperios»"}, "ha cantado bingo en «“Voltios” contra “Amperios”»,"),
        ({"event": "宾果"}, "ha cantado bingo en una partida en vivo,"),
    ],
)
def test_merits_count_in_words_and_quote_once(changes, merits):
    assert replace(DIPLOMA, **changes).merits(Wording()) == merits


@pytest.mark.parametrize(
    ("number", "place", "reference"),
    [
        (43, 2, "Cartón 43 · Segundo puesto · N.º 7KQ3-M9XA"),
        (9000, 11, "Cartón 9000 · Puesto 11 · N.º 7KQ3-M9XA"),
        (None, None, "Cartón n.º 7KQ3-M9XA"),
    ],
)
def test_a_paper_winners_diploma_names_the_card_and_its_place(written, number, place, reference):
    draw_diploma(replace(DIPLOMA, event="Cena", card_number=number, place=place))
    assert reference in dict(written)


def test_no_type_on_a_diploma_is_too_small_for_a_phone(written):
    draw_diploma(DIPLOMA, replace(load_branding()))
    lines = {words: size for words, size in written if len(words) > 1}  # The seal goes letter by letter.
    assert len(lines) >= 10
    assert min(lines.values()) >= 30


@pytest.mark.parametrize(
    ("nick", "shown", "undrawn"),
    [
        ("ليلى", Wording().unprintable, "ليى"),
        ("王小明 ⚡", Wording().unprintable, "王小明"),
        ("Ana 王", "Ana", "王"),
        ("\u200b", Wording().anonymous, ""),
        ("Привет 𝐀na", "Привет Ana", ""),
        ("1\ufe0f\u20e3", fonts.runs("1\u20e3", fonts.SANS)[0][1], ""),
    ],
)
def test_a_name_is_drawn_right_or_the_reply_says_what_is_missing(world, written, nick, shown, undrawn):
    card = world.issue()
    ok(world.complete(card, nick=nick))
    for name in ("diploma", "story"):
        written.clear()
        reply = world.get(f"/v/{card['id']}/{name}.png")
        assert shown in dict(written)
        assert unquote(reply.headers.get("X-Undrawn", "")) == undrawn


def test_each_character_takes_the_first_font_that_has_it_and_none_is_an_empty_box():
    assert fonts.runs("ñ⚡\ufe0f∮李𝐀", fonts.SERIF_BOLD) == [
        ("OldStandard-Bold", "ñ"),
        ("NotoEmoji", "⚡"),
        ("DejaVuSansCondensed", "∮"),
        ("OldStandard-Bold", "?A"),
    ]


@pytest.mark.parametrize(
    "face", [fonts.SLAB, fonts.SANS, fonts.SANS_BOLD, fonts.SERIF_BOLD, fonts.SERIF_ITALIC]
)
def test_a_face_is_only_ever_asked_for_what_it_has(face):
    for code in range(0x20, 0x100):
        for chosen, shown in fonts.runs(chr(code), face):
            assert all(fonts.font_file(chosen).charToGlyph.get(ord(each)) for each in shown)


@pytest.mark.parametrize("emoji", ["1\ufe0f\u20e3", "🇮🇹", "🧑\u200d🚀", "🧑🏽\u200d🚀", "🏳\ufe0f\u200d🌈"])
def test_a_joined_emoji_is_one_picture(emoji):
    [(face, shown)] = fonts.runs(emoji, fonts.SANS)
    assert (face, len(shown), fonts.signs(emoji * 2)) == ("NotoEmoji", 1, [emoji] * 2)
    masks = [bytes(lettering.font(face, 40).getmask(each)) for each in (shown, emoji[0], "\U0010fffd")]
    assert len(set(masks)) == 3


def test_no_joined_emoji_is_reported_as_undrawable():
    assert list(fonts.undrawable("".join(json.loads((fonts.FONTS / "NotoEmoji.json").read_bytes())))) == []


def test_a_group_name_with_no_space_is_cut_into_readable_lines(written):
    draw_invitation("¡Únete!", "W" * 40, "Un cartón en juego", SIX)
    rows = [(words, size) for words, size in written if set(words) == {"W"}]
    assert "".join(words for words, _ in rows) == "W" * 40
    assert min(size for _, size in rows) >= 32


def test_a_group_whose_name_cannot_be_drawn_is_still_invited_to(world, written):
    group, _ = founded(world, name="充电俱乐部")
    assert "X-Undrawn" in world.get(f"/g/{group['id']}/preview.png").headers
    assert not any("?" in words for words, size in written if size > 40)


@pytest.mark.parametrize(
    ("kind", "size"), [("diploma", (1200, 900)), ("story", (1080, 1920)), ("preview", (1200, 630))]
)
def test_a_sample_needs_no_card_and_its_code_leads_to_the_game(world, kind, size):
    world.table.down = True
    sample = open_png(world.get(f"/v/muestra/{kind}.png").data)
    assert (sample.size, qr_texts(sample)) == (size, [] if kind == "preview" else [SITE])


@pytest.mark.parametrize("kind", ["diploma", "story", "preview"])
def test_pictures_follow_the_owners_name_and_wording(tmp_path, written, kind):
    site = '[site]\nname = "Bingo Voltio"\n[owner]\nname = "Canal Enchufe"\nurl = "www.enchufe.example/"'
    draw_sample(kind, SITE, SIX, branding_of(tmp_path, site, 'headline = "¡Toma ya!"'))
    words = " ".join(line for line, _ in written).lower()
    assert all(part in words for part in ("bingo voltio", "¡toma ya!", "cartón de muestra"))
    assert "del cargador" not in words
    assert ("un juego de canal enchufe · enchufe.example" in words) == (kind != "preview")


def test_with_no_owner_there_is_no_credit(tmp_path):
    assert branding_of(tmp_path).credit == ""
