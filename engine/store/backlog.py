"""How many posts are in the outbox."""

from typing import NamedTuple

from sqlalchemy import ColumnElement, Select, func, select

from engine.store.database import Database
from engine.store.models import PostRow, TableRow
from engine.store.shards import Shards


class Backlog(NamedTuple):
    waiting: int
    oldest: int | None
    """The id of the first that is waiting."""
    postponed: int
    """Those at tables where Discord did not take one."""


def resting(now: int | ColumnElement[int]) -> Select[str]:
    """The tables where a post failed lately, and is not to be tried again yet."""
    return select(PostRow.table_id).where(PostRow.pending, PostRow.retry_at > now).correlate(None)


async def backlog(database: Database, shards: Shards, now: int) -> Backlog:
    postponed = PostRow.table_id.in_(resting(now))
    query = select(
        func.count().filter(~postponed),
        func.min(PostRow.id).filter(~postponed),
        func.count().filter(postponed),
    ).join_from(PostRow, TableRow)
    [row] = await database.look(query.where(PostRow.pending, shards.tables))
    return Backlog(*row)
