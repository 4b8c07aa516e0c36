"""Each store call of a request fails in turn, before and after it takes effect. A retry must end right."""

import re
from itertools import count

import pytest

from bingo.games.service import results
from bingo.http import router
from tests.proofs.scenes import SCENES
from tests.support.games import Organiser
from tests.support.groups import founded, member_id
from tests.support.guests import Guest
from tests.support.tables import outage
from tests.support.wholeness import assert_whole
from tests.support.world import refusal


@pytest.mark.parametrize("when", ["before", "after"])
@pytest.mark.parametrize("scene", SCENES)
def test_a_failed_store_call_is_a_503_that_leaves_the_state_whole_and_a_retry_ends_right(
    local_world, scene, when
):
    """The failure is put in above the adapter, so one store shows it for both."""
    world = local_world
    for step in count():
        story = scene(world)
        request = next(story)
        getattr(world.table, when)("any", outage, skip=step)
        reply = request()
        if not world.table.all_hooks_ran:  # The request has no more calls to fail.
            assert (reply.status_code < 300, step > 1) == (True, True)
            return
        assert refusal(reply) == (503, "unavailable")
        assert_whole(world)
        with pytest.raises(StopIteration):
            story.send(request())
        assert_whole(world)


@pytest.mark.parametrize("scene", SCENES)
def test_a_write_whose_reply_was_lost_ends_right_when_sent_again(world, scene):
    story = scene(world)
    request = next(story)
    assert request().status_code < 300
    with pytest.raises(StopIteration):
        story.send(request())
    assert_whole(world)


def test_every_write_of_the_api_has_a_scene(local_world):
    requests = [next(scene(local_world))().request for scene in SCENES]
    staged = {router.match(request.method, request.path)[0] for request in requests}
    unstaged = [
        each.pattern
        for each in router.all_routes()
        if each.api and each.method != "GET" and each not in staged
    ]
    assert unstaged == ["/api/recover/cards", "/api/recover", "/api/lists", "/api/lists/file"]  # None stores.


def test_no_reading_takes_an_outage_for_a_missing_record(local_world):
    world = local_world
    (group, card), host = founded(world), Organiser(world, phones=1)
    world.complete(card)
    batch, guest = host.batch(1), Guest(host)
    parts = {"card_id": card["id"], "group_id": group["id"], "game_id": host.id, "batch_id": batch["id"]}
    parts |= {"serial": guest.serial, "kind": "diploma", "name": "diploma.png"}
    parts |= {"member_id": member_id(world, group, card)}
    query = f"id={card['id']}&card={card['id']}&{batch['pdfUrl'].partition('?')[2]}"
    for route in (
        each for each in router.all_routes() if each.method == "GET" and "<token>" not in each.pattern
    ):
        typed = batch["cards"][0]["label"] if "game_id" in route.pattern else card["id"]
        path = re.sub(r"<.+?>", lambda part: "{" + re.findall(r"\w+", part[0])[-1] + "}", route.pattern)
        url = f"{path.format(**parts, typed=typed)}?{query}"
        secret = host.secret if "game_id" in route.pattern else card["secret"]
        world.table.calls.clear()
        results.of_edition.cache_clear()
        assert world.get(url, secret=secret).status_code < 400, url
        for step in range(len(world.table.calls)):
            results.of_edition.cache_clear()
            world.table.before("any", outage, skip=step)
            reply = world.get(url, secret=secret)
            kind = "application/json" if route.api else "text/html"
            assert (reply.status_code, reply.mimetype, "No consta" in reply.text) == (503, kind, False), url
