import asyncio
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import text

from engine.core.refusal import Refusal
from engine.store.database import Database, open_database
from engine.store.models import FactRow, Row


def differences(connection):
    context = MigrationContext.configure(connection, opts={"compare_type": True})
    return compare_metadata(context, Row.metadata)


async def test_the_migrations_make_what_the_models_describe(database):
    async with open_database(database) as opened, opened.read() as session:
        assert await (await session.connection()).run_sync(differences) == []


async def test_writes_are_durable_and_logged_ahead(database):
    async with open_database(f"sqlite:///{database}") as opened, opened.write() as session:
        assert await session.scalar(text("PRAGMA journal_mode")) == "wal"
        assert await session.scalar(text("PRAGMA synchronous")) == 2


async def test_no_update_is_lost_between_tasks_or_connections(database):
    async def count_up(opened):
        async with opened.write() as session:
            fact = await session.get(FactRow, "count")
            fact.value = str(int(fact.value) + 1)

    async with open_database(database) as one, open_database(database) as another:
        async with one.write() as session:
            session.add(FactRow(key="count", value="0"))
        await asyncio.gather(*(count_up(opened) for opened in (one, another) * 50))
        async with one.read() as session:
            assert (await session.get(FactRow, "count")).value == "100"


def spoil(database, how):
    if how == "not a database":
        Path(database).write_text("a shopping list " * 100)
        return
    with closing(sqlite3.connect(database)) as connection, connection:
        connection.execute("CREATE TABLE alembic_version AS SELECT '9999' AS version_num")


@pytest.mark.parametrize("how", ["not a database", "newer Turnkeeper"])
async def test_a_database_that_cannot_be_used_is_refused(database, how):
    spoil(database, how)
    with pytest.raises(Refusal, match=how):
        async with open_database(database):
            pass


@pytest.mark.parametrize("url", ["mysql://host/db", "sqlite://", "://"])
def test_only_a_sqlite_file_will_do(url):
    with pytest.raises(Refusal, match="DATABASE_URL"):
        Database(url)
