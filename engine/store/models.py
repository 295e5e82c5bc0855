"""The rows. Times are Unix seconds, and Discord's ids need all 64 bits."""

from enum import StrEnum
from typing import Annotated, Any

from sqlalchemy import JSON, BigInteger, Enum, ForeignKey, Index, MetaData, String, Text, text
from sqlalchemy.orm import DeclarativeBase, Mapped, MappedAsDataclass, mapped_column, relationship


class Stage(StrEnum):
    LOBBY = "lobby"
    PLAYING = "playing"
    OVER = "over"


class PostKind(StrEnum):
    STEP = "step"
    RETOLD = "retold"
    """An edit of a step's post, whose fiction the GM has rewritten."""
    STATUS = "status"


def _words_of(kind: type[StrEnum]) -> Enum:
    return Enum(kind, native_enum=False, length=16, values_callable=lambda kind: [*map(str, kind)])


class Row(MappedAsDataclass, DeclarativeBase):
    metadata = MetaData(
        naming_convention={
            "pk": "pk_%(table_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "ix": "ix_%(table_name)s_%(column_0_name)s",
        }
    )
    type_annotation_map = {  # noqa: RUF012
        str: Text,
        Stage: _words_of(Stage),
        PostKind: _words_of(PostKind),
    }


TableId = Annotated[
    str, mapped_column(String(16), ForeignKey("tables.id", ondelete="CASCADE"), sort_order=-1)
]


class SeatRow(Row, kw_only=True, eq=False):
    __tablename__ = "seats"

    table_id: Mapped[TableId] = mapped_column(primary_key=True)
    number: Mapped[int] = mapped_column(primary_key=True)
    name: Mapped[str]
    user_id: Mapped[int | None] = mapped_column(BigInteger, index=True, default=None)
    computer: Mapped[str | None] = mapped_column(default=None)
    vacated: Mapped[bool] = mapped_column(default=False)


class SeedRow(Row, kw_only=True, eq=False):
    __tablename__ = "seeds"

    table_id: Mapped[TableId] = mapped_column(primary_key=True)
    number: Mapped[int] = mapped_column(primary_key=True)
    hidden: Mapped[bool]
    secret: Mapped[str] = mapped_column(repr=False)
    salts: Mapped[list[str]] = mapped_column(JSON, default_factory=list)
    counters: Mapped[dict[str, int]] = mapped_column(JSON, default_factory=dict)


class PromptRow(Row, kw_only=True, eq=False):
    """Something that is awaited. Buttons carry its id, and using one deletes the row."""

    __tablename__ = "prompts"

    table_id: Mapped[TableId] = mapped_column(primary_key=True)
    id: Mapped[str] = mapped_column(String(16), primary_key=True)
    step: Mapped[int]
    seat: Mapped[int]
    moment: Mapped[str]
    task: Mapped[str]
    for_computer: Mapped[bool] = mapped_column(index=True, default=False)


class StudentRow(Row, kw_only=True, eq=False):
    __tablename__ = "students"

    class_id: Mapped[str] = mapped_column(
        String(16), ForeignKey("classes.id", ondelete="CASCADE"), primary_key=True
    )
    user_id: Mapped[int] = mapped_column(BigInteger, primary_key=True)
    name: Mapped[str]
    position: Mapped[int]


class ClassRow(Row, kw_only=True, eq=False):
    __tablename__ = "classes"

    id: Mapped[str] = mapped_column(String(16), primary_key=True)
    game: Mapped[str]
    server_id: Mapped[int] = mapped_column(BigInteger, index=True)
    channel_id: Mapped[int] = mapped_column(BigInteger)
    teacher_id: Mapped[int] = mapped_column(BigInteger)
    teacher_name: Mapped[str]
    code: Mapped[str]
    """What its tables deal their shared set-up from."""
    rules: Mapped[dict[str, str]] = mapped_column(JSON)
    debriefed: Mapped[bool] = mapped_column(default=False)

    students: Mapped[list[StudentRow]] = relationship(
        default_factory=list,
        lazy="selectin",
        order_by=StudentRow.position,
        cascade="all, delete-orphan",
    )


class TableRow(Row, kw_only=True, eq=False):
    __tablename__ = "tables"
    __table_args__ = (
        Index(
            "one_live_table_a_channel",
            "channel_id",
            unique=True,
            sqlite_where=text("stage != 'over'"),
            postgresql_where=text("stage != 'over'"),
        ),
    )

    id: Mapped[str] = mapped_column(String(16), primary_key=True)
    game: Mapped[str]
    server_id: Mapped[int] = mapped_column(BigInteger, index=True)
    channel_id: Mapped[int] = mapped_column(BigInteger, index=True)
    place_name: Mapped[str]
    opened_at: Mapped[int] = mapped_column(BigInteger)
    gm_id: Mapped[int] = mapped_column(BigInteger, index=True)
    gm_name: Mapped[str]
    automatic_gm: Mapped[bool] = mapped_column(default=False)
    paused: Mapped[bool] = mapped_column(default=False)
    stage: Mapped[Stage] = mapped_column(default=Stage.LOBBY)
    revision: Mapped[int] = mapped_column(default=0)
    """The number of the latest step."""
    unattended: Mapped[int] = mapped_column(default=0)
    """How many steps in a row no person has taken."""
    status_message_id: Mapped[int | None] = mapped_column(BigInteger, default=None)
    class_id: Mapped[str | None] = mapped_column(
        String(16), ForeignKey("classes.id", ondelete="SET NULL"), index=True, default=None
    )

    seats: Mapped[list[SeatRow]] = relationship(
        default_factory=list, lazy="selectin", order_by=SeatRow.number
    )
    seeds: Mapped[list[SeedRow]] = relationship(
        default_factory=list, lazy="selectin", order_by=SeedRow.number
    )
    prompts: Mapped[list[PromptRow]] = relationship(
        default_factory=list, lazy="selectin", order_by=PromptRow.seat, cascade="all, delete-orphan"
    )

    # Every update is conditional on the revision that was read.
    __mapper_args__ = {"version_id_col": revision, "version_id_generator": False}  # noqa: RUF012


class StepRow(Row, kw_only=True, eq=False):
    __tablename__ = "steps"

    table_id: Mapped[TableId] = mapped_column(primary_key=True)
    number: Mapped[int] = mapped_column(primary_key=True)
    at: Mapped[int] = mapped_column(BigInteger)
    verb: Mapped[str]
    seat: Mapped[int]
    author_id: Mapped[int | None] = mapped_column(BigInteger)
    """Who acted, and so who wrote any prose among the events. None for the computer."""
    version: Mapped[int]
    snapshot: Mapped[bytes] = mapped_column(repr=False)
    events: Mapped[list[dict[str, Any]]] = mapped_column(JSON)


class RollRow(Row, kw_only=True, eq=False):
    __tablename__ = "rolls"

    table_id: Mapped[TableId] = mapped_column(primary_key=True)
    seed: Mapped[int] = mapped_column(primary_key=True)
    stream: Mapped[str] = mapped_column(primary_key=True)
    counter: Mapped[int] = mapped_column(primary_key=True)
    step: Mapped[int]
    position: Mapped[int]
    """Its place among the step's draws."""
    salts: Mapped[int]
    """How many of the seed's salts had been mixed in."""
    sides: Mapped[int]
    face: Mapped[int]
    why: Mapped[str]
    fixed: Mapped[bool]


class PostRow(Row, kw_only=True, eq=False):
    """The outbox. A post holds no text: it is put into words from its step when it is sent."""

    __tablename__ = "posts"
    __table_args__ = (
        Index("posts_to_send", "pending", "table_id"),
        Index("posts_by_step", "table_id", "step"),
        {"sqlite_autoincrement": True},  # an id is part of a nonce, so it is never reused
    )

    id: Mapped[int] = mapped_column(primary_key=True, init=False)
    table_id: Mapped[TableId]
    kind: Mapped[PostKind]
    step: Mapped[int]
    seat: Mapped[int | None] = mapped_column(default=None)
    """The seat that it is a secret for; None for the channel."""
    pending: Mapped[bool] = mapped_column(default=True)
    attempts: Mapped[int] = mapped_column(default=0)
    claimed_until: Mapped[int] = mapped_column(BigInteger, default=0)
    retry_at: Mapped[int] = mapped_column(BigInteger, default=0)
    message_id: Mapped[int | None] = mapped_column(BigInteger, default=None)


class DraftRow(Row, kw_only=True, eq=False):
    """What someone typed into a form that was refused, so that they need not type it again."""

    __tablename__ = "drafts"

    table_id: Mapped[TableId] = mapped_column(primary_key=True)
    user_id: Mapped[int] = mapped_column(BigInteger, primary_key=True)
    form: Mapped[str]
    fields: Mapped[dict[str, str]] = mapped_column(JSON)


class FactRow(Row, kw_only=True, eq=False):
    """Something that the bot remembers about itself."""

    __tablename__ = "facts"

    key: Mapped[str] = mapped_column(primary_key=True)
    value: Mapped[str]
