import pytest

from bingo.store.data_folder import DataFolder
from tests.support.groups import founded, joined
from tests.support.mail import link_email
from tests.support.world import World


@pytest.fixture
def world(tmp_path):
    """The default data folder, with a bit of everything in it."""
    world = World(DataFolder(tmp_path / ".bingo").open_table())
    world.group, world.owner = founded(world, name="Peña ⚡", password="enchufe")
    world.card = joined(world, world.group, alias="Merche", password="enchufe")
    link_email(world, world.card, newsletter=True)
    world.complete(world.card, nick="Mercedes")
    return world
