"""The alarm: wakes the bot when a deadline falls due, or when something was left undone.

It holds nothing but the time of its next ring. What is due is read from the database each time.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from typing import TYPE_CHECKING, Any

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
        self._running = False
        self._next: tuple[int, asyncio.TimerHandle] | None = None
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self._tidied_at = 0
        client.tables.after_commit = self._set

    async def start(self, *, events_replayed: bool) -> None:
        self._running = False
        try:
            if (since := await self._timekeeper.last_seen()) is not None:
                for recover in () if events_replayed else self.after_outage:
                    await recover(since)
                await self._timekeeper.make_up_for_outage(since)
        finally:
            self._running = True
            await self._ring(resting_too=True)

    async def stop(self) -> None:
        if self._next:
            self._next[1].cancel()
        was_running, self._running, self._next = self._running, False, None
        if was_running:
            await self._timekeeper.note_running()

    async def tick(self, table_id: str) -> bool:
        """No deadline fires while the bot is cut off, or has yet to read what it missed."""
        return self._running and await self._timekeeper.tick(table_id)

    def _set(self, due_at: int | None) -> None:
        """After any commit it rings within a minute, in case the posts were not sent."""
        soon = self._tables.now() + MINUTE
        self._ring_at(soon if due_at is None or due_at <= soon - MINUTE else min(soon, due_at))

    def _ring_at(self, at: int) -> None:
        if not self._running or (self._next and self._next[0] <= at):
            return
        if self._next:
            self._next[1].cancel()
        delay = max(0, at - self._tables.clock())
        self._next = at, asyncio.get_running_loop().call_later(delay, self._go_off)

    def _go_off(self) -> None:
        self._next = None
        if not self._in_background("", self._ring(resting_too=False)):
            self._ring_at(self._tables.now() + 1)

    async def _ring(self, *, resting_too: bool) -> None:
        store, now = self._tables.store, self._tables.now()
        wake = now + MINUTE
        try:
            await self._timekeeper.note_running()
            waiting = await store.tables_with_work(now, resting_too=True)
            ready = waiting and await store.tables_with_work(now, resting_too=resting_too)
            for table_id in ready:
                self._in_background(table_id, self._flush(table_id))
            if now - self._tidied_at >= DAY:
                self._tidied_at = now
                await self._timekeeper.tidy_up()
            rest = now + (MINUTE if waiting else _HEARTBEAT)
            wake = min(rest, await store.next_due(after=now) or rest)
        except Exception:  # or it would never ring again
            log.exception("The alarm could not see what is due")
        self._ring_at(wake)

    async def _flush(self, table_id: str) -> None:
        try:
            await self._client.courier.flush(table_id)
        except Exception:
            log.exception("Table %s could not catch up", table_id)

    def _in_background(self, key: str, work: Coroutine[Any, Any, None]) -> bool:
        """One task for each key, so that a slow table keeps no other waiting."""
        if key in self._tasks:
            work.close()
            return False
        self._tasks[key] = asyncio.create_task(work)
        self._tasks[key].add_done_callback(lambda _: self._tasks.pop(key))
        return True
