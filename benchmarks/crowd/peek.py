"""Quick looks at the bot's database, which only read."""

import sqlite3
from pathlib import Path
from typing import Any

from benchmarks.crowd.script import Move

_NEWS = "pending AND kind NOT IN ('status', 'roll call')"


class Peek:
    def __init__(self, path: Path) -> None:
        self._address = f"{path.as_uri()}?mode=ro"
        self._connection: sqlite3.Connection | None = None

    def close(self) -> None:
        """Until the next look."""
        if self._connection:
            self._connection.close()
        self._connection = None

    def rows(self, query: str, *values: object) -> list[Any]:
        self._connection = self._connection or sqlite3.connect(self._address, uri=True)
        return self._connection.execute(query, values).fetchall()

    def _count(self, rows: str, *values: object) -> int:
        return int(self.rows(f"SELECT count(*) FROM {rows}", *values)[0][0])

    def steps_played(self, table_id: str) -> int:
        """What the bot merely puts on the record, such as an outage, is in no script."""
        return self._count("steps WHERE table_id = ? AND verb != 'record'", table_id)

    def has_committed(self, table_id: str, move: Move) -> bool:
        if move.window is None:
            return self.steps_played(table_id) > move.after
        filed = 'sheets WHERE table_id = ? AND "window" = ? AND seat = ? AND ready'
        return bool(self._count(filed, table_id, move.window, move.seat))

    def is_ready_for(self, table_id: str, move: Move) -> bool:
        """Whether all that comes before a move has happened, and been shown."""
        unsent = self._count(f"posts WHERE table_id = ? AND {_NEWS}", table_id)
        return not unsent and self.steps_played(table_id) == move.after

    def prompts(self, table_id: str, seat: int) -> list[str]:
        query = "SELECT id FROM prompts WHERE table_id = ? AND seat = ?"
        return [prompt for (prompt,) in self.rows(query, table_id, seat)]

    def posts_waiting(self) -> int:
        return self._count(f"posts WHERE {_NEWS}")

    def statuses_waiting(self) -> int:
        return self._count("posts WHERE pending") - self.posts_waiting()

    def steps_by_the_bot(self) -> int:
        return self._count("steps WHERE author_id IS NULL")

    def revisions(self) -> dict[str, int]:
        return dict(self.rows("SELECT id, revision FROM tables"))

    def steps_unposted(self) -> list[tuple[str, int]]:
        return self.rows("SELECT table_id, step FROM posts WHERE pending AND kind = 'step'")

    def updates_due(self) -> list[tuple[str, int]]:
        """The steps that locked a season of Imperium which has yet to be published."""
        prompts = "prompts JOIN tables ON tables.id = table_id"
        return self.rows(
            f"SELECT table_id, step FROM {prompts} WHERE game = 'imperium' AND automatic"
        )

    def computers_due(self) -> int:
        return self._count("prompts WHERE for_computer")

    def tables_due(self, by: int) -> int:
        return self._count("tables WHERE due_at <= ?", by)

    def timeouts(self) -> int:
        return self._count("steps WHERE verb = 'timeout'")
