"""A mail, and the interface of whatever sends one."""

from typing import Literal, NamedTuple, Protocol

Delivery = Literal["email", "folder"]


class Mail(NamedTuple):
    to: str
    subject: str
    text: str
    html: str


class Refused(Exception):
    """The mail service has said no, and its reason is in the log."""


class Mailer(Protocol):
    @property
    def delivery(self) -> Delivery: ...

    @property
    def seconds(self) -> float:
        """Time enough to send one."""

    def send(self, mail: Mail) -> None: ...
