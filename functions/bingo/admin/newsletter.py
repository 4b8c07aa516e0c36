"""`bingo admin newsletter`"""

import csv
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable

from bingo.admin.target import Target
from bingo.mail.service import newsletter

_FORMULA_STARTS = tuple("=+-@＝＋－＠\t\r\n")


def register(add_parser: Callable[..., ArgumentParser]) -> None:
    add_parser("newsletter", help="write the subscribers as CSV").set_defaults(task=_write)


def _write(target: Target, _: Namespace) -> None:
    ctx = target.context()
    if not target.settings.site_url:
        print(
            f"BINGO_SITE_URL is not set, so the unsubscribe links point at {ctx.site_url}.", file=sys.stderr
        )
    with open(sys.stdout.fileno(), "w", encoding="utf-8", newline="", closefd=False) as output:
        rows = csv.writer(output, quoting=csv.QUOTE_ALL)
        rows.writerow(["email", "source", "consentedAt", "wordingVersion", "unsubscribeUrl"])
        for each in sorted(newsletter.subscriptions(ctx), key=lambda each: each.consented_at):
            consented_at = each.consented_at.isoformat(timespec="seconds").replace("+00:00", "Z")
            link = newsletter.leaving_link(ctx, each.mailbox)
            rows.writerow(
                map(_not_a_formula, [each.email, each.source, consented_at, str(each.wording_version), link])
            )


def _not_a_formula(cell: str) -> str:
    """A spreadsheet runs a cell that starts like a formula, even a quoted one."""
    return f"'{cell}" if cell.startswith(_FORMULA_STARTS) else cell
