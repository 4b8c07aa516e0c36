import pytest

from tests.support.browser import DESKTOP
from tests.support.games import Organiser


@pytest.fixture
def organiser(world):
    return Organiser(world)


@pytest.fixture
def laptop(device):
    return device(DESKTOP, has_touch=False)
