import pytest

from benchmarks.wire import StandIn, pointed_at
from engine.tables.tables import open_tables
from tests.shells import ALL_GAMES
from tests.wire.room import PATIENCE, Clock, Room


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
async def discord(clock):
    """A test fails if it leaves a breach of Discord's rules behind."""
    async with StandIn(clock=clock, rates=None, deadline=PATIENCE, keep_uploads=True) as discord:
        with pointed_at(discord.url):
            yield discord
    assert discord.breaches == []


@pytest.fixture
async def room(discord, clock, database, workers):
    async with open_tables(database, workers, games=ALL_GAMES, clock=clock, seed="test") as tables:
        room = Room(discord, tables, clock)
        await room.log_in()
        yield room
        discord.faults.clear()
        await room.log_out()


@pytest.fixture
async def auction(room):
    await room.auction()
    return room
