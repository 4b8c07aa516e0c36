import pytest

from bingo.store import retry


@pytest.fixture(autouse=True)
def patience_for_moto(monkeypatch):
    """moto takes one call at a time and copies the whole table for each transaction."""
    monkeypatch.setattr(retry, "PATIENCE_SECONDS", 300)
