"""Statements that are run without a session, as all of a move's are."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol

from sqlalchemy import Delete, Insert, Select, TextClause, Update

Statement = Select[*tuple[Any, ...]] | Insert | Update | Delete | TextClause
Values = dict[str, Any]


class Batch(NamedTuple):
    """One statement, for each of several rows with the same columns."""

    statement: Statement
    rows: list[Values]
    is_guard: bool = False
    """Whether it is a conflict if no row matches."""


class Conflict(Exception):
    """Another process got there first. Nothing was written."""


class Runner(Protocol):
    """`Database` says what each of these is for, and lets only so many write at once."""

    async def look(self, query: Statement, values: Values) -> Sequence[Any]: ...

    async def note(self, statement: Statement, values: Values) -> Sequence[Any]: ...

    async def commit(self, batches: Sequence[Batch]) -> None: ...

    def close(self) -> None:
        """Until it is next used."""
