"""HTTP API events, payload 2.0, as the gateway sends them."""

import base64
import json


def gateway_event(method, path, body=None, *, secret=None, headers=()):
    """`path` is already decoded, as the gateway's `rawPath` is."""
    path, _, query = path.partition("?")
    headers = {"host": "abc.execute-api.eu-west-1.amazonaws.com", **dict(headers)}
    event = {
        "version": "2.0",
        "routeKey": "$default",
        "rawPath": path,
        "rawQueryString": query,
        "headers": headers | ({"authorization": f"Bearer {secret}"} if secret else {}),
        "requestContext": {
            "stage": "$default",
            "http": {"method": method, "path": path, "protocol": "HTTP/1.1", "sourceIp": "203.0.113.1"},
        },
        "isBase64Encoded": body is not None,
    }
    return event if body is None else event | {"body": base64.b64encode(json.dumps(body).encode()).decode()}


def reply_body(reply):
    return base64.b64decode(reply["body"]) if reply["isBase64Encoded"] else reply["body"].encode()
