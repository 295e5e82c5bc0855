"""PostgreSQL, which several bots can share."""

from importlib.util import find_spec

from sqlalchemy import URL
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from engine.core.refusal import Refusal
from engine.store.engines import OPTIONS, PATIENCE, Engines, beginning_with

_WRITERS = 4
_WRITE_LOCK = int.from_bytes(b"Turnkeep")


def engines(url: URL) -> Engines:
    if find_spec("asyncpg") is None:
        raise Refusal("PostgreSQL needs a driver.", "Install it: pip install '.[postgres]'")
    reader, writer = _engine(url, connections=4), _engine(url, _WRITERS)
    return Engines(
        look=reader.execution_options(isolation_level="AUTOCOMMIT"),
        read=reader.execution_options(isolation_level="REPEATABLE READ"),
        change=writer.execution_options(isolation_level="AUTOCOMMIT"),
        commit=writer,
        write=beginning_with(writer, f"SELECT pg_advisory_xact_lock({_WRITE_LOCK})"),
        writers=_WRITERS,
    )


def _engine(url: URL, connections: int) -> AsyncEngine:
    # As a whole, so that asyncpg reads `sslmode` and the like as every other client does.
    dsn = url.set(drivername="postgresql").render_as_string(hide_password=False)
    return create_async_engine(
        "postgresql+asyncpg://",
        connect_args={
            "dsn": dsn,
            "timeout": PATIENCE,
            "command_timeout": 30 * PATIENCE,
            "server_settings": {"application_name": "turnkeeper", "lock_timeout": f"{PATIENCE}s"},
        },
        pool_size=connections,
        pool_pre_ping=True,  # so that a server's restart costs nobody a move
        **OPTIONS,
    )
