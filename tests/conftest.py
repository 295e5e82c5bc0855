import logging

import pytest
from hypothesis import settings

from engine.render.workers import Workers
from engine.tables.tables import open_tables
from tests.databases import running_postgres
from tests.shells import ALL_GAMES

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def workers():
    with Workers() as workers:
        workers.quick.patience = workers.slow.patience = 600  # however slow this machine is
        yield workers


@pytest.fixture(scope="session")
def postgres_server():
    with running_postgres() as server:
        yield server


@pytest.fixture
async def postgres(postgres_server):
    """The URL of an empty database on a real server."""
    async with postgres_server.database() as url:
        yield url


@pytest.fixture
def database(tmp_path):
    return str(tmp_path / "test.db")


@pytest.fixture
async def tables(database, workers):
    async with open_tables(database, workers, games=ALL_GAMES, seed="test") as tables:
        yield tables


class Errors(logging.Handler):
    def __init__(self):
        super().__init__(logging.ERROR)
        self.logged = []

    def emit(self, record):
        self.logged.append(self.format(record))

    def take(self):
        taken, self.logged = "\n".join(self.logged), []
        return taken


@pytest.fixture(autouse=True)
def errors():
    """Bugs are logged and not raised, so a test fails if it leaves an error in the log."""
    handler = Errors()
    logging.getLogger().addHandler(handler)
    yield handler
    logging.getLogger().removeHandler(handler)
    assert not handler.take()
