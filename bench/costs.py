"""The monthly bill. `make costs` writes its tables into docs/costs.md."""

import re
from collections import Counter
from contextlib import closing
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from bench import evening
from bench.figure import Figure
from bench.prices import PRICES, bill, limits
from bench.usage import HABITS, measure
from bingo.store.sqlite import SqliteTable
from infra import CHECKOUT
from tests.support.sandbox import seal_environment

PAGE = CHECKOUT / "docs/costs.md"
AUDIENCES = (0, 1000, 100_000, 10_000_000)


def measured(measuring=measure, times=HABITS):
    """What each habit uses once, and what they use in all: by default, a player's in a month."""
    with TemporaryDirectory() as folder, closing(SqliteTable(Path(folder) / "costs.sqlite3")) as table:
        habits = measuring(table)
    player = Counter()
    for habit, used in habits.items():
        player.update({name: amount * times[habit] for name, amount in used.items()})
    return habits, player


def figures():
    _, player = measured()
    idle, thousand = (sum(bill(player, players).values()) for players in (0, 1000))
    yield Figure("A month with no players, at list prices", idle, "$", at_most=2.1)
    yield Figure("Each 1,000 players, at list prices", thousand - idle, "$", at_most=0.16)
    idle, crowd = (sum(bill(player, players, allowances=True).values()) for players in (0, 100_000))
    yield Figure("Each 1,000 of 100,000 players, less the free allowances", (crowd - idle) / 100, "$")
    for audience, most in ((evening.HALL, 2), (evening.STREAM, None)):
        _, used = _evening(audience)
        yield Figure(
            f"An evening of {audience.phones:,} phones, at list prices", _price(used), "$", at_most=most
        )


def _evening(audience):
    return measured(partial(evening.measure, audience), audience.times)


def _price(used, times=1):
    return sum(bill(used, times).values()) - sum(bill(used, 0).values())


def tables(habits, player):
    return {
        "bill": _table(*_bill_rows(player)),
        "limits": _table(
            ("Limit", "Players a month that reach it"),
            *((name, f"{float(f'{players:.2g}'):,.0f}") for name, players in limits(player).items()),
        ),
        "usage": _table(
            ("A player's month", "Times", "Requests", "KB sent", "Store calls", "Read units", "Write units"),
            *(_usage_row(habit, f"{HABITS[habit]:g}", used) for habit, used in habits.items()),
            _usage_row("**In all**", "", player),
        ),
        "evening": _table(*_evening_rows(evening.HALL)),
        "stream": _table(*_evening_rows(evening.STREAM)),
        "prices": _table(
            ("Service", "For each", "Price", "Free each month"),
            *(
                (p.service, p.unit, f"${p.dollars:g}", f"{p.free / p.per:g}" if p.free else "")
                for p in PRICES
            ),
        ),
    }


def _bill_rows(player):
    bills = [bill(player, players) for players in AUDIENCES]
    allowed = [bill(player, players, allowances=True) for players in AUDIENCES]
    reached = limits(player)
    yield "Players a month", *(f"{players:,}" for players in AUDIENCES)
    for service in bills[0]:
        yield service, *(f"${each[service]:,.2f}" for each in bills)
    yield "**At list prices**", *(f"**${sum(each.values()):,.2f}**" for each in bills)
    yield "Less the free allowances", *(f"${sum(each.values()):,.2f}" for each in allowed)
    for name, totals in (("at list prices", bills), ("less the allowances", allowed)):
        idle, *busy = (sum(each.values()) for each in totals)
        each_thousand = (1000 * (total - idle) / n for total, n in zip(busy, AUDIENCES[1:], strict=True))
        yield f"Each 1,000 players, {name}", "", *(f"${dollars:.3f}" for dollars in each_thousand)
    yield "Limits met", *(str(sum(at <= players for at in reached.values())) for players in AUDIENCES)
    first = min(reached, key=reached.get)
    yield "The first of them", *(first if reached[first] <= players else "" for players in AUDIENCES)
    yield (
        "The next ahead",
        *(next((n for n, at in reached.items() if at > players), "") for players in AUDIENCES),
    )


def _evening_rows(audience):
    parts, used = _evening(audience)
    yield "An evening", "Times", "Requests", "KB sent", "Store calls", "Read units", "Write units", "Cost"
    for name, times in audience.times.items():
        yield *_usage_row(name, f"{times:,}", parts[name]), f"${_price(parts[name], times):.3f}"
    yield "**In all, at list prices**", *[""] * 6, f"**${_price(used):.2f}**"


def _usage_row(name, times, used):
    amounts = (used["edge"], used["sent"] / 1024, used["calls"], used["reads"], used["writes"])
    return name, times, *(f"{round(amount, 1):g}" for amount in amounts)


def _table(heading, *rows):
    rule = ("---", *["--:"] * (len(heading) - 1))
    return "".join(f"| {' | '.join(row)} |\n" for row in (heading, rule, *rows))


def rewritten(page, tables):
    for name, table in tables.items():
        page, found = re.subn(rf"(<!-- {name} -->\n)(\|.*\n)*", lambda old, new=table: old[1] + new, page)
        assert found == 1, f"docs/costs.md needs one <!-- {name} --> line"
    return page


if __name__ == "__main__":
    seal_environment()
    PAGE.write_text(rewritten(PAGE.read_text(encoding="utf-8"), tables(*measured())), encoding="utf-8")
