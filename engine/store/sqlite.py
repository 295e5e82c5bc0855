"""SQLite: one connection writes, and takes the write lock as it begins. Others read beside it.

With SQLite's default, a transaction that reads and then writes fails or loses updates when another
does the same. `_Connection` leans on aiosqlite's internals, so that is bounded closely.
"""

import sqlite3
from collections.abc import Callable
from functools import partial
from typing import Any, Self

import aiosqlite
from sqlalchemy import URL
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from engine.store.engines import OPTIONS, PATIENCE, Engines, beginning_with, is_brief

_LOCK = "BEGIN IMMEDIATE"


def engines(url: URL) -> Engines:
    reader, writer = _engine(url, connections=4), _engine(url, connections=1)
    immediate = beginning_with(writer, _LOCK)
    return Engines(
        look=reader,
        read=beginning_with(reader, "BEGIN"),
        change=writer,
        commit=immediate,
        write=immediate,
        writers=1,
    )


def _engine(url: URL, connections: int) -> AsyncEngine:
    async def connect() -> aiosqlite.Connection:
        connection = _Connection(partial(_connect, str(url.database)), iter_chunk_size=64)
        connection._thread.daemon = True  # or one that was left open would hold up the exit
        return await connection

    return create_async_engine(url, async_creator=connect, pool_size=connections, **OPTIONS)


def _connect(path: str) -> sqlite3.Connection:
    # With no isolation level we issue BEGIN, not the driver.
    connection = sqlite3.connect(path, PATIENCE, isolation_level=None, check_same_thread=False)
    try:
        for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON"):
            connection.execute(f"PRAGMA {pragma}")
    except sqlite3.Error:
        connection.close()
        raise
    return connection


class _Connection(aiosqlite.Connection):
    """Goes to its thread only for what is slow: a lock that is held, a flush to disk or many rows.

    Left alone, SQLAlchemy goes four times a statement: to open a cursor, execute, fetch and close.
    Each trip costs more than our queries do, and on a busy event loop it keeps the write lock for
    a whole turn of that loop.
    """

    def cursor(self) -> Any:
        return _Cursor(self)

    async def commit(self) -> None:
        if self.in_transaction:
            await super().commit()

    async def rollback(self) -> None:
        if self.in_transaction:
            await super().rollback()

    async def run(self, sql: str, job: Callable[[sqlite3.Connection], None]) -> None:
        # With a write-ahead log a reader never waits, and nor does a writer that has begun.
        if is_brief.get() and (self.in_transaction or sql.startswith("SELECT")):
            job(self._conn)
        elif not (is_brief.get() and sql == _LOCK and self._needs_no_wait(job)):
            await self._execute(job, self._conn)  # type: ignore[no-untyped-call]

    def _needs_no_wait(self, job: Callable[[sqlite3.Connection], None]) -> bool:
        """Try it here and now. The lock is free unless another process has it."""
        [[patience]] = self._conn.execute("PRAGMA busy_timeout")
        self._conn.execute("PRAGMA busy_timeout=0")
        try:
            job(self._conn)
        except sqlite3.OperationalError:
            return False
        finally:
            self._conn.execute(f"PRAGMA busy_timeout={patience}")
        return True


class _Cursor:
    def __init__(self, connection: _Connection) -> None:
        self._connection = connection
        self._rows: list[Any] = []
        self.description: Any = None
        self.lastrowid: int | None = None
        self.rowcount = -1

    async def __aenter__(self) -> Self:
        return self

    async def execute(self, sql: str, parameters: Any = ()) -> None:
        await self._connection.run(sql, lambda raw: self._keep(raw.execute(sql, parameters)))

    async def executemany(self, sql: str, parameters: Any) -> None:
        await self._connection.run(sql, lambda raw: self._keep(raw.executemany(sql, parameters)))

    def _keep(self, cursor: sqlite3.Cursor) -> None:
        self._rows, self.description = cursor.fetchall(), cursor.description
        self.rowcount, self.lastrowid = cursor.rowcount, cursor.lastrowid

    async def fetchall(self) -> list[Any]:
        return self._rows

    async def close(self) -> None:
        """The real cursor ran to its end, so it holds nothing."""
