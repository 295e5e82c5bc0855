"""The queries about what a table has been through."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from sqlalchemy import func, select

from engine.store.database import Database
from engine.store.models import Json, RollRow, SheetRow, StepRow


class Heading(NamedTuple):
    """A step without its snapshot and events, so that a long game's are quick to list."""

    number: int
    shown: int
    at: int
    verb: str
    seat: int
    author_id: int | None
    public: bool
    secret_to: list[int]
    restores: int | None
    undoes: int | None


class HistoryStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def step(self, table_id: str, number: int) -> StepRow | None:
        async with self._database.read() as session:
            return await session.get(StepRow, {"table_id": table_id, "number": number})

    async def steps_since(self, table_id: str, number: int, verb: str) -> Sequence[StepRow]:
        query = select(StepRow).filter_by(table_id=table_id, verb=verb)
        return await self._all(query.where(StepRow.number > number).order_by(StepRow.number))

    async def steps(self, table_id: str, after: int, most: int) -> Sequence[StepRow]:
        query = select(StepRow).filter_by(table_id=table_id).where(StepRow.number > after)
        return await self._all(query.order_by(StepRow.number).limit(most))

    async def headings(self, table_id: str) -> list[Heading]:
        columns = (getattr(StepRow, name) for name in Heading._fields)
        query = select(*columns).where(StepRow.table_id == table_id).order_by(StepRow.number)
        async with self._database.read() as session:
            return [Heading(*row) for row in await session.execute(query)]

    async def events(
        self, table_id: str, numbers: Collection[int] | None = None
    ) -> dict[int, list[Json]]:
        query = select(StepRow.number, StepRow.events).where(StepRow.table_id == table_id)
        if numbers is not None:
            query = query.where(StepRow.number.in_(numbers))
        async with self._database.read() as session:
            found = await session.execute(query.order_by(StepRow.number))
            return {row.number: row.events for row in found}

    async def rolls(self, table_id: str, step: int | None = None) -> Sequence[RollRow]:
        query = select(RollRow).filter_by(table_id=table_id)
        query = query if step is None else query.filter_by(step=step)
        return await self._all(query.order_by(RollRow.step, RollRow.position))

    async def counters(self, table_id: str, seed: int, streams: Collection[str]) -> dict[str, int]:
        """How many draws each of these streams has had, where it has had any."""
        query = select(RollRow.stream, func.max(RollRow.counter) + 1).group_by(RollRow.stream)
        query = query.filter_by(table_id=table_id, seed=seed).where(RollRow.stream.in_(streams))
        async with self._database.read() as session:
            return {row[0]: row[1] for row in await session.execute(query)}

    async def sheets(self, table_id: str, window: str | None = None) -> Sequence[SheetRow]:
        query = select(SheetRow).filter_by(table_id=table_id)
        query = query if window is None else query.filter_by(window=window)
        return await self._all(query.order_by(SheetRow.filed_at, SheetRow.seat))

    async def _all(self, query: Any) -> Sequence[Any]:
        async with self._database.read() as session:
            return (await session.scalars(query)).all()
