"""From this schema on, a step's events may be packed, which no earlier release can read."""

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    """No row changes. The new number is what makes an earlier release refuse the database."""
