from msgspec.structs import replace

from bingo.common.pool import Situation
from bingo.render import barometer
from tests.support.barometer import store_cards, work_out
from tests.support.pictures import open_png

PATH = "/v/barometro/preview.png"


def lettering(world, monkeypatch, query=""):
    """The picture's rows and its panel's lines."""
    drawn = []
    barometer.draw_barometer.cache_clear()
    barometer.draw_without_figures.cache_clear()
    with monkeypatch.context() as patched:
        patched.setattr(
            barometer, "_row", lambda _pen, _place, figure, text, *_: drawn.append((figure, text))
        )
        patched.setattr(barometer, "_panel", lambda _sheet, _pressure, *lines: drawn.append(lines))
        assert world.get(PATH + query).status_code == 200
    barometer.draw_barometer.cache_clear()
    barometer.draw_without_figures.cache_clear()
    return drawn


def test_with_too_few_cards_the_picture_tells_nothing_of_them(local_world):
    before = local_world.get(PATH).data
    store_cards(local_world, 19, picnic=2)
    work_out(local_world)
    assert local_world.get(PATH).data == before
    assert open_png(before).size == (1200, 630)


def test_it_shows_a_months_three_worst_by_share_without_the_retired(local_world, monkeypatch):
    world = local_world
    world.clock.time = world.clock.time.replace(2027, 1, 15)
    world.restart(pool=[Situation(name, name.upper(), retired=name == "e") for name in "abcde"])
    store_cards(world, 5, a=1, b=1, c=2, d=0, e=1)
    store_cards(world, 5, a=1, b=2, c=0, d=0, e=1)
    store_cards(world, 30, a=1, c=0, d=0, e=1)
    store_cards(world, 10, a=0, e=1)
    work_out(world)
    world.clock.advance(days=60)
    work_out(world)
    assert lettering(world, monkeypatch, "?month=2027-01") == [
        ("Enero de 2027", "Según 50 cartones"),
        ("100 %", "B"),
        ("80 %", "A"),
        ("13 %", "C"),
    ]
    assert not any(letter.isdigit() for letter in str(lettering(world, monkeypatch)))


def test_no_text_runs_out_of_the_picture_and_it_is_light_enough_for_a_chat(local_world):
    world = local_world
    texts = ("W" * 70, "<b>漢字</b> 🔌👩‍👩‍👧 " + "ñ " * 25, "Ay")
    world.restart(
        pool=[
            replace(each, id=name, text=text)
            for each, name, text in zip(world.ctx.pool, "abc", texts, strict=False)
        ]
    )
    store_cards(world, 20, a=1, b=2, c=1)
    work_out(world)
    data = world.get(PATH).data
    margin = open_png(data).crop((1172, 0, 1200, 630))
    assert (len(margin.getcolors()), len(data) < 300_000) == (1, True)
