"""Describes the /api routes in OpenAPI, from their own declarations. `make openapi` writes the file."""

import json
import re
from collections import defaultdict
from http import HTTPStatus
from typing import Any

import msgspec

from bingo.rules.prizes import NAMES
from bingo.web.failures import FROM_ANY_ROUTE, STATUSES
from bingo.web.routes import ROUTES
from bingo.web.routing import Api, Route

Json = dict[str, Any]

_PART = re.compile(r"<(\w+):(\w+)>")
_ID = {"type": "string", "pattern": "^[0-9A-TV-Za-tv-z]{8}$"}
_IN_PATH: Json = {"id": _ID, "number": {"type": "integer", "minimum": 0}, "prize": {"enum": list(NAMES)}}
_QUERY: Json = {
    "fromRound": {"type": "integer", "minimum": 1},
    "card": _ID,
    "revision": {"type": "integer"},
}
_SECURITY: Json = {"required": [{"secret": []}], "optional": [{}, {"secret": []}]}


def describe() -> Json:
    declared = [(route, route.api) for route in ROUTES if route.api]
    types = list(dict.fromkeys(each for _, api in declared for each in (api.takes, api.gives) if each))
    references, components = msgspec.json.schema_components(types, ref_template="#/components/schemas/{name}")
    schemas = dict(zip(types, references, strict=True))
    paths: defaultdict[str, Json] = defaultdict(dict)
    for route, api in declared:
        paths[_PART.sub(r"{\2}", route.pattern)][route.method.lower()] = _operation(route, api, schemas)
    refusal = {
        "type": "object",
        "required": ["error", "message"],
        "properties": {"error": {"enum": sorted(STATUSES)}, "message": {"type": "string", "minLength": 1}},
        "additionalProperties": False,
    }
    return {
        "openapi": "3.1.0",
        "info": {"title": "El Bingo del Cargador", "version": "1", "description": "api.md has the rules."},
        "paths": paths,
        "components": {
            "schemas": components | {"Refusal": refusal},
            "securitySchemes": {"secret": {"type": "http", "scheme": "bearer"}},
        },
    }


def _operation(route: Route, api: Api, schemas: dict[object, Json]) -> Json:
    codes: defaultdict[int, list[str]] = defaultdict(list)
    for code in (*FROM_ANY_ROUTE, *api.refuses):
        codes[STATUSES[code]].append(code)
    success = {"description": HTTPStatus(api.status).phrase} | (
        _body(schemas[api.gives]) if api.gives else {}
    )
    refusals = {
        str(status): {"description": ", ".join(codes[status])}
        | _body({"$ref": "#/components/schemas/Refusal"})
        for status in sorted(codes)
    }
    in_path = [
        {"name": name, "in": "path", "required": True, "schema": _IN_PATH[kind]}
        for kind, name in _PART.findall(route.pattern)
    ]
    operation = {
        "operationId": f"{route.view.__module__.rpartition('.')[2]}.{route.view.__name__}",
        "summary": route.view.__doc__,
        "security": api.secret and _SECURITY[api.secret],
        "parameters": in_path + [{"name": name, "in": "query", "schema": _QUERY[name]} for name in api.query],
        "requestBody": api.takes and _body(schemas[api.takes]),
        "responses": {str(api.status): success}
        | ({"304": {"description": "Not Modified"}} if api.polled else {})
        | refusals,
    }
    return {name: value for name, value in operation.items() if value}


def _body(schema: Json) -> Json:
    return {"content": {"application/json": {"schema": schema}}}


def as_text(document: Json) -> str:
    """Indented down to where an entry fits on a line, so that a change makes a readable diff."""

    def write(value: object, margin: str) -> str:
        flat = json.dumps(value, ensure_ascii=False)
        if not isinstance(value, dict) or len(flat) <= 160:
            return flat
        entries = [
            f"{margin}  {json.dumps(name)}: {write(each, margin + '  ')}" for name, each in value.items()
        ]
        return "{\n" + ",\n".join(entries) + f"\n{margin}}}"

    return write(document, "")


if __name__ == "__main__":
    print(as_text(describe()))
