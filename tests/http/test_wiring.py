from types import SimpleNamespace

import pytest

from bingo import wiring
from bingo.settings import read_settings
from tests.support.world import SECRET, SITE


@pytest.mark.parametrize(("given", "sender"), [("", "El Bingo del Atasco"), ("Begoña", "Begoña")])
def test_mail_comes_from_the_sites_name_unless_another_is_set(monkeypatch, sqlite_table, given, sender):
    monkeypatch.setattr(wiring, "load_site", lambda: SimpleNamespace(name="El Bingo del Atasco"))
    brevo = {"BREVO_API_KEY": "key", "BREVO_SENDER_EMAIL": "a@bingo.example", "BREVO_SENDER_NAME": given}
    assert wiring.make_context(read_settings(brevo), sqlite_table, SECRET, SITE).mailer.sender_name == sender
