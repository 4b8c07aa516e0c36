import pytest

from bingo.common.expiry import months_later
from bingo.common.pool import in_play
from bingo.games.service.lifecycle import erase_game
from tests.support.games import Organiser, phrases, squares
from tests.support.tables import outage
from tests.support.world import ok, refusal

WRITES = [
    ("PATCH", ""),
    ("DELETE", ""),
    ("POST", "/batches"),
    ("PUT", "/calls"),
    ("POST", "/check"),
    ("POST", "/rounds"),
    ("POST", "/diplomas"),
    ("PUT", "/awards/line"),
    ("DELETE", "/wins/1/line/1"),
]


def test_a_new_game_numbers_the_sites_pool_and_is_public_but_for_its_batches(world):
    organiser = Organiser(world, title="  I+D &  100% ¿luz? ")
    texts = [situation.text for situation in in_play(world.ctx.pool)]
    assert ok(world.get(organiser.path)) == {
        "id": organiser.id,
        "title": "I+D & 100% ¿luz?",
        "situations": [{"number": number, "text": text} for number, text in enumerate(texts, 1)],
        "prizes": ["line", "bingo"],
        "printed": 0,
        "round": 1,
        "calls": [],
        "pastRounds": [],
        "revision": 0,
        "handedOut": None,
        "expiresAt": organiser.created["expiresAt"],
        "wins": [],
        "shape": "3x4",
        "awards": [],
        "prizeNames": {},
        "sponsor": None,
        "phones": 0,
        "delay": 0,
        "lateEntry": False,
        "isOwn": False,
        "figure": None,
        "handedOutOnlyCounts": False,
        "paperInPlay": 0,
        "pastPaperInPlay": [],
    }
    assert organiser.game()["batches"] == []
    assert refusal(world.get(organiser.path, secret="wrong")) == (403, "forbidden")
    assert not any(organiser.secret in item.body for item in world.items())


def test_a_game_keeps_its_pool_when_the_sites_changes(local_world):
    organiser = Organiser(local_world)
    [card] = organiser.cards(1)
    local_world.restart(pool=local_world.ctx.pool[:12])
    assert organiser.game()["situations"] == organiser.created["situations"]
    assert organiser.win_bingo(card)["won"]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"title": " "}, "El título"),
        ({"title": "x" * 61}, "60"),
        ({"situations": ""}, "hay 0"),
        ({"situations": phrases(11)}, "hay 11"),
        ({"situations": phrases(201)}, "tiene 201"),
        ({"situations": phrases(12) + "\n\n" + "x" * 121}, "La línea 14"),
        ({"situations": [7]}, "situations"),
        ({"prizes": []}, "premio"),
        ({"prizes": ["line", "line"]}, "repetido"),
        ({"prizes": ["jamón"]}, "prizes"),
    ],
)
def test_a_bad_game_is_refused_with_its_cause(local_world, body, cause):
    response = local_world.post("/api/games", {"title": "Quedada"} | body)
    assert refusal(response) == (400, "invalid")
    assert cause in response.json["message"]
    assert local_world.items() == []


def test_a_list_can_be_tried_without_storing_anything(local_world):
    pasted = phrases(12) + "\ndesgracia NÚMERO 3"
    tried = ok(local_world.post("/api/lists", {"situations": pasted}))
    assert local_world.items() == []
    assert (len(tried["situations"]), tried["bears"]) == (12, 160)
    assert tried["notes"] == ["La línea 13 repite la 3 («Desgracia número 3») y cuenta una vez."]
    assert Organiser(local_world, situations=pasted).created["notes"] == tried["notes"]


@pytest.mark.parametrize(("method", "tail"), WRITES)
def test_a_write_needs_this_games_secret_before_its_input_is_looked_at(local_world, method, tail):
    organiser, other = Organiser(local_world), Organiser(local_world)
    before = local_world.items()
    for secret in (None, other.secret):
        response = local_world.call(method, organiser.path + tail, {"title": 1}, secret=secret)
        assert refusal(response) == (403, "forbidden")
    assert local_world.items() == before


def test_prizes_change_only_before_a_rounds_first_call(world):
    organiser = Organiser(world)
    changed = ok(organiser.send("PATCH", "", {"prizes": ["bingo", "twoLines"]}))
    assert (changed["prizes"], changed["revision"]) == (["twoLines", "bingo"], 0)
    ok(organiser.call([1]))
    late = organiser.send("PATCH", "", {"title": "Otra", "prizes": ["line"]})
    assert refusal(late) == (409, "round_started")
    assert ok(organiser.send("PATCH", "", {"prizes": changed["prizes"]}))["title"] == "Quedada del club"


@pytest.mark.parametrize(
    "use", [lambda organiser: organiser.batch(1), lambda organiser: ok(organiser.call([1]))]
)
def test_the_list_can_change_until_there_is_a_card_or_a_call(world, use):
    organiser = Organiser(world)
    changed = ok(organiser.send("PATCH", "", {"situations": phrases(12)}))
    assert (len(changed["situations"]), changed["bears"], changed["notes"]) == (12, 160, [])
    assert refusal(organiser.call([13])) == (400, "invalid")
    world.table.before("commit", lambda: use(organiser))
    assert refusal(organiser.send("PATCH", "", {"situations": phrases(13)})) == (409, "cards_dealt")
    organiser.next_round()
    assert refusal(organiser.send("PATCH", "", {"situations": None})) == (409, "cards_dealt")
    assert ok(organiser.send("PATCH", "", {"situations": phrases(12)}))["situations"] == changed["situations"]


def test_prizes_have_names_and_the_game_a_sponsor(local_world):
    organiser = Organiser(local_world)
    ok(
        organiser.send(
            "PATCH", "", {"prizeNames": {"bingo": " Un  jamón ", "line": "\u200b"}, "sponsor": "Bar Sol"}
        )
    )
    for body in ({"prizeNames": {"bingo": "x" * 61}}, {"prizeNames": {"pleno": "x"}}, {"sponsor": "x" * 121}):
        assert refusal(organiser.send("PATCH", "", body)) == (400, "invalid")
    public = ok(local_world.get(organiser.path))
    assert (public["prizeNames"], public["sponsor"]) == ({"bingo": "Un jamón"}, "Bar Sol")
    cleared = ok(organiser.send("PATCH", "", {"prizeNames": {}, "sponsor": ""}))
    assert (cleared["prizeNames"], cleared["sponsor"]) == ({}, None)


def test_a_game_goes_after_twelve_months_and_its_diplomas_stay(world):
    organiser = Organiser(world)
    [card] = organiser.cards(1)
    organiser.win_bingo(card)
    diploma = ok(organiser.diploma(card))
    world.clock.time = months_later(world.clock(), 12)
    assert refusal(world.get(organiser.path)) == refusal(organiser.check(card)) == (404, "not_found")
    world.run_ttl()
    assert [item.kind for item in world.items()] == ["card"]
    assert "Quedada del club" in world.get(f"/v/{diploma['id']}").text


def test_a_deletion_that_is_cut_short_ends_when_it_is_sent_again(local_world):
    organiser = Organiser(local_world)
    cards = organiser.cards(60)
    ok(organiser.call(list(range(1, 41))))
    for card in cards:
        organiser.check(card)
    local_world.table.before("commit", outage, skip=2)
    assert refusal(organiser.send("DELETE")) == (503, "unavailable")
    assert refusal(local_world.get(organiser.path)) == (404, "not_found")
    assert organiser.send("DELETE").status_code == 204
    assert local_world.items() == []


def test_a_check_that_races_the_games_erasure_leaves_nothing(world):
    organiser = Organiser(world)
    [card] = organiser.cards(1)
    ok(organiser.call(squares(card)))
    erased = []
    world.table.before("commit", lambda: erased.append(erase_game(world.ctx, organiser.id)))
    assert refusal(organiser.check(card)) == (404, "not_found")
    assert (erased, world.items(), erase_game(world.ctx, organiser.id)) == ([True], [], False)


def test_one_address_creates_thirty_games_an_hour(local_world):
    for _ in range(30):
        Organiser(local_world)
    assert refusal(local_world.post("/api/games", {"title": "Una más"})) == (429, "rate_limited")
