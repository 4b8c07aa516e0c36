"""What chat apps and search engines see."""

from tests.support.groups import founded
from tests.support.pictures import open_png

TAGS = "all => Object.fromEntries(all.map(tag => [tag.getAttribute('property') ?? tag.name, tag.content]))"


def test_each_shared_page_has_a_real_preview_and_only_the_home_page_is_indexed(device, world):
    page = device()
    group, card = founded(world, name="W" * 40)
    won = world.issue()
    world.complete(won, caused=3, nick='"><b>' + "🔌" * 27)
    for path in ("/", "/v", f"/v/{won['id']}", f"/v/{card['id']}", f"/c/{card['id']}", f"/g/{group['id']}"):
        page.goto(path)
        tags = page.locator("meta").evaluate_all(TAGS)
        assert tags["og:url"] == world.ctx.site_url + path
        assert 0 < len(tags["og:title"]) <= 60
        assert tags["og:description"]
        assert tags.get("robots") == (None if path == "/" else "noindex")
        picture = page.request.get(tags["og:image"]).body()
        assert open_png(picture).size == (1200, 630)
        assert len(picture) < 300_000
