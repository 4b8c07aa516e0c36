"""The ways a mail can leave: through Brevo, or into a folder."""

import json
import secrets
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from urllib.parse import urlsplit

from bingo import log
from bingo.features.mail import Delivery, Mail


@dataclass(frozen=True)
class Brevo:
    url: str
    api_key: Callable[[], str]  # Fetched with the first mail, not at every cold start.
    sender_email: str
    sender_name: str
    delivery: Delivery = "email"
    seconds: float = 2.5

    def send(self, mail: Mail) -> None:
        # Not urllib, which would follow a redirect and take the key along.
        from http.client import HTTPConnection, HTTPSConnection

        # With text alone, Brevo makes up an HTML part with a tracking pixel.
        payload = {
            "sender": {"email": self.sender_email, "name": self.sender_name},
            "to": [{"email": mail.to}],
            "subject": mail.subject,
            "textContent": mail.text,
            "htmlContent": mail.html,
        }
        headers = {
            "api-key": self.api_key(),
            "Content-Type": "application/json",
            "Accept": "application/json",
        }
        url = urlsplit(self.url)
        connect = HTTPSConnection if url.scheme == "https" else HTTPConnection
        with closing(connect(url.netloc, timeout=self.seconds)) as connection:
            connection.request("POST", url.path or "/", json.dumps(payload), headers)
            reply = connection.getresponse()
            code = None
            with suppress(
                ValueError, AttributeError
            ):  # Its `message` may quote the address; its `code` never does.
                code = json.loads(reply.read(4096)).get("code")
        log.event(
            "mail_sent" if 200 <= reply.status < 300 else "mail_refused", status=reply.status, code=code
        )


@dataclass(frozen=True)
class Folder:
    path: Path
    delivery: Delivery = "folder"
    seconds: float = 0.4

    def send(self, mail: Mail) -> None:
        from email import policy
        from email.message import EmailMessage

        now = datetime.now(UTC)
        message = EmailMessage(policy.SMTPUTF8)
        message["From"] = "El Bingo del Cargador <bingo@localhost>"
        message["To"], message["Subject"], message["Date"] = mail.to, mail.subject, now
        # 8bit keeps each link in one piece, for someone who opens the file in an editor.
        message.set_content(mail.text, cte="8bit")
        message.add_alternative(mail.html, subtype="html", cte="8bit")
        self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
        draft = self.path / f"{now:%Y%m%d-%H%M%S.%f}-{secrets.token_hex(2)}.draft"
        draft.write_bytes(message.as_bytes())
        log.event("mail_written", file=str(draft.replace(draft.with_suffix(".eml"))))
