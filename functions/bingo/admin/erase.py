"""`bingo admin erase-…`"""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from email.parser import HeaderParser
from functools import partial
from pathlib import Path

from bingo.admin import erasure
from bingo.admin.target import Target
from bingo.common.ids import is_member_id, read_serial
from bingo.common.spanish import counted
from bingo.context import Context
from bingo.errors import Refusal, SetupError
from bingo.mail.rules import read_email
from bingo.store.sqlite import SqliteTable

Eraser = Callable[[Context, str], list[str]]


def register(add_parser: Callable[..., ArgumentParser]) -> None:
    for what, eraser, summary in (
        ("card", erasure.erase_card, "delete a card, with its diploma, nick, email link and seat"),
        ("name", erasure.erase_name, "remove the name on a diploma; the diploma stays"),
        ("group", erasure.erase_group, "delete a group and its aliases; cards and diplomas stay"),
        ("game", erasure.erase_game, "delete a called game and its printed cards; diplomas stay"),
        ("email", erasure.erase_email, "delete an address's card links and its subscription"),
    ):
        parser = add_parser(f"erase-{what}", help=summary)
        parser.add_argument("subject", metavar="ADDRESS" if what == "email" else "ID")
        parser.set_defaults(task=partial(_erase, what, eraser))
    parser = add_parser("erase-ticket", help="void a phone's card, with its name and wins; diplomas stay")
    parser.add_argument("subject", metavar="GAME")
    parser.add_argument("serial", metavar="SERIAL", type=int)
    parser.set_defaults(task=_erase_ticket)
    parser = add_parser(
        "erase-member", help="remove a group's member, with their alias and wins; the card stays"
    )
    parser.add_argument("subject", metavar="GROUP")
    parser.add_argument("member", metavar="MEMBER", help="a memberId of the group's standings")
    parser.set_defaults(task=_erase_member)


def _erase_member(target: Target, arguments: Namespace) -> None:
    if not is_member_id(arguments.member):
        raise SetupError(f"{arguments.member!r} is not a member's id. One looks like m42-0f3a9c5be871.")
    eraser = partial(erasure.erase_member, member_id=arguments.member)
    _erase(f"member {arguments.member} in group", eraser, target, arguments)


def _erase_ticket(target: Target, arguments: Namespace) -> None:
    eraser = partial(erasure.erase_ticket, serial=arguments.serial)
    _erase(f"ticket {arguments.serial} in game", eraser, target, arguments)


def _erase(what: str, eraser: Eraser, target: Target, arguments: Namespace) -> None:
    subject = _address(arguments.subject) if what == "email" else _id(arguments.subject)
    ctx = target.context()
    removed = eraser(ctx, subject)
    if what == "email" and not arguments.stack and (mails := _erase_mail(target.folder.mail, subject)):
        removed.append(f"{counted(mails, 'mail', 'mails')} in {target.folder.mail}")
    if isinstance(table := ctx.store.table, SqliteTable) and not table.scrub():
        print(
            "Another program is reading the database; the text leaves the disk once it ends.", file=sys.stderr
        )
    if not removed:
        missing = "named diploma" if what == "name" else what
        raise SetupError(f"Nothing removed: this store has no {missing} {subject}.")
    print(f"Removed {', '.join(removed)}.")


def _erase_mail(folder: Path, address: str) -> int:
    """Delete the mails to this address that `bingo serve` wrote to its folder instead of sending."""
    headers = HeaderParser()
    theirs = [
        file
        for file in folder.glob("*.eml")
        if headers.parsestr(file.read_text(encoding="utf-8", errors="replace"))["To"] == address
    ]
    for file in theirs:
        file.unlink()
    return len(theirs)


def _id(typed: str) -> str:
    if (record_id := read_serial(typed)) is None:
        raise SetupError(f"{typed!r} is not an id. One looks like 7kq3m9xa.")
    return record_id


def _address(typed: str) -> str:
    try:
        return read_email(typed)
    except Refusal:
        raise SetupError(f"{typed!r} is not an email address.") from None
