"""The way in on AWS: Lambda handlers for HTTP API events, payload 2.0."""

import gc
import os
from collections.abc import Callable
from functools import cache
from typing import Any
from urllib.parse import quote

from bingo import log
from bingo.errors import SetupError
from bingo.settings import read_settings

Event = dict[str, Any]


def web(event: Event, context: object) -> Event:
    """The API and the pages."""
    # The gateway has decoded the path, and apig-wsgi would decode it again.
    path = quote(event["rawPath"], errors="replace")
    return _handler()(event | {"rawPath": path}, context)


def render(event: Event, context: object) -> Event:
    """Pictures, print and lists' files: the same application, in a function with more memory."""
    return web(event, context)


@cache
def _handler() -> Callable[[Event, Any], Event]:
    """What a start loads is kept for good, so looking for garbage in it only makes the start slower."""
    gc.disable()
    try:
        return _start()
    finally:
        gc.freeze()
        gc.enable()


def _start() -> Callable[[Event, Any], Event]:
    from apig_wsgi import make_lambda_handler

    from bingo import wiring
    from bingo.http.app import Application

    log.to_stderr()
    settings = read_settings(os.environ)
    secret = wiring.configured_secret(settings)
    if not (secret and settings.table and settings.site_url):
        raise SetupError("The functions need BINGO_TABLE, BINGO_SITE_URL and BINGO_SECRET_ARN.")
    ctx = wiring.make_context(settings, wiring.dynamo_table(settings.table), secret, settings.site_url)
    return make_lambda_handler(Application(ctx, settings.origin_secret), binary_support=True)


# Lambda gives a function more processor while it starts than once a request is waiting.
if "AWS_LAMBDA_INITIALIZATION_TYPE" in os.environ:
    _handler()
