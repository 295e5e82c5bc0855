"""The alarm: wakes the bot when a deadline falls due, or when something was left undone.

It holds nothing but the time of its next ring. What is due is read from the database each time.
A table's clock is kept only by the process that has its shard, and only while that is connected:
nobody runs out of time while the bot cannot hear them.
"""

import logging
from collections.abc import Awaitable, Callable
from contextvars import copy_context
from typing import TYPE_CHECKING

from discord.ext import tasks

from engine.core.durations import DAY, MINUTE
from engine.tables.table import Table
from engine.tables.tables import Outage, Shards
from engine.tables.timekeeping import Timekeeper

if TYPE_CHECKING:
    from cogs.kit.client import Turnkeeper

log = logging.getLogger(__name__)

_HEARTBEAT = 15 * MINUTE
"""The longest that it sleeps, and so the most by which a crash's outage is overestimated."""

_HEARTBEAT_AMONG_OTHERS = 2
"""Another process may take a DM for one of our tables, and has no way to tell us."""


class Alarm:
    def __init__(self, client: "Turnkeeper") -> None:
        self._client, self._tables = client, client.tables
        self._timekeeper = Timekeeper(client.tables)
        self.after_outage: list[Callable[[Shards, int], Awaitable[None]]] = []
        """Each is told which shard was away and since when, before its deadlines are looked at."""
        self.before_deadline: list[Callable[[Table], Awaitable[None]]] = []
        self.keeping = client.own_shards.only()
        """The shards whose clocks are running."""
        self._heartbeat = _HEARTBEAT if client.own_shards.are_all else _HEARTBEAT_AMONG_OTHERS
        self._database_was_out = False
        self._flushing: set[str] = set()
        self._tidied_at = 0
        self._context = copy_context()

    async def start(self, *, events_replayed: bool, shard_id: int = 0) -> None:
        shard = self.keeping.only(shard_id)
        self.keeping = self.keeping.without(shard_id)
        try:
            if not events_replayed:
                await self._tables.store.release_posts(shard)
            since = await self._timekeeper.last_seen(shard_id)
            for recover in () if events_replayed else self.after_outage:
                await recover(shard, since or self._tables.now())
            if since is not None:
                await self._timekeeper.make_up_for_outage(since, shard)
        except Outage as outage:
            self._note(outage)
        finally:
            self.keeping = self.keeping.only(*self.keeping.ids, shard_id)
            self._context, self._tables.after_commit = copy_context(), self._set
            self._ring_by(self._tables.now())
            if not (self._ring.is_running() or self._client.door.is_shut):
                self._ring.start()

    async def hold(self, *shard_ids: int) -> None:
        """Stop the clocks of these shards, or of all."""
        held = self.keeping.ids.intersection(shard_ids or self.keeping.ids)
        self.keeping = self.keeping.without(*held)
        try:
            for shard_id in () if self._database_was_out else held:
                await self._timekeeper.note_running(shard_id)
        except Outage as outage:
            self._note(outage)

    async def stop(self) -> None:
        self._ring.cancel()
        await self.hold()

    async def tick(self, table_id: str) -> bool:
        if not await self._tables.store.clock_is_due(table_id, self._tables.now()):
            return False
        table = await self._tables.get(table_id)
        if table.place.server_id not in self.keeping or self._database_was_out:
            return False
        for prepare in self.before_deadline:
            await prepare(table)
        return await self._timekeeper.tick(table_id)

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
        self._ring.change_interval(seconds=self._heartbeat)
        try:
            if self.keeping.ids:
                await self._note_running()
                await self._see_what_is_due()
        except Outage as outage:
            self._note(outage)
        except Exception:  # or it would never ring again
            log.exception("The alarm could not see what is due")
            self._ring_by(self._tables.now() + MINUTE)

    def _note(self, outage: Outage) -> None:
        if not self._database_was_out:
            log.error("No game can move and all clocks are stopped, because %s", str(outage))
        self._database_was_out = True
        self._ring_by(self._tables.now() + MINUTE)

    async def _note_running(self) -> None:
        """Nobody could move while the database was out, so that time is given back too."""
        for shard_id in self.keeping.ids:
            since = self._database_was_out and await self._timekeeper.last_seen(shard_id)
            await self._timekeeper.note_running(shard_id)
            if since:
                await self._timekeeper.make_up_for_outage(since, self.keeping.only(shard_id))
        if self._database_was_out:
            log.warning("The database works again")
            self._database_was_out = False

    async def _see_what_is_due(self) -> None:
        store, now = self._tables.store, self._tables.now()
        work = await store.work(now, self.keeping)
        first = self._ring.current_loop == 0
        ready = [each for each in work if first or not each.resting]
        for table_id in {each.table_id for each in ready if each.pressing} - self._flushing:
            self._flushing.add(table_id)  # a task each, so that none waits for another
            self._client.door.start(self._flush(table_id))
        self._client.courier.catch_up(each.table_id for each in ready if not each.pressing)
        if work:
            self._ring_by(now + MINUTE)
        if due_at := await store.next_due(now, self.keeping):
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
            self._flushing.discard(table_id)
