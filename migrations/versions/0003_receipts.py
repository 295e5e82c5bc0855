"""How far each dispatch has got, and an index for open sheets.

From this schema on, snapshots may be zstd or patches, which no earlier release can read.
"""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    for column in (
        sa.Column("moves_made", sa.Integer(), nullable=False, server_default=sa.text("0")),
        sa.Column("answered", sa.Boolean(), nullable=False, server_default=sa.true()),
    ):
        op.add_column("dispatches", column)
    op.create_index("open_sheets", "sheets", ["table_id", "open"])
