"""Replacing a secret in a way that survives a lost reply.

A record's secret is derived from its nonce. The next nonce is derived from the old secret and the request's
id, so a repeat of the request arrives at the nonce that is already stored, and nothing else needs storing.
"""

from typing import Annotated

from msgspec import Meta

from bingo.common.keys import Keys, same_secret

RequestId = Annotated[str, Meta(min_length=16, max_length=64)]


def next_nonce(keys: Keys, *, nonce: str, secret: str, offered: str | None, request_id: str) -> str | None:
    """The nonce that a record has after this request, given its present `nonce` and `secret`.

    It is `nonce` itself for a repeat of the request that made it, and None if `offered` proves nothing.
    """
    derived = keys.token("new-key", f"{offered!r}:{request_id!r}")
    return derived if same_secret(offered, secret) or same_secret(derived, nonce) else None
