"""A program written against the first release's Python names or its API keeps working."""

import json
from pathlib import Path

import pytest

from bingo.web.openapi import describe
from tests.formats.offered import parameters, resolve

RELEASED = Path(__file__).parent / "released"


def takes_the_same_calls(then, now):
    positional = [[each.rstrip("=") for each in names if each[0] != "*"] for names in (then, now)]
    optional, required = (
        {each.strip("*=") for each in now if each.endswith("=") == flag} for flag in (True, False)
    )
    return (
        positional[1][: len(positional[0])] == positional[0]
        and {each.strip("*=") for each in then} <= optional | required
        and required <= {each.strip("*") for each in then}
    )


@pytest.mark.parametrize("now", [["b", "a="], ["a", "b"], ["a"], ["a", "*b="], ["a", "b=", "*c"]])
def test_a_changed_signature_is_noticed(now):
    assert takes_the_same_calls(["a", "b="], ["a=", "b=", "c=", "*d="])
    assert not takes_the_same_calls(["a", "b="], now)


def test_every_released_name_exists_and_takes_the_same_calls():
    released = json.loads((RELEASED / "python.json").read_text())
    now = {path: parameters(resolve(path)) for path in released}
    assert {
        path: (then, now[path])
        for path, then in released.items()
        if then is not None and not takes_the_same_calls(then, now[path])
    } == {}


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
    assert list(breaks(json.loads((RELEASED / "openapi.json").read_text()), describe())) == []


def test_a_narrowed_api_is_noticed():
    released = json.loads((RELEASED / "openapi.json").read_text())
    present = json.loads(json.dumps(released))
    del (
        present["paths"]["/api/health"],
        present["components"]["schemas"]["MailService"]["properties"]["delivery"],
    )
    present["components"]["schemas"]["Bingo"]["required"] = ["nick"]
    assert set(breaks(released, present)) == {
        "get /api/health is gone",
        "get /api/mail.delivery is gone",
        "post /api/recover.delivery is gone",
        "post /api/cards/{card_id}/complete has other required fields",
    }
