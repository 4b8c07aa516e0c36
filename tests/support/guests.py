"""A guest with a card on a phone, driven through the API."""

from tests.support.world import ok

NO_TICKETS, NOT_FOUND = (409, "no_tickets"), (404, "not_found")


def ask_for_ticket(host, name="Begoña", *, address="203.0.113.1", **body):
    return host.world.post(f"{host.path}/tickets", {"name": name} | body, address=address)


def open_to_phones(host, phones):
    return host.send("PATCH", "", {"phones": phones})


def live(host):
    return ok(host.world.get(f"{host.path}/live"))


def public_text(host, card):
    """All that anyone can read of a game with no key, even holding one of its cards."""
    pages = [f"/p/{host.id}{tail}" for tail in ("", "/lista", "/pantalla", f"/{card['label']}")]
    return "".join(host.world.get(path).text for path in (host.path, f"{host.path}/live", *pages))


class Guest:
    def __init__(self, host, name="Begoña", **body):
        self.world = host.world
        self.card = ok(ask_for_ticket(host, name, **body), 201)
        self.serial, self.secret = self.card["serial"], self.card["secret"]
        self.tail = f"/tickets/{self.serial}"
        self.path = host.path + self.tail

    def send(self, method, tail="", body=None):
        return self.world.call(method, self.path + tail, body, secret=self.secret)

    def shout(self, prize, round=1):
        return self.send("POST", "/shout", {"prize": prize, "round": round})
