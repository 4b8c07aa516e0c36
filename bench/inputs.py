"""The CPU that the worst 128 KB request costs each route, and how that cost grows with its size.

Every field of every route's schema is flooded in turn, in a request that is otherwise valid, so a new route
or field is measured without being named here. A time is the least of three, with the store's share.
"""

import gc
import json
import re
import time
from functools import partial
from itertools import count, islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from urllib.parse import quote

from msgspec import inspect
from werkzeug.test import EnvironBuilder, run_wsgi_app

from bench.figure import Figure
from bingo.definitions import LIMITS
from bingo.http.router import all_routes
from bingo.lists.reader import MAX_PASTED_LINES
from bingo.store.sqlite import SqliteTable
from tests.support import groups
from tests.support.games import Organiser
from tests.support.guests import Guest, open_to_phones
from tests.support.world import World

FULL = LIMITS.request_bytes - 1000
NOTICEABLE = 0.005  # Seconds. The growth of a cost below this is noise.

# Each is a start, and a piece that repeats with a different number each time.
TEXTS = [
    ("a", "\u0301\u0316"),
    ("a", " "),
    ("a", "\u200b"),
    ("", "a@"),
    ("a@", "a."),
    ("", "7"),
    ("", "7kq3 "),
    ("", "🧑\u200d"),
]
LISTS = [
    *(
        ("", piece)
        for piece in ("\n", "a\n", "a,", "a\t", '"', "*a ", "[a](", "[", "-", "|", ",]", "1,", "1 ")
    ),
    ("a", "\t" * 255 + "\na"),
    ("a|b\n", "-" * 100 + "\n"),
    ("[", '"{n}",'),
    ("[", "[[[[[[[[{n}]]]]]]]],"),
    *(
        ("", line + "\n")
        for line in (
            "{n}. **Una** _frase_ a: b",
            "- [x] **{n}** Una frase a",
            "[20:00] A: - {n}. *a*\tb:",
            "20:00 A: {n}, a; b | *c*",
            "{n}|a;b,c una frase larga",
            'a{n}","b una frase de más',
            "{n},5, a 0,89 *b* una más",
            "\u200b\u200b\u200b\u200b\u200b\u200b{n}\u0301",
            "a" * 240 + "\t" * 200,
            "{n}" + "\u0301\u0316" * 55,
            "{n}" + "," * 600,
        )
    ),
    # As many lines as are read, each as long as that leaves room for.
    *(
        (
            "",
            ("{n}" + part * 200).encode()[: FULL // MAX_PASTED_LINES - 10].decode(errors="ignore")
            + end
            + "\n",
        )
        for part in (" *a* ", "1, a ", "1,1 ", "a;a|a,a" + " " * 80, "a" * 20 + ",", "[a](", "\u200b", "6 ")
        for end in ("", ",a", ',"')
    ),
]
# The nth of many signs: ones that the fonts lack, and ones that they have.
SIGNS = [lambda n: chr(0x20000 + n), lambda n: chr(0x100 + n % 300) + chr(0x300 + n // 300)]


def flood(start, piece, size):
    """About `size` bytes of JSON string."""
    times = size // (len(encoded(piece.replace("{n}", "1000"))) - 2)
    return start + "".join(piece.replace("{n}", str(1000 + n % 9000)) for n in range(times))


def encoded(value):
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()


def longest_list(sign, size):
    """Accepted at any size, with no two signs alike, so that the print fonts are searched for each."""
    signs = map(sign, count())
    return "\n".join("".join(islice(signs, 120 // len(sign(0)))) for _ in range(200 * size // FULL))


def floods(kind, name):
    """Each a function from a size to a value of this type."""
    match kind:
        case inspect.UnionType():
            return [each for member in kind.types for each in floods(member, name)]
        case inspect.StrType() if name == "situations":
            return [partial(flood, *each) for each in TEXTS + LISTS] + [
                partial(longest_list, each) for each in SIGNS
            ]
        case inspect.StrType() | inspect.LiteralType():
            return [partial(flood, *each) for each in TEXTS]
        case inspect.ListType():
            item = plain(kind.item_type)
            many = lambda size: [item] * (size // (len(encoded(item)) + 1))  # noqa: E731
            return [many, *(lambda size, each=each: [each(size)] for each in floods(kind.item_type, name))]
        case inspect.DictType():
            value, key = plain(kind.value_type), plain(kind.key_type)
            many = lambda size: dict.fromkeys(map(str, range(size // (len(encoded(value)) + 9))), value)  # noqa: E731
            return [
                many,
                *(lambda size, each=each: {key: each(size)} for each in floods(kind.value_type, name)),
            ]
        case inspect.StructType():
            return in_each_field(kind, plain(kind))
    return []


def in_each_field(struct, valid):
    return [
        lambda size, name=field.encode_name, each=each: valid | {name: each(size)}
        for field in struct.fields
        for each in floods(field.type, field.encode_name)
    ]


def plain(kind):
    match kind:
        case inspect.UnionType():
            return plain(kind.types[0])
        case inspect.LiteralType():
            return kind.values[-1]
        case inspect.StructType():
            return {field.encode_name: plain(field.type) for field in kind.fields if field.required}
        case inspect.TupleType():
            return list(map(plain, kind.item_types))
    simple = {inspect.StrType: "1", inspect.BoolType: True, inspect.ListType: [], inspect.DictType: {}}
    return simple.get(type(kind), 1)


class Scene:
    """A group's owner and a game with a winner, for whom every route opens."""

    def __init__(self, world, pattern=""):
        group, self.card = groups.founded(world, name=f"Grupo {len(world.table.calls)}", password="secreta")
        if pattern.endswith("/members"):
            self.card = world.issue()  # Only a newcomer's password is read.
        self.organiser = Organiser(world)
        batch = self.organiser.batch(1)
        open_to_phones(self.organiser, 2000)
        self.guest = Guest(self.organiser)
        self.organiser.win_bingo(batch["cards"][0])
        self.token = batch["pdfUrl"].partition("token=")[2]
        self.parts = {"card_id": self.card["id"], "group_id": group["id"], "game_id": self.organiser.id}
        self.parts |= {"batch_id": batch["id"], "prize": "bingo", "serial": str(self.guest.serial)}
        self.fields = {
            "cardId": self.card["id"],
            "label": batch["cards"][0]["label"],
            "email": "a@example.org",
        }

    def path(self, pattern, **parts):
        return re.sub(r"<(?:[^>]+:)?(\w+)>", lambda found: (self.parts | parts)[found[1]], pattern)

    def secret(self, pattern):
        if pattern.endswith("/shout"):
            return self.guest.secret
        return self.organiser.secret if "/games" in pattern else self.card["secret"]


def cost(world, method, path, secret=None, data=None):
    request = EnvironBuilder(path, method=method, data=data, headers={"Authorization": f"Bearer {secret}"})
    environ = request.get_environ()
    started = time.process_time()
    _, status, _ = run_wsgi_app(world.app, environ, buffered=True)
    seconds = time.process_time() - started
    assert not status.startswith(("413", "429", "5")), (method, path[:80], status)
    return seconds


def growth(cost_of):
    """The median of five pairs, each timed back to back so that a busy moment falls on both."""
    return median(cost_of(FULL) / cost_of(FULL // 10) for _ in range(5))


def body_costs(world, route):
    """For each flood, a function from its size to its cost."""
    scene, schema = Scene(world, route.pattern), inspect.type_info(route.api.takes)
    valid = {name: scene.fields.get(name, value) for name, value in plain(schema).items()}
    path = f"{scene.path(route.pattern)}?card={scene.card['id']}"
    send = partial(cost, world, route.method, path, scene.secret(route.pattern))
    unknown = lambda size: valid | {"unknown": [[0]] * (size // 4)}  # noqa: E731
    return [
        lambda size, body=body: send(encoded(body(size))) for body in [unknown, *in_each_field(schema, valid)]
    ]


def address_costs(world):
    """Text that comes in an address, whose percent signs count toward its size."""
    scene = Scene(world)
    printing = scene.path(f"/print/<game_id>/<batch_id>.pdf?token={scene.token}")
    starts = [
        "/v?id=",
        "/v/",
        "/baja/",
        scene.path("/p/<game_id>/"),
        f"{printing}&footer=",
        f"{printing}&from=",
    ]
    return [
        lambda size, start=start, text=text: cost(world, "GET", start + quote(flood(*text, size // 3)))
        for start in starts
        for text in TEXTS
    ]


def figures():
    with TemporaryDirectory() as folder:
        world = World(SqliteTable(Path(folder) / "bingo.sqlite3"))
        world.restart(rate_limits=False)
        with_body = [route for route in all_routes() if route.api and route.api.takes not in (None, bytes)]
        costs = {f"{route.method} {route.pattern}": body_costs(world, route) for route in with_body}
        costs["Text in an address"] = address_costs(world)
        gc.freeze()  # As `bingo serve` and the Lambdas do once they have started.
        growths = []
        for name, each in costs.items():
            full = [(min(of(FULL) for _ in range(3)), of) for of in each]
            growths += [growth(of) for seconds, of in full if seconds > NOTICEABLE]
            worst = max(seconds for seconds, _ in full)
            yield Figure(re.sub(r"<(?:[^>]+:)?(\w+)>", r"{\1}", name), worst, "s", at_most=0.1)
        yield Figure("Ten times the input, at its steepest", max(growths), "×", at_most=12)
