"""Stand-ins for the ways a mail leaves."""

import json
import re
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

from tests.support.world import ok


class Outbox(list):
    delivery = "email"
    seconds = 0
    send = list.append


def link_email(world, card, email="ana@example.com", **fields):
    return world.call(
        "PUT", f"/api/cards/{card['id']}/email", {"email": email} | fields, secret=card["secret"]
    )


def subscribe(world, card, email, **fields):
    path = f"/api/cards/{card['id']}/newsletter"
    return world.call("PUT", path, {"email": email} | fields, secret=card["secret"])


def outbox_of(world):
    world.restart(mailer=Outbox())
    return world.ctx.mailer


def token_in(text):
    return re.search(r"/recuperar\?t=([\w-]+)", text)[1]


def open_link(world, token, **fields):
    return world.post("/api/recover/cards", {"token": token} | fields)


def keys(*cards):
    return {card["id"]: card["secret"] for card in cards}


def keys_in(world, mail):
    """The secrets that a mail's link gives, by card."""
    return keys(*ok(open_link(world, token_in(mail.text)))["cards"])


def recover(world, email="ana@example.com", **options):
    """Asks for the mail, and waits for the thread that sends it."""
    before = set(threading.enumerate())
    reply = world.post("/api/recover", {"email": email}, **options)
    for thread in set(threading.enumerate()) - before:
        if "_try_to_mail" in thread.name:
            thread.join(30)
    return reply


def linked_card(world, email="ana@example.com", **fields):
    card = world.issue()
    ok(link_email(world, card, email, **fields), 204)
    return card


@contextmanager
def brevo_stand_in(status=201):
    """Brevo's send call on loopback. With no status, it takes the request and never answers."""
    received, closing = [], threading.Event()

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            received.append(SimpleNamespace(path=self.path, key=self.headers["api-key"], body=body))
            if status is None:
                closing.wait(60)
                return
            refusal = {"code": "refused", "message": f"Not for {body['to'][0]['email']}"}
            self.send_response(status)
            self.end_headers()
            self.wfile.write(json.dumps({"messageId": "1"} if status == 201 else refusal).encode())

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/v3/smtp/email", received
        finally:
            closing.set()
            server.shutdown()
