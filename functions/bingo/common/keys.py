"""Everything derived from the server secret, with one key a purpose.

Printed labels, saved links and stored hashes all rest on these derivations: they must never change.
"""

import hmac
from base64 import urlsafe_b64encode


class Keys:
    def __init__(self, secret: str) -> None:
        self._secret = secret.encode(errors="surrogateescape")

    def key(self, purpose: str) -> bytes:
        return hmac.digest(self._secret, purpose.encode(), "sha256")

    def digest(self, purpose: str, message: str) -> bytes:
        return hmac.digest(self.key(purpose), message.encode(), "sha256")

    def token(self, purpose: str, message: str) -> str:
        """192 bits as 32 characters that are safe in a URL."""
        return urlsafe_b64encode(self.digest(purpose, message)[:24]).decode()

    @property
    def fingerprint(self) -> str:
        """Tells secrets apart without helping to guess one."""
        return self.key("fingerprint")[:8].hex()


def same_secret(given: str | None, expected: str) -> bool:
    """Compares in constant time, whatever characters were sent."""
    return given is not None and hmac.compare_digest(given.encode(errors="replace"), expected.encode())
