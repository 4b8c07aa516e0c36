"""A request, with the few things that routes ask of one."""

import ipaddress
import re
from functools import cached_property
from typing import TypeVar

import msgspec
import werkzeug

from bingo.context import Context
from bingo.definitions import LIMITS
from bingo.errors import Refusal


class Schema(msgspec.Struct, frozen=True, rename="camel"):
    """The JSON of a request or a reply."""


S = TypeVar("S", bound=Schema)


class Request(werkzeug.Request):
    max_content_length = LIMITS.request_bytes

    ctx: Context
    behind_proxy = False  # True once the origin secret has been checked.
    route = "unmatched"  # The pattern, which is all that logs may record of the path.

    @property
    def secret(self) -> str | None:
        """None only when nothing was offered: a malformed header is a wrong secret."""
        if (header := self.headers.get("Authorization")) is None:
            return None
        scheme, _, token = header.partition(" ")
        return token.strip() if scheme.lower() == "bearer" else ""

    @cached_property
    def address(self) -> str:
        """The address that rate limits count against, and that takes turns in `bingo serve`."""
        forwarded = self.headers.get("X-Viewer-Address") if self.behind_proxy else None
        return subscriber(forwarded) or subscriber(self.remote_addr) or "unknown"

    def body(self, schema: type[S]) -> S:
        try:
            return msgspec.json.decode(self.get_data() or b"{}", type=schema)
        except msgspec.ValidationError as error:
            raise Refusal("invalid", _in_spanish(str(error))) from None
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            raise Refusal("invalid", "El cuerpo de la petición no es un JSON válido en UTF-8.") from None


def subscriber(text: str | None) -> str | None:
    """An IPv4 address, or the /64 network of an IPv6 one, since a subscriber has all of it."""
    if not text:
        return None
    try:
        address = ipaddress.ip_address(text)
    except ValueError:
        return None
    if isinstance(address, ipaddress.IPv6Address):
        return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))
    return str(address)


def _in_spanish(complaint: str) -> str:
    if missing := re.match(r"Object missing required field `(\w+)`", complaint):
        return f"Falta el campo «{missing[1]}»."
    if place := re.search(r"`\$\.(\w+)[^`]*`$", complaint):
        return f"El campo «{place[1]}» tiene un tipo o un valor que no se admite."
    return "El cuerpo de la petición tiene que ser un objeto JSON."
