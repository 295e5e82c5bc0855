"""How many posts are in the outbox."""

from typing import NamedTuple

from sqlalchemy import func, select

from engine.store.database import Database
from engine.store.models import PostRow, TableRow
from engine.store.shards import Shards


class Backlog(NamedTuple):
    waiting: int
    oldest: int | None
    """The id of the first that is waiting."""
    postponed: int
    """Those at tables where Discord did not take one."""


async def backlog(database: Database, shards: Shards, now: int) -> Backlog:
    resting = select(PostRow.table_id).where(PostRow.pending, PostRow.retry_at > now)
    postponed = PostRow.table_id.in_(resting.correlate(None))
    query = select(
        func.count().filter(~postponed),
        func.min(PostRow.id).filter(~postponed),
        func.count().filter(postponed),
    ).join_from(PostRow, TableRow)
    [row] = await database.look(query.where(PostRow.pending, shards.tables))
    return Backlog(*row)
