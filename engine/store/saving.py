"""Writing a changed table, with the rows that go with it."""

from collections.abc import Sequence

from sqlalchemy import bindparam, delete, update
from sqlalchemy.orm import Session

from engine.store import packing
from engine.store.models import STATUSES, PostKind, PostRow, Row, StepRow, TableRow, table_of

_posts = table_of(PostRow)
_SLIM = update(table_of(StepRow)).filter_by(table_id=bindparam("table"), number=bindparam("step"))
_UNSENT = (
    delete(_posts)
    .filter_by(table_id=bindparam("table"), pending=True, claimed_until=0)
    .where(_posts.c.step > 1)  # the lobby's first status is the message that the rest edit
)
_OUTDATED_BY = {
    PostKind.STATUS: _UNSENT.where(
        (_posts.c.kind == PostKind.STATUS) | (_posts.c.kind == PostKind.ROLL_CALL)
    ),
    PostKind.ROLL_CALL: _UNSENT.filter_by(kind=PostKind.ROLL_CALL),
}


def save(session: Session, table: TableRow, added: Sequence[Row], read_at: StepRow | None) -> None:
    session.add(table)
    session.flush()
    connection = session.connection()
    # Only the newest status is worth sending.
    kinds = {row.kind for row in added if isinstance(row, PostRow)}
    if newest := next((kind for kind in STATUSES if kind in kinds), None):
        connection.execute(_OUTDATED_BY[newest], {"table": table.id})
    steps = [row for row in added if isinstance(row, StepRow)]
    if read_at and [each.number for each in steps] == [read_at.number + 1]:
        slim = packing.slimmed(read_at.number, read_at.snapshot, steps[0].snapshot)
        if packing.is_patch(slim):
            connection.execute(_SLIM, {"table": table.id, "step": read_at.number, "snapshot": slim})
    session.add_all(added)
