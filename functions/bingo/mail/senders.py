"""The ways a mail can leave: through Brevo, or into a folder."""

import secrets
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from bingo import log
from bingo.common.mailer import Delivery, Mail, Refused
from bingo.site.content import load_site


@dataclass(frozen=True)
class Brevo:
    url: str
    api_key: Callable[[], str]  # Fetched with the first mail, not at every cold start.
    sender_email: str
    sender_name: str
    delivery: Delivery = "email"
    seconds: float = 2.5

    def send(self, mail: Mail) -> None:
        import urllib3

        # With text alone, Brevo makes up an HTML part with a tracking pixel.
        payload = {
            "sender": {"email": self.sender_email, "name": self.sender_name},
            "to": [{"email": mail.to, "contactPixelTrackingConsent": False}],
            "subject": mail.subject,
            "textContent": mail.text,
            "htmlContent": mail.html,
        }
        # With no retries it follows no redirect, which would take the key along.
        headers = {"api-key": self.api_key(), "Accept": "application/json"}
        reply = urllib3.request(
            "POST", self.url, json=payload, headers=headers, timeout=self.seconds, retries=False
        )
        code = None
        with suppress(ValueError, AttributeError):
            code = reply.json().get("code")  # Its `message` may quote the address; its `code` never does.
        is_sent = 200 <= reply.status < 300
        log.event("mail_sent" if is_sent else "mail_refused", status=reply.status, code=code)
        if not is_sent:
            raise Refused


@dataclass(frozen=True)
class Folder:
    path: Path
    delivery: Delivery = "folder"
    seconds: float = 0.4

    def send(self, mail: Mail) -> None:
        from email import policy
        from email.headerregistry import Address
        from email.message import EmailMessage

        now = datetime.now(UTC)
        message = EmailMessage(policy.SMTPUTF8)
        message["From"] = Address(load_site().name, "bingo", "localhost")
        message["To"], message["Subject"], message["Date"] = mail.to, mail.subject, now
        # 8bit keeps each link in one piece, for someone who opens the file in an editor.
        message.set_content(mail.text, cte="8bit")
        message.add_alternative(mail.html, subtype="html", cte="8bit")
        self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
        draft = self.path / f"{now:%Y%m%d-%H%M%S.%f}-{secrets.token_hex(2)}.draft"
        draft.write_bytes(message.as_bytes())
        log.event("mail_written", file=str(draft.replace(draft.with_suffix(".eml"))))
