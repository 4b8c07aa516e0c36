"""/situaciones"""

from datetime import UTC, datetime

from tests.engines.page import PNG_END
from tests.support.barometer import seed, work_out


def test_the_owner_reads_the_ranking_and_downloads_an_earlier_months_picture(page, world):
    for month in (1, 3):
        world.clock.time = datetime(2027, month, 15, tzinfo=UTC)
        seed(world, 150, seed=month)
        work_out(world)
    page.goto("/situaciones")
    page.shows(".ranking-head", "Marzo de 2027")
    page.lacks(".catalogue")
    page.looks_right("barometer")

    page.all("#month option[value='2027-01']")[0].click()
    page.shows(".ranking-head", "Enero de 2027")
    page.press("Compartir")
    page.shows(".barometer-picture img")
    page.looks_right("barometer-picture")
    page.press("Descargar")
    picture = world.get("/v/barometro/preview.png?month=2027-01").data
    assert page.downloaded("barometro-2027-01.png", PNG_END) == picture

    page.driver.back()
    page.lacks("#share-barometer")
    page.shows(".ranking-head", "Enero de 2027")
    page.driver.back()
    page.shows(".ranking-head", "Marzo de 2027")
