"""The alarm: wakes the bot when a deadline falls due, or when something was left undone.

It holds nothing but the time of its next ring. What is due is read from the database each time.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextvars import copy_context
from typing import TYPE_CHECKING

from discord.ext import tasks

from engine.core.durations import DAY, MINUTE
from engine.tables.timekeeping import Timekeeper

if TYPE_CHECKING:
    from cogs.kit.client import Turnkeeper

log = logging.getLogger(__name__)

_HEARTBEAT = 15 * MINUTE
"""The longest that it sleeps, and so the most by which a crash's outage is overestimated."""


class Alarm:
    def __init__(self, client: "Turnkeeper") -> None:
        self._client, self._tables = client, client.tables
        self._timekeeper = Timekeeper(client.tables)
        self.after_outage: list[Callable[[int], Awaitable[None]]] = []
        """Each is told when the outage began, before any deadline is looked at."""
        self._keeping_time = False
        self._flushing: dict[str, asyncio.Task[None]] = {}
        self._tidied_at = 0
        self._context = copy_context()

    async def start(self, *, events_replayed: bool) -> None:
        self._keeping_time = False
        try:
            if (since := await self._timekeeper.last_seen()) is not None:
                for recover in () if events_replayed else self.after_outage:
                    await recover(since)
                await self._timekeeper.make_up_for_outage(since)
        finally:
            self._keeping_time, self._context = True, copy_context()
            self._tables.after_commit = self._set
            self._ring_by(self._tables.now())
            if not self._ring.is_running():
                self._ring.start()

    async def hold(self) -> None:
        """No deadline fires while the bot is cut off, or has yet to read what it missed."""
        was_keeping_time, self._keeping_time = self._keeping_time, False
        if was_keeping_time:
            await self._timekeeper.note_running()

    async def stop(self) -> None:
        self._ring.cancel()
        await self.hold()

    async def tick(self, table_id: str) -> bool:
        return self._keeping_time and await self._timekeeper.tick(table_id)

    def _set(self, due_at: int | None) -> None:
        """After any commit it rings within a minute, in case the committer does not follow up."""
        now = self._tables.now()
        self._ring_by(min(now + MINUTE, due_at) if due_at and due_at > now else now + MINUTE)

    def _ring_by(self, at: int) -> None:
        planned = self._ring.next_iteration
        if planned and (sooner := planned.timestamp() - at) > 0:
            # In the alarm's own context: the timer must not belong to whoever happened to commit.
            seconds = max(0, (self._ring.seconds or 0) - sooner)
            self._context.run(self._ring.change_interval, seconds=seconds)

    @tasks.loop(seconds=_HEARTBEAT)
    async def _ring(self) -> None:
        self._ring.change_interval(seconds=_HEARTBEAT)
        try:
            if self._keeping_time:
                await self._see_what_is_due()
        except Exception:  # or it would never ring again
            log.exception("The alarm could not see what is due")
            self._ring_by(self._tables.now() + MINUTE)

    async def _see_what_is_due(self) -> None:
        store, now = self._tables.store, self._tables.now()
        await self._timekeeper.note_running()
        if await store.tables_with_work(now, resting_too=True):
            self._ring_by(now + MINUTE)
            first = self._ring.current_loop == 0
            for table_id in await store.tables_with_work(now, resting_too=first):
                if table_id not in self._flushing:  # a task each, so that none waits for another
                    self._flushing[table_id] = asyncio.create_task(self._flush(table_id))
        if due_at := await store.next_due(after=now):
            self._ring_by(due_at)
        if now - self._tidied_at >= DAY:
            self._tidied_at = now
            await self._timekeeper.tidy_up()

    async def _flush(self, table_id: str) -> None:
        try:
            await self._client.courier.flush(table_id)
        except Exception:
            log.exception("Table %s could not catch up", table_id)
        finally:
            del self._flushing[table_id]
