"""What we need of a database, whichever kind it is."""

import json
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, event
from sqlalchemy.ext.asyncio import AsyncEngine

PATIENCE = 10
"""The seconds for which a locked or silent database is waited for."""

is_brief: ContextVar[bool] = ContextVar("is_brief", default=False)
"""Whether the statements under way touch only a few rows each."""

OPTIONS: dict[str, Any] = {
    "max_overflow": 0,
    "hide_parameters": True,  # they may be secret orders
    "json_serializer": json.JSONEncoder(separators=(",", ":")).encode,
}


@dataclass(frozen=True)
class Engines:
    look: AsyncEngine
    """For one statement that reads, which needs no transaction."""
    read: AsyncEngine
    """For several, which see the same moment."""
    change: AsyncEngine
    """For one statement that writes."""
    commit: AsyncEngine
    """For several, where a row's version guards against other writers."""
    write: AsyncEngine
    """For several, with no other such transaction under way in any process."""
    writers: int
    """How many connections may write at once."""


def beginning_with(engine: AsyncEngine, sql: str, **options: Any) -> AsyncEngine:
    """The same connections, with a statement at the start of each transaction."""
    derived = engine.execution_options(**options)

    @event.listens_for(derived.sync_engine, "begin")
    def begin(connection: Connection) -> None:
        connection.exec_driver_sql(sql)

    return derived
