"""Writing a changed table, with the rows that go with it.

A session's flush would cost twice what the statements do, and most of that with the write lock
held. So they are worked out beforehand, from what the rows themselves have noted of their changes.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache

from sqlalchemy import ColumnElement, Table, bindparam, delete, insert, update
from sqlalchemy.orm.attributes import get_history, instance_state

from engine.store import packing
from engine.store.models import (
    STATUSES,
    PostKind,
    PostRow,
    PromptRow,
    Row,
    StepRow,
    TableRow,
    WindowRow,
    table_of,
)
from engine.store.statements import Batch, Statement, Values

_tables, _posts = table_of(TableRow), table_of(PostRow)
_UPDATE_IF_UNCHANGED = update(_tables).filter_by(id=bindparam("at_id"), stamp=bindparam("at_stamp"))
_UNSENT = (
    delete(_posts)
    .filter_by(table_id=bindparam("table"), pending=True, claimed_until=0)
    .where(_posts.c.step != 1)  # the lobby's first status is the message that the rest edit
)
_OUTDATED_BY = {
    PostKind.STATUS: _UNSENT.where(
        (_posts.c.kind == PostKind.STATUS) | (_posts.c.kind == PostKind.ROLL_CALL)
    ),
    PostKind.ROLL_CALL: _UNSENT.filter_by(kind=PostKind.ROLL_CALL),
}


def batches(table: TableRow, added: Sequence[Row], read_at: StepRow | None) -> list[Batch]:
    """In order. Rows that take the same statement and columns go together."""
    grouped: dict[tuple[Statement, tuple[str, ...]], list[Values]] = defaultdict(list)
    for statement, values in _changes(table, added, read_at):
        grouped[statement, tuple(values)].append(values)
    return [Batch(each, rows, each is _UPDATE_IF_UNCHANGED) for (each, _), rows in grouped.items()]


def _changes(
    table: TableRow, added: Sequence[Row], read_at: StepRow | None
) -> Iterator[tuple[Statement, Values]]:
    noted = instance_state(table).committed_state
    if instance_state(table).has_identity:
        read = {"at_id": table.id, "at_stamp": noted.get("stamp", table.stamp)}
        yield _UPDATE_IF_UNCHANGED, read | {"stamp": table.stamp} | _changed(table)
    else:
        yield _written(table)
    for name, kind in (("prompts", PromptRow), ("window", WindowRow)):
        for gone in filter(None, get_history(table, name).deleted if name in noted else ()):
            yield _delete(kind), _key(gone)

    kinds = {row.kind for row in added if isinstance(row, PostRow)}
    if newest := next((kind for kind in STATUSES if kind in kinds), None):
        yield _OUTDATED_BY[newest], {"table": table.id}  # only the newest is worth sending
    steps = [row for row in added if isinstance(row, StepRow)]
    if read_at and [each.number for each in steps] == [read_at.number + 1]:
        slim = packing.slimmed(read_at.number, read_at.snapshot, steps[0].snapshot)
        if packing.is_patch(slim):
            yield _update(StepRow), _key(read_at) | {"snapshot": slim}

    parts = (*table.seats, *table.members, *table.seeds, *table.prompts, *table.sheets)
    for row in dict.fromkeys(filter(None, (*parts, table.window, *added))):
        if not instance_state(row).has_identity:
            yield _written(row)
        elif changed := _changed(row):
            yield _update(type(row)), _key(row) | changed


def _written(row: Row) -> tuple[Statement, Values]:
    fields = vars(row)
    values = {n: fields[n] if n in fields else getattr(row, n) for n in _given(type(row))}
    return _insert(type(row)), values


def _changed(row: Row) -> Values:
    fields, columns = vars(row), _given(type(row))
    return {
        name: fields[name]
        for name, before in sorted(instance_state(row).committed_state.items())
        if name in columns and fields[name] != before
    }


def _key(row: Row) -> Values:
    fields = vars(row)
    return {f"at_{name}": fields[name] for name in _keys(type(row))}


@cache
def _keys(kind: type[Row]) -> list[str]:
    return table_of(kind).primary_key.columns.keys()


@cache
def _given(kind: type[Row]) -> dict[str, None]:
    """The columns that we fill in. A post's id is the database's to choose."""
    return dict.fromkeys(c.key for c in table_of(kind).c if c is not _posts.c.id)


@cache
def _insert(kind: type[Row]) -> Statement:
    return insert(table_of(kind)).inline()


@cache
def _update(kind: type[Row]) -> Statement:
    return update(table_of(kind)).where(*_at(table_of(kind)))


@cache
def _delete(kind: type[Row]) -> Statement:
    return delete(table_of(kind)).where(*_at(table_of(kind)))


def _at(table: Table) -> Iterator[ColumnElement[bool]]:
    return (column == bindparam(f"at_{column.key}") for column in table.primary_key)
