"""Members, clocks, sealed orders, profiles and what servers keep."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    _create_tables()
    _add_columns()
    _enrol_members()


def _create_tables() -> None:
    op.create_table(
        "profiles",
        sa.Column("user_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("habits", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("user_id", name=op.f("pk_profiles")),
    )
    op.create_table(
        "servers",
        sa.Column("id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("gm_role_id", sa.BigInteger(), nullable=True),
        sa.Column("removed_at", sa.BigInteger(), nullable=True),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_servers")),
    )
    op.create_table(
        "shelves",
        sa.Column("server_id", sa.BigInteger(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("document", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("server_id", "kind", "name", name=op.f("pk_shelves")),
    )
    op.create_table(
        "dispatches",
        sa.Column("id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("user_id", sa.BigInteger(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("written_at", sa.BigInteger(), nullable=False),
        sa.Column("table_id", sa.String(length=16), nullable=True),
        sa.Column("window", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(
            ["table_id"], ["tables.id"], name=op.f("fk_dispatches_table_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_dispatches")),
    )
    op.create_index("ix_dispatches_table_id", "dispatches", ["table_id"])
    op.create_index("ix_dispatches_user_id", "dispatches", ["user_id"])

    op.create_table(
        "members",
        sa.Column("table_id", sa.String(length=16), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("user_id", sa.BigInteger(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("co_gm", sa.Boolean(), nullable=False),
        sa.Column("seats_held", sa.JSON(), nullable=False),
        sa.Column("warnings", sa.Integer(), nullable=False),
        sa.Column("banned", sa.Boolean(), nullable=False),
        sa.Column("kicked", sa.Boolean(), nullable=False),
        sa.Column("waiting", sa.Boolean(), nullable=False),
        sa.Column("unread", sa.Boolean(), nullable=False),
        sa.Column("seen_at", sa.BigInteger(), nullable=True),
        sa.Column("seen_step", sa.Integer(), nullable=False),
        sa.Column("back_from", sa.Integer(), nullable=True),
        sa.ForeignKeyConstraint(
            ["table_id"], ["tables.id"], name=op.f("fk_members_table_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("table_id", "number", name=op.f("pk_members")),
    )
    op.create_index("ix_members_user_id", "members", ["user_id"])

    op.create_table(
        "sheets",
        sa.Column("table_id", sa.String(length=16), nullable=False),
        sa.Column("window", sa.Text(), nullable=False),
        sa.Column("seat", sa.Integer(), nullable=False),
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("orders", sa.JSON(), nullable=False),
        sa.Column("filed_at", sa.BigInteger(), nullable=True),
        sa.Column("ready", sa.Boolean(), nullable=False),
        sa.Column("open", sa.Boolean(), nullable=False),
        sa.Column("nudges", sa.Integer(), nullable=False),
        sa.Column("nudge_at", sa.BigInteger(), nullable=True),
        sa.Column("pinged", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(
            ["table_id"], ["tables.id"], name=op.f("fk_sheets_table_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("table_id", "window", "seat", name=op.f("pk_sheets")),
    )
    op.create_table(
        "windows",
        sa.Column("table_id", sa.String(length=16), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("task", sa.Text(), nullable=False),
        sa.Column(
            "length",
            sa.Enum("turn", "answer", "moment", name="length", native_enum=False, length=16),
            nullable=False,
        ),
        sa.Column("step", sa.Integer(), nullable=False),
        sa.Column("opened_at", sa.BigInteger(), nullable=False),
        sa.Column("deadline", sa.BigInteger(), nullable=False),
        sa.Column("extra", sa.Integer(), nullable=False),
        sa.Column("half_sent", sa.Boolean(), nullable=False),
        sa.Column("early_at", sa.BigInteger(), nullable=True),
        sa.ForeignKeyConstraint(
            ["table_id"], ["tables.id"], name=op.f("fk_windows_table_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("table_id", "key", name=op.f("pk_windows")),
    )


def _add_columns() -> None:
    """In place: rebuilding a table, as a batch does, would cascade to the rows that refer to it."""
    flag, count = (sa.Boolean(), sa.false()), (sa.Integer(), sa.text("0"))
    listing, optional = (sa.JSON(), sa.text("'[]'")), (sa.JSON(none_as_null=True), None)
    big, step = (sa.BigInteger(), None), (sa.Integer(), None)
    added: dict[str, dict[str, tuple[Any, Any]]] = {
        "posts": {"notice": optional, "undeliverable": flag},
        "prompts": {"automatic": flag, "since": big, "extra": count, "deadline": big}
        | {"nudges": count, "nudge_at": big, "pinged": flag},
        "rolls": {"kept": flag},
        "seats": {"offered": flag, "missed": listing, "caught_out_at": big},
        "steps": {"shown": count, "secret_to": listing, "public": (sa.Boolean(), sa.true())}
        | {"action": optional, "restores": step, "undoes": step},
        "tables": {"paused_at": big, "settings": (sa.JSON(), sa.text("'{}'")), "due_at": big}
        | {"schedule": optional, "gm_faces": listing, "stamp": count, "picture_message_id": big},
    }
    for table, columns in added.items():
        for name, (kind, default) in columns.items():
            op.add_column(
                table, sa.Column(name, kind, nullable=default is None, server_default=default)
            )
    op.create_index("ix_tables_due_at", "tables", ["due_at"])
    op.execute("UPDATE steps SET shown = number")


def _enrol_members() -> None:
    """Each table's GM, and everyone who has sat at it."""
    connection = op.get_bind()
    people: dict[str, dict[int, tuple[str, list[int]]]] = {
        table_id: {gm_id: (gm_name, [])}
        for table_id, gm_id, gm_name in connection.execute(
            sa.text("SELECT id, gm_id, gm_name FROM tables")
        )
    }
    seats = "SELECT table_id, user_id, name, number FROM seats WHERE user_id IS NOT NULL"
    for table_id, user_id, name, number in connection.execute(sa.text(seats)):
        people[table_id].setdefault(user_id, (name, []))[1].append(number)
    blank = dict.fromkeys(("co_gm", "banned", "kicked", "waiting", "unread"), False)
    op.bulk_insert(
        sa.Table("members", sa.MetaData(), autoload_with=connection),
        [
            {"table_id": table_id, "number": number, "user_id": user_id, "name": name}
            | {"seats_held": held, "warnings": 0, "seen_step": 0, **blank}
            for table_id, members in people.items()
            for number, (user_id, (name, held)) in enumerate(members.items(), 1)
        ],
    )
