"""The Lambda handler that a schedule calls. It is apart from aws.py, whose start reads the server secret."""

import os

from bingo import log, wiring
from bingo.barometer import service
from bingo.context import system_clock
from bingo.errors import SetupError
from bingo.settings import read_settings
from bingo.site.content import load_pool
from bingo.store.records import Store


def barometer(event: object, context: object) -> None:
    """A failure is left to Lambda, which logs it, tries twice more and sets off the alarm."""
    log.to_stderr()
    if not (table := read_settings(os.environ).table):
        raise SetupError("The barometer's function needs BINGO_TABLE.")
    store = Store(wiring.dynamo_table(table))
    found = service.refresh(store, service.stored_cards(store), load_pool(), system_clock())
    log.event("barometer", cards=found.cards)
