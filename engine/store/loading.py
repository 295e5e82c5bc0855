"""Reading tables whole, in one statement.

Loading each kind of row by itself takes six queries and a transaction around them, and a table is
read several times for every move. Here the database gathers each kind into a JSON array.
"""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from operator import attrgetter
from typing import Any, NamedTuple, TypeVar

from sqlalchemy import JSON, Boolean, ColumnElement, Enum, Select, Text, cast, func, select
from sqlalchemy.orm import class_mapper
from sqlalchemy.orm.attributes import instance_state, set_committed_value

from engine.store.models import (
    MemberRow,
    ProfileRow,
    PromptRow,
    Row,
    SeatRow,
    SeedRow,
    ServerRow,
    SheetRow,
    Stage,
    StepRow,
    TableRow,
    WindowRow,
)

R = TypeVar("R", bound=Row)


@dataclass(frozen=True)
class Saved:
    table: TableRow
    step: StepRow
    """The latest."""


_PARTS: dict[type[Row], Sequence[ColumnElement[bool]]] = {
    SeatRow: [SeatRow.table_id == TableRow.id],
    SeedRow: [SeedRow.table_id == TableRow.id],
    PromptRow: [PromptRow.table_id == TableRow.id],
    SheetRow: [SheetRow.table_id == TableRow.id, SheetRow.open.expression],
    WindowRow: [WindowRow.table_id == TableRow.id],
    ServerRow: [ServerRow.id == TableRow.server_id],
    MemberRow: [MemberRow.table_id == TableRow.id],
    ProfileRow: [MemberRow.table_id == TableRow.id, ProfileRow.user_id == MemberRow.user_id],
}


@cache
def whole_tables(which: ColumnElement[bool], most: int | None, *, sqlite: bool) -> Select[Any]:
    """The query whose rows `saved` takes: live tables first, and then the newest."""
    latest = (StepRow.table_id == TableRow.id) & (StepRow.number == TableRow.revision)
    parts = (_gathered(kind, belongs, sqlite=sqlite) for kind, belongs in _PARTS.items())
    query = select(*TableRow.__table__.c, *StepRow.__table__.c, *parts)
    query = query.join_from(TableRow.__table__, StepRow.__table__, latest).where(which)
    return query.order_by(TableRow.stage == Stage.OVER, TableRow.opened_at.desc()).limit(most)


def _gathered(kind: type[Row], belongs: Sequence[ColumnElement[bool]], *, sqlite: bool) -> Any:
    columns = kind.__table__.c
    if sqlite:  # which keeps JSON as text
        values = (func.json(each) if isinstance(each.type, JSON) else each for each in columns)
        rows: Any = func.json_group_array(func.json_array(*values))
    else:
        rows = cast(func.json_agg(func.json_build_array(*columns)), Text)
    return select(rows).where(*belongs).correlate(TableRow.__table__).scalar_subquery()


def saved(values: Sequence[Any]) -> Saved:
    step_at, parts_at = len(TableRow.__table__.c), len(values) - len(_PARTS)
    parts: dict[type[Row], list[Any]] = {
        kind: json.loads(gathered or "[]")
        for kind, gathered in zip(_PARTS, values[parts_at:], strict=True)
    }

    def every(kind: type[R], order: str) -> list[R]:
        return sorted((loaded(kind, each) for each in parts[kind]), key=attrgetter(order))

    def only(kind: type[R]) -> R | None:
        return loaded(kind, parts[kind][0]) if parts[kind] else None

    members = every(MemberRow, "number")
    profiles = {profile.user_id: profile for profile in every(ProfileRow, "user_id")}
    for member in members:
        set_committed_value(member, "profile", profiles.get(member.user_id))
    table = loaded(
        TableRow,
        values[:step_at],
        seats=every(SeatRow, "number"),
        seeds=every(SeedRow, "number"),
        prompts=every(PromptRow, "seat"),
        sheets=every(SheetRow, "seat"),
        members=members,
        window=only(WindowRow),
        server=only(ServerRow),
    )
    return Saved(table, loaded(StepRow, values[step_at:parts_at]))


def loaded(kind: type[R], values: Sequence[Any], **related: Any) -> R:
    """A row from its columns, as a session would have left it: changes to it can be saved."""
    new, names, conversions, key = _recipe(kind)
    row: R = new()
    fields = vars(row)
    fields.update(zip(names, values, strict=True))
    for name, convert in conversions:
        fields[name] = convert(fields[name])
    for name, value in related.items():
        set_committed_value(row, name, value)
    # With nothing missing, this is all that the far slower `make_transient_to_detached` does.
    instance_state(row).key = kind, tuple(map(fields.get, key)), None
    return row


def unsaved(kind: type[R], /, **values: Any) -> R:
    """A row to insert as it is. Its constructor would note each column as a change."""
    row: R = _recipe(kind).new()
    vars(row).update(values)
    return row


class _Recipe(NamedTuple):
    new: Callable[[], Any]
    names: list[str]
    conversions: list[tuple[str, Any]]
    key: list[str]


@cache
def _recipe(kind: type[Row]) -> _Recipe:
    """JSON has no enumerations, and SQLite's has no truth values."""
    columns = kind.__table__.c
    conversions = [
        (c.key, c.type.python_type) for c in columns if isinstance(c.type, Boolean | Enum)
    ]
    mapper = class_mapper(kind)
    key = [column.name for column in mapper.primary_key]
    return _Recipe(mapper.class_manager.new_instance, columns.keys(), conversions, key)
