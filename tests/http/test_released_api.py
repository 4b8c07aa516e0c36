"""A program written against the released API keeps working."""

import json
from pathlib import Path

from bingo.http.openapi import describe

RELEASED = Path(__file__).parent / "released-openapi.json"
CHANGED_ON_PURPOSE = {
    # A helper's secret gets no print links. The organiser's, the only one that was released, always does.
    "post /api/games/{game_id}/batches has other required fields",
    "get /api/games/{game_id}/batches/{batch_id} has other required fields",
    # A group gives no other member's card id.
    *(
        f"{operation}.{field} no longer fits {{'type': 'null'}}"
        for operation in (
            "get /api/groups/{group_id}/standings",
            "post /api/groups/{group_id}/races",
            "post /api/groups/{group_id}/annul",
        )
        for field in ("ownerCardId", "members[].cardId")
    ),
    "delete /api/groups/{group_id}/members/{card_id} has lost a parameter",  # It takes a memberId as well.
    # Their prize may be `figure` as well.
    "put /api/games/{game_id}/awards/{prize} has lost a parameter",
    "delete /api/games/{game_id}/wins/{round}/{prize}/{serial} has lost a parameter",
}


def inlined(node, document):
    if isinstance(node, list):
        return [inlined(each, document) for each in node]
    if not isinstance(node, dict):
        return node
    if "$ref" in node:
        return inlined(document["components"]["schemas"][node["$ref"].rpartition("/")[2]], document)
    return {name: inlined(each, document) for name, each in node.items()}


def narrowings(then, now, path, *, is_request):
    """A request's schema may take more and need less. A reply's may give more, and nothing else."""
    if then.get("type") == "null" and not is_request:
        return  # A place that was kept for a value.
    wide, narrow = (now, then) if is_request else (then, now)
    if "anyOf" in then or "anyOf" in now:
        for option in narrow.get("anyOf", [narrow]):
            pairs = ((option, each) if is_request else (each, option) for each in wide.get("anyOf", [wide]))
            if all(next(narrowings(*pair, path, is_request=is_request), None) for pair in pairs):
                yield f"{path} no longer fits {option}"
        return
    if wide.get("type", narrow.get("type")) != narrow.get("type"):
        yield f"{path} has another type"
    if not set(wide.get("required", ())) <= set(narrow.get("required", ())):
        yield f"{path} has other required fields"
    if "enum" in now and not set(then.get("enum", [None])) <= set(now["enum"]):
        yield f"{path} has lost a value"
    for bound, sign in (
        ("maximum", 1),
        ("maxLength", 1),
        ("maxItems", 1),
        ("minimum", -1),
        ("minLength", -1),
    ):
        if is_request and bound in now and (bound not in then or sign * now[bound] < sign * then[bound]):
            yield f"{path} has a tighter {bound}"
    if then.get("items"):
        yield from narrowings(then["items"], now.get("items", {}), f"{path}[]", is_request=is_request)
    for name, part in then.get("properties", {}).items():
        if name in now.get("properties", {}):
            yield from narrowings(part, now["properties"][name], f"{path}.{name}", is_request=is_request)
        else:
            yield f"{path}.{name} is gone"


def breaks(released, present):
    def body(part):
        return part.get("content", {}).get("application/json", {}).get("schema", {})

    before, after = (inlined(each["paths"], each) for each in (released, json.loads(json.dumps(present))))
    for path, operations in before.items():
        for method, then in operations.items():
            name, now = f"{method} {path}", after.get(path, {}).get(method)
            if now is None:
                yield f"{name} is gone"
                continue
            if then["operationId"] != now["operationId"]:
                yield f"{name} has another operationId"
            if then.get("security") != now.get("security") and {} not in now.get("security", [{}]):
                yield f"{name} needs another secret"
            if any(each not in now.get("parameters", ()) for each in then.get("parameters", ())):
                yield f"{name} has lost a parameter"
            if "requestBody" in then:
                yield from narrowings(
                    body(then["requestBody"]), body(now["requestBody"]), name, is_request=True
                )
            for status, reply in then["responses"].items():
                if status not in now["responses"]:
                    yield f"{name} no longer answers {status}"
                else:
                    yield from narrowings(body(reply), body(now["responses"][status]), name, is_request=False)


def test_nothing_in_the_released_api_has_gone_or_narrowed():
    assert set(breaks(json.loads(RELEASED.read_text()), describe())) == CHANGED_ON_PURPOSE


def test_a_narrowed_api_is_noticed():
    released = json.loads(RELEASED.read_text())
    present = json.loads(json.dumps(released))
    del (
        present["paths"]["/api/health"],
        present["components"]["schemas"]["MailService"]["properties"]["delivery"],
    )
    present["components"]["schemas"]["Bingo"]["required"] = ["nick"]
    present["paths"]["/api/cards"]["post"]["operationId"] = "cards.create"
    assert set(breaks(released, present)) == {
        "get /api/health is gone",
        "post /api/cards has another operationId",
        "get /api/mail.delivery is gone",
        "post /api/recover.delivery is gone",
        "post /api/cards/{card_id}/complete has other required fields",
    }
