import hashlib

import pytest


@pytest.fixture
def quick_hashes(monkeypatch):
    monkeypatch.setattr(hashlib, "scrypt", lambda text, **_: hashlib.sha256(text).digest())
