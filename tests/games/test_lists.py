import pytest

from bingo import limits
from bingo.common.pool import in_play
from tests.support.games import Organiser, phrases
from tests.support.world import ok, refusal


@pytest.mark.parametrize(("shape", "least", "bears"), [("3x4", 12, 160), ("4x4", 20, 380), ("5x5", 30, 9980)])
def test_a_list_is_tried_as_a_game_of_its_shape_would_take_it(local_world, shape, least, bears):
    short, enough = ({"shape": shape, "situations": phrases(count)} for count in (least - 1, least))
    tried = ok(local_world.post("/api/lists", enough))
    assert tried == {"situations": phrases(least).split("\n"), "notes": [], "bears": bears}
    assert Organiser(local_world, **enough).created["bears"] == bears
    refused = local_world.post("/api/lists", short)
    assert refusal(refused) == (400, "invalid")
    assert local_world.post("/api/games", short | {"title": "Cena"}).json == refused.json


def test_the_sites_own_list_can_be_too_short_for_a_shape(local_world):
    local_world.restart(pool=in_play(local_world.ctx.pool)[:25])
    assert len(ok(local_world.post("/api/lists", {"shape": "4x4"}))["situations"]) == 25
    assert refusal(local_world.post("/api/games", {"title": "Cena", "shape": "5x5"})) == (400, "invalid")


def test_a_preview_reads_what_a_game_would_refuse_and_offers_a_way_out(local_world):
    def previewed(pasted, **body):
        return ok(local_world.post("/api/lists", {"situations": pasted, "preview": True} | body))

    long = previewed(phrases(287))
    assert (len(long["situations"]), long["bears"], long["shapes"]) == (287, 0, {})
    assert long["offers"] == [{"label": "Usar las 200 primeras", "situations": phrases(200)}]
    short = previewed(phrases(20), shape="5x5")
    assert "al menos 30 frases distintas para cartones de 5×5" in short["problem"]
    assert short["shapes"] == {"3x4": 1480, "4x4": 380}
    assert previewed(phrases(20))["problem"] is None


def test_trying_lists_has_a_limit_for_each_address(local_world):
    local_world.restart(rate_limits=True)
    limits.tally(local_world.ctx, limits.LISTS, "203.0.113.1", by=599)
    ok(local_world.post("/api/lists", {}))
    assert refusal(local_world.post("/api/lists", {})) == (429, "rate_limited")
    ok(local_world.post("/api/lists", {}, address="203.0.113.2"))
