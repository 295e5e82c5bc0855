"""Connections to the database, and bringing its schema up to date."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.resources import files
from pathlib import Path
from typing import Any

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import URL, Connection, event, make_url
from sqlalchemy.exc import ArgumentError, DatabaseError
from sqlalchemy.ext.asyncio import AsyncEngine, AsyncSession, create_async_engine

from engine.core.refusal import Refusal


def database_url(typed: str) -> URL:
    """`sqlite:///games.db`, with or without the driver's name, or only the path."""
    try:
        url = make_url(typed) if "://" in typed else URL.create("sqlite", database=typed)
    except (ArgumentError, ValueError):
        url = None
    if url is None or url.get_backend_name() != "sqlite" or url.database in (None, "", ":memory:"):
        raise Refusal("DATABASE_URL must name a SQLite file, like sqlite:///turnkeeper.db.")
    return url.set(
        drivername="sqlite+aiosqlite", database=str(Path(str(url.database)).expanduser())
    )


class Database:
    """One connection writes, and takes the write lock as it begins. Others read beside it.

    With SQLite's default, a transaction that reads and then writes fails or loses updates when
    another does the same.
    """

    def __init__(self, url: str) -> None:
        self.url = database_url(url)
        self._writer = _engine(self.url, "BEGIN IMMEDIATE", connections=1)
        self._readers = _engine(self.url, "BEGIN", connections=4)
        self._turn_to_write = asyncio.Lock()

    @asynccontextmanager
    async def read(self) -> AsyncIterator[AsyncSession]:
        """A consistent look at the database. The rows stay usable afterwards."""
        async with AsyncSession(self._readers, expire_on_commit=False) as session:
            yield session

    @asynccontextmanager
    async def write(self) -> AsyncIterator[AsyncSession]:
        async with (
            self._turn_to_write,
            AsyncSession(self._writer, expire_on_commit=False) as session,
            session.begin(),
        ):
            yield session

    async def migrate(self) -> None:
        try:
            Path(str(self.url.database)).parent.mkdir(parents=True, exist_ok=True)
            async with self._writer.begin() as connection:
                await connection.run_sync(_upgrade)
        except (DatabaseError, OSError) as error:
            cause = error.orig if isinstance(error, DatabaseError) else error.strerror
            raise Refusal(f"The database {self.url.database} cannot be opened: {cause}.") from None

    async def close(self) -> None:
        await self._readers.dispose()
        await self._writer.dispose()


@asynccontextmanager
async def open_database(url: str) -> AsyncIterator[Database]:
    """A database that exists and is up to date."""
    database = Database(url)
    try:
        await database.migrate()
        yield database
    finally:
        await database.close()


def _engine(url: URL, begin: str, connections: int) -> AsyncEngine:
    engine = create_async_engine(url, pool_size=connections, max_overflow=0, hide_parameters=True)

    @event.listens_for(engine.sync_engine, "connect")
    def configure(connection: Any, _: object) -> None:
        connection.isolation_level = None  # we issue BEGIN, not the driver
        for pragma in (
            "busy_timeout=10000",
            "journal_mode=WAL",
            "synchronous=FULL",
            "foreign_keys=ON",
        ):
            connection.execute(f"PRAGMA {pragma}")

    @event.listens_for(engine.sync_engine, "begin")
    def start(connection: Connection) -> None:
        connection.exec_driver_sql(begin)

    return engine


def _upgrade(connection: Connection) -> None:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(files("migrations")).replace("%", "%%"))
    known = {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()}
    if MigrationContext.configure(connection).get_current_revision() not in {None, *known}:
        raise Refusal("The database was made by a newer Turnkeeper.", "Upgrade this one.")
    command.upgrade(config, "head")
