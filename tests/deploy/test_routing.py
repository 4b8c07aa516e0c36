import re

import pytest

from bingo.http.guards import SECURITY_HEADERS
from bingo.http.router import all_routes
from infra.publish import built_site
from tests.deploy import routing
from tests.deploy.template import Resolved
from tests.support.world import SITE


@pytest.fixture(scope="module")
def stack():
    return Resolved()


def example_path(pattern):
    """Werkzeug's `<any(a, b):name>` stands for its last word, and any other part for an id."""
    pattern = re.sub(r"<any\(.*?([\w.]+)\W*\):\w+>", r"\1", pattern)
    return re.sub(r"<[^>]+>", "7kq3m9xa", pattern.replace("/<name>", "/DIPLOMA.PNG"))


UNCACHED = [route for route in all_routes() if not (route.caching.is_shared or route.caching.kept_by)]
KEPT = [route for route in all_routes() if route.caching.kept_by]
SHARED = [route for route in all_routes() if route.caching.is_shared]


@pytest.mark.parametrize("route", UNCACHED, ids=lambda route: f"{route.method} {route.pattern}")
def test_each_route_reaches_its_function_whole_and_uncached(stack, route):
    path = example_path(route.pattern)
    behaviour = routing.behaviour_for(stack, path)
    assert behaviour["TargetOriginId"] == "application"
    assert route.method in behaviour["AllowedMethods"]
    assert behaviour["CachePolicyId"] == routing.CACHING_DISABLED
    assert behaviour["OriginRequestPolicyId"] == routing.ALL_VIEWER_EXCEPT_HOST
    assert routing.function_for(stack, path) == (
        "RenderFunction" if route.lane == "render" else "WebFunction"
    )


@pytest.mark.parametrize(
    ("path", "function"),
    [
        ("/P/7KQ3M9XA/42-7KQ3-M9XA", "WebFunction"),
        ("/V", "WebFunction"),
        ("/V/7KQ3M9XA", "WebFunction"),
        ("/V/7KQ3M9XA/DIPLOMA.PNG", "RenderFunction"),
    ],
)
def test_an_upper_case_link_reaches_the_application(stack, path, function):
    assert routing.behaviour_for(stack, path)["TargetOriginId"] == "application"
    assert routing.function_for(stack, path) == function


@pytest.mark.parametrize("route", SHARED, ids=lambda route: route.pattern)
def test_a_shared_route_is_kept_for_a_second_with_nothing_of_the_visitors(stack, route):
    behaviour = routing.behaviour_for(stack, example_path(route.pattern))
    assert behaviour["TargetOriginId"] == "application"
    assert not {"OriginRequestPolicyId", "FunctionAssociations"} & set(behaviour)
    policy = stack[behaviour["CachePolicyId"]]["CachePolicyConfig"]
    assert [policy[bound] for bound in ("MinTTL", "DefaultTTL", "MaxTTL")] == [0, 0, 1]
    assert policy["ParametersInCacheKeyAndForwardedToOrigin"] == {
        "EnableAcceptEncodingGzip": True,
        "CookiesConfig": {"CookieBehavior": "none"},
        "HeadersConfig": {"HeaderBehavior": "none"},
        "QueryStringsConfig": {"QueryStringBehavior": "none"},
    }


@pytest.mark.parametrize("route", KEPT, ids=lambda route: route.pattern)
def test_a_kept_route_is_kept_for_an_hour_by_its_query(stack, route):
    behaviour = routing.behaviour_for(stack, route.pattern)
    assert behaviour["TargetOriginId"] == "application"
    assert not {"OriginRequestPolicyId", "FunctionAssociations"} & set(behaviour)
    policy = stack[behaviour["CachePolicyId"]]["CachePolicyConfig"]
    assert [policy[bound] for bound in ("MinTTL", "DefaultTTL", "MaxTTL")] == [0, 0, 3600]
    assert routing.kept_by(stack, behaviour) == list(route.caching.kept_by)
    function = "RenderFunction" if route.lane == "render" else "WebFunction"
    assert routing.function_for(stack, route.pattern) == function


def test_the_uncached_behaviours_differ_only_in_their_path(stack):
    behaviours = stack["Distribution"]["DistributionConfig"]["CacheBehaviors"]
    first, *others = (each for each in behaviours if each["CachePolicyId"] == routing.CACHING_DISABLED)
    assert [each | {"PathPattern": first["PathPattern"]} for each in others] == [first] * len(others)


def test_each_route_of_the_gateway_has_a_throttle_of_its_own(stack):
    """A throttle for a route that doesn't exist would fail the deployment."""
    (stage,) = stack.of_type("AWS::ApiGatewayV2::Stage").values()
    assert stage["StageName"] == "$default"
    assert set(stage["RouteSettings"]) == set(routing.gateway_routes(stack)) - {"$default"}


def test_running_a_game_shares_no_throttle_with_what_guests_open(stack):
    own = ("live", "calls", "rounds", "check", "awards/line", "tickets/7/shout")
    shared = ("/p/7kq3m9xa", "/api/games/7kq3m9xa", "/api/games/7kq3m9xa/tickets")
    assert len(
        {routing.route_for(stack, f"/api/games/7kq3m9xa/{tail}") for tail in own} - {"$default"}
    ) == len(own)
    assert {routing.route_for(stack, path) for path in shared} == {"$default"}


def test_no_file_of_the_site_is_hidden_by_a_behaviour(stack):
    paths = {"/" + file.name.removesuffix("/index.html") for file in built_site(SITE)}
    assert {routing.behaviour_for(stack, path)["TargetOriginId"] for path in paths} == {"bucket-or-404"}


def test_no_error_is_replaced_or_cached(stack):
    errors = stack["Distribution"]["DistributionConfig"]["CustomErrorResponses"]
    assert errors == [{"ErrorCode": code, "ErrorCachingMinTTL": 0} for code in (404, 500, 502, 503, 504)]


@pytest.mark.parametrize("path", ["/", "/static/0a/a.js", "/api/health", "/api/games/7kq3m9xa/live"])
def test_cloudfront_adds_the_applications_security_headers(stack, path):
    assert routing.added_headers(stack, routing.behaviour_for(stack, path)) == SECURITY_HEADERS


@pytest.mark.parametrize(
    ("path", "file"),
    [
        ("/", "/index.html"),
        ("/privacidad", "/privacidad/index.html"),
        ("/privacidad/", "/privacidad/index.html"),
        ("/situations.json", "/situations.json"),
        ("/manifest.webmanifest", "/manifest.webmanifest"),
        ("/sw.js", "/sw.js"),
    ],
)
def test_a_clean_url_finds_its_file(stack, path, file):
    assert routing.viewer_request(stack, routing.behaviour_for(stack, path), path)[0] == file


def forwarded(stack, headers, **viewer):
    behaviour = routing.behaviour_for(stack, "/api/cards")
    return routing.viewer_request(stack, behaviour, "/api/cards", {"host": "d1.example"} | headers, **viewer)[
        1
    ]


def test_a_visitor_cannot_choose_the_address_that_is_rate_limited(stack):
    headers = forwarded(stack, {"x-viewer-address": "198.51.100.7"}, address="2001:db8::1")
    assert headers["x-viewer-address"] == "2001:db8::1"


@pytest.mark.parametrize(
    ("headers", "relation"),
    [
        ({"origin": "https://d1.example"}, "same-origin"),
        ({"origin": "https://other.example"}, None),
        ({"origin": "https://d1.example", "sec-fetch-site": "cross-site"}, "cross-site"),
        ({}, None),
    ],
)
def test_an_older_browser_can_write_from_whichever_name_it_opened(stack, headers, relation):
    assert forwarded(stack, headers).get("sec-fetch-site") == relation
