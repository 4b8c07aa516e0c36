"""Describes the /api routes in OpenAPI, from their own declarations. `make openapi` writes the file."""

import json
import re
from collections import defaultdict
from http import HTTPStatus
from typing import Any

import msgspec

from bingo.common.ids import MEMBER_ID
from bingo.common.shapes import SHAPES
from bingo.http.failures import FROM_ANY_ROUTE, STATUSES
from bingo.http.router import all_routes
from bingo.http.routing import Api, Route

Json = dict[str, Any]

_PART = re.compile(r"<(\w+)(?:\((.+?)\))?:(\w+)>")
_ID = {"type": "string", "pattern": "^[0-9A-TV-Za-tv-z]{8}$"}
_IN_PATH: Json = {
    "id": _ID,
    "member": {"type": "string", "pattern": f"{_ID['pattern']}|^{MEMBER_ID}$"},
    "number": {"type": "integer", "minimum": 0},
}
_QUERY: Json = {
    "expired": {"type": "boolean"},
    "fromRound": {"type": "integer", "minimum": 1},
    "since": {"type": "string", "format": "date-time"},
    "card": _ID,
    "approximate": {"type": "boolean"},
    "top": {"type": "integer", "minimum": 0},
    "offset": {"type": "integer", "minimum": 0},
    "alias": {"type": "string"},
    "shape": {"enum": list(SHAPES)},
    "revision": {"type": "integer"},
    "month": {"type": "string", "pattern": "^[0-9]{4}-(0[1-9]|1[0-2])$"},
}
_FILE: Json = {"content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}}
_SECURITY: Json = {"required": [{"secret": []}], "optional": [{}, {"secret": []}]}


def describe() -> Json:
    declared = [(route, route.api) for route in all_routes() if route.api]
    types = list(dict.fromkeys(each for _, api in declared for each in (api.takes, api.gives) if each))
    references, components = msgspec.json.schema_components(types, ref_template="#/components/schemas/{name}")
    schemas = dict(zip(types, references, strict=True))
    paths: defaultdict[str, Json] = defaultdict(dict)
    for route, api in declared:
        paths[_PART.sub(r"{\3}", route.pattern)][route.method.lower()] = _operation(route, api, schemas)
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
        {
            "name": name,
            "in": "path",
            "required": True,
            "schema": {"enum": choices.split(", ")} if choices else _IN_PATH[kind],
        }
        for kind, choices, name in _PART.findall(route.pattern)
    ]
    operation = {
        "operationId": api.operation_id,
        "summary": route.view.__doc__,
        "security": api.secret and _SECURITY[api.secret],
        "parameters": in_path + [{"name": name, "in": "query", "schema": _QUERY[name]} for name in api.query],
        "requestBody": _FILE if api.takes is bytes else api.takes and _body(schemas[api.takes]),
        "responses": {str(api.status): success}
        | ({"304": {"description": "Not Modified"}} if route.caching.has_etag else {})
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
