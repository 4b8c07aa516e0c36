"""Email addresses, as people type them."""

import re
import unicodedata

from bingo.common.text import bounded, measured
from bingo.errors import Refusal

_ATOM = r"[\w!#$%&'*+/=?^`{|}~-]+"
_LABEL = r"[^\W_](?:[\w-]*[^\W_])?"
_ADDRESS = re.compile(rf"{_ATOM}(?:\.{_ATOM})*@(?:{_LABEL}\.)+{_LABEL}")


def read_email(typed: str) -> str:
    """One plain address in lower case. Nothing passes that could add a recipient or break a header."""
    tidied = unicodedata.normalize("NFC", bounded(typed, "El correo", most=254).strip()).lower()
    address = measured(tidied, "El correo", least=1, most=254)
    if not _ADDRESS.fullmatch(address) or "=?" in address:
        raise Refusal("invalid", "Eso no parece un correo. Escríbelo como nombre@ejemplo.es, sin espacios.")
    return address


def inbox_of(address: str) -> str:
    """Where mail to this address lands: `ana+bingo@…` is still Ana's inbox."""
    name, _, domain = address.partition("@")
    return f"{name.partition('+')[0]}@{domain}"
