"""The queries."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, delete, func, or_, select, union, update
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm.exc import StaleDataError

from engine.store.classes import ClassStore
from engine.store.database import Database
from engine.store.history import HistoryStore
from engine.store.models import (
    DraftRow,
    FactRow,
    MemberRow,
    PostKind,
    PostRow,
    PromptRow,
    Row,
    SeatRow,
    Stage,
    StepRow,
    TableRow,
)
from engine.store.people import PeopleStore
from engine.store.servers import ServerStore

_STATUSES = (PostKind.STATUS, PostKind.ROLL_CALL)


class Conflict(Exception):
    """Another process got there first. Nothing was written."""


class Claimed(Exception):
    """Another process is sending the next post, or died doing so and its claim has yet to lapse."""


@dataclass(frozen=True)
class Saved:
    table: TableRow
    step: StepRow
    """The latest."""


class Store:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.classes = ClassStore(database)
        self.history = HistoryStore(database)
        self.people = PeopleStore(database)
        self.servers = ServerStore(database)

    async def table(self, table_id: str) -> Saved | None:
        return next(iter(await self._tables(TableRow.id == table_id)), None)

    async def table_in(self, channel_id: int) -> Saved | None:
        """The channel's live table, or else its last."""
        return next(iter(await self._tables(TableRow.channel_id == channel_id, most=1)), None)

    async def live_tables_on(self, server_id: int) -> list[Saved]:
        return await self._tables(TableRow.server_id == server_id, TableRow.stage != Stage.OVER)

    async def live_tables_of(self, user_id: int) -> list[Saved]:
        seated = select(SeatRow.table_id).where(SeatRow.user_id == user_id, ~SeatRow.vacated)
        helping = select(MemberRow.table_id).where(MemberRow.user_id == user_id, MemberRow.co_gm)
        theirs = or_(TableRow.gm_id == user_id, TableRow.id.in_(seated), TableRow.id.in_(helping))
        return await self._tables(theirs, TableRow.stage != Stage.OVER)

    async def tables_that_know(self, user_id: int) -> list[Saved]:
        known = select(MemberRow.table_id).where(MemberRow.user_id == user_id)
        return await self._tables(TableRow.id.in_(known))

    async def all_tables(self) -> list[Saved]:
        return await self._tables()

    async def tables_of_class(self, class_id: str) -> list[Saved]:
        """In the order they were opened, which is that of their threads' ids."""
        found = await self._tables(TableRow.class_id == class_id)
        return sorted(found, key=lambda saved: saved.table.channel_id)

    async def _tables(self, *where: ColumnElement[bool], most: int | None = None) -> list[Saved]:
        latest = (StepRow.table_id == TableRow.id) & (StepRow.number == TableRow.revision)
        query = select(TableRow, StepRow).join(StepRow, latest).where(*where).limit(most)
        query = query.order_by(TableRow.stage == Stage.OVER, TableRow.opened_at.desc())
        async with self._database.read() as session:
            return [Saved(table, step) for table, step in await session.execute(query)]

    async def commit(self, table: TableRow, added: Sequence[Row]) -> None:
        """Write a changed table with its step, rolls and posts: all of it, or none."""
        try:
            async with self._database.write() as session:
                session.add(table)
                await session.flush()
                kinds = {row.kind for row in added if isinstance(row, PostRow)}
                if kinds.intersection(_STATUSES):
                    # Only the newest status is worth sending, unless it is the lobby's first.
                    await session.execute(
                        delete(PostRow).where(
                            PostRow.table_id == table.id,
                            PostRow.pending,
                            PostRow.kind.in_(_STATUSES[PostKind.STATUS not in kinds :]),
                            PostRow.step > 1,
                            PostRow.claimed_until == 0,
                        )
                    )
                session.add_all(added)
        except (StaleDataError, IntegrityError) as error:
            raise Conflict from error

    async def tables_with_work(self, now: int, *, resting_too: bool) -> Sequence[str]:
        """Those with a post to send, a computer to move or a clock that is due."""
        query = union(
            select(PostRow.table_id).where(PostRow.pending),
            select(PromptRow.table_id).where(PromptRow.for_computer),
            select(TableRow.id).where(TableRow.due_at <= now),
        ).subquery()
        wanted = select(query.c.table_id)
        if not resting_too:
            resting = select(PostRow.table_id).where(PostRow.pending, PostRow.retry_at > now)
            wanted = wanted.where(query.c.table_id.not_in(resting))
        async with self._database.read() as session:
            return (await session.scalars(wanted)).all()

    async def computer_is_due(self, table_id: str) -> bool:
        due = select(PromptRow.id).filter_by(table_id=table_id, for_computer=True).limit(1)
        async with self._database.read() as session:
            return await session.scalar(due) is not None

    async def clock_is_due(self, table_id: str, now: int) -> bool:
        due = select(TableRow.id).where(TableRow.id == table_id, TableRow.due_at <= now)
        async with self._database.read() as session:
            return await session.scalar(due) is not None

    async def next_due(self, after: int) -> int | None:
        async with self._database.read() as session:
            soonest = select(func.min(TableRow.due_at)).where(TableRow.due_at > after)
            return await session.scalar(soonest)

    async def tables_playing(self, games: Sequence[str]) -> list[Saved]:
        return await self._tables(TableRow.stage == Stage.PLAYING, TableRow.game.in_(games))

    async def claim_post(self, table_id: str, now: int, until: int) -> PostRow | None:
        """The table's next post, if it has one. Posts go out in order."""
        pending = select(PostRow).where(PostRow.table_id == table_id, PostRow.pending)
        async with self._database.write() as session:
            post = await session.scalar(pending.order_by(PostRow.id).limit(1))
            if post is None:
                return None
            if post.claimed_until > now:
                raise Claimed
            post.claimed_until = until
            post.attempts += 1
            return post

    async def update_post(self, post_id: int, **values: Any) -> None:
        async with self._database.write() as session:
            await session.execute(update(PostRow).where(PostRow.id == post_id).values(values))

    async def status_shown(self, post: PostRow, message_id: int | None) -> None:
        async with self._database.write() as session:
            await session.execute(delete(PostRow).where(PostRow.id == post.id))
            table = update(TableRow).where(TableRow.id == post.table_id)
            await session.execute(table.values(status_message_id=message_id))

    async def picture_shown(self, table_id: str, message_id: int) -> None:
        async with self._database.write() as session:
            table = update(TableRow).where(TableRow.id == table_id)
            await session.execute(table.values(picture_message_id=message_id))

    async def seats_not_reached(self, table_id: str, step: int) -> list[int]:
        query = select(PostRow.seat).filter_by(table_id=table_id, step=step, undeliverable=True)
        async with self._database.read() as session:
            return [seat for seat in await session.scalars(query) if seat is not None]

    async def public_post(self, table_id: str, step: int) -> PostRow | None:
        query = select(PostRow).filter_by(
            table_id=table_id, step=step, kind=PostKind.STEP, seat=None
        )
        async with self._database.read() as session:
            return await session.scalar(query)

    async def draft(self, table_id: str, user_id: int, form: str) -> dict[str, str]:
        async with self._database.read() as session:
            draft = await session.get(DraftRow, {"table_id": table_id, "user_id": user_id})
        return draft.fields if draft and draft.form == form else {}

    async def take_draft(self, table_id: str, user_id: int, form: str) -> dict[str, str]:
        """The draft, for the first caller only."""
        taken = delete(DraftRow).filter_by(table_id=table_id, user_id=user_id, form=form)
        async with self._database.write() as session:
            return await session.scalar(taken.returning(DraftRow.fields)) or {}

    async def keep_draft(
        self, table_id: str, user_id: int, form: str, fields: dict[str, str]
    ) -> None:
        """Keep one draft for each person at a table; empty fields forget it."""
        async with self._database.write() as session:
            await session.execute(delete(DraftRow).filter_by(table_id=table_id, user_id=user_id))
            if fields:
                session.add(DraftRow(table_id=table_id, user_id=user_id, form=form, fields=fields))

    async def fact(self, key: str) -> str | None:
        async with self._database.read() as session:
            return await session.scalar(select(FactRow.value).filter_by(key=key))

    async def remember(self, key: str, value: str) -> None:
        async with self._database.write() as session:
            await session.merge(FactRow(key=key, value=value))
