"""What the routes do around a service, for a script: checking types, and giving every failure a code."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import msgspec

from bingo.errors import Refusal, SetupError, Unavailable


def checked(name: str, value: object, kind: Any) -> Any:  # noqa: ANN401 - It has the type that `kind` names.
    try:
        return msgspec.convert(value, kind)
    except msgspec.ValidationError:
        raise Refusal("invalid", f"«{name}» tiene un tipo o un valor que no se admite.") from None


@contextmanager
def only_refusals() -> Iterator[None]:
    try:
        yield
    except (SetupError, Unavailable) as error:
        raise Refusal("unavailable", str(error)) from error
