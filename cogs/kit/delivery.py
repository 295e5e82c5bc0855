"""The courier: takes posts from the outbox to Discord, in order.

The status message repeats what the posts have said. So it waits while a computer is about to
outdate it, or while the bot is short of requests or of time.
"""

import asyncio
import logging
from collections.abc import Iterable
from typing import TYPE_CHECKING

from cogs.kit.sending import Sender
from cogs.kit.setbacks import Setbacks
from engine.queues import FairRoom, Locks, on_behalf_of
from engine.tables.events.running import Loss
from engine.tables.outbox import Claimed, Outbox, PostKind, PostRow
from engine.tables.settings import settings_of
from engine.tables.table import Stage
from engine.tables.tables import Glance, Outage

if TYPE_CHECKING:
    from cogs.kit.client import Turnkeeper

log = logging.getLogger(__name__)

_LONG_QUEUE = 1
"""Of pictures waiting to be drawn."""

_MANY_DELIVERIES = 6
"""Under way at once. They pile up when the processor is what is short."""

_MOST_POSTS_IN_HAND = 96
"""Two seconds' worth. Each holds its state and picture, so the rest wait in the outbox."""


class Courier:
    def __init__(self, client: "Turnkeeper") -> None:
        self._client, self._tables = client, client.tables
        self.outbox = Outbox(client.tables)
        self._sender, self._setbacks = Sender(client, self.outbox), Setbacks(client, self.outbox)
        self._locks, self._room = Locks(), FairRoom(_MOST_POSTS_IN_HAND)
        self._behind: dict[str, None] = {}
        """The tables whose status message is waiting for a quiet moment, longest first."""
        self._catching_up = False
        self._under_way = 0
        self._unrecorded: dict[int, int | None] = {}
        """Posts that went out while the database could not note it, and so must not go again."""

    async def strand(self, table_id: str, loss: Loss = "its channel was deleted") -> None:
        await self._setbacks.strand(table_id, loss)

    async def deliver(
        self, table_id: str, *, statuses_too: bool = False, unasked: bool = False
    ) -> str:
        """Send a table's waiting posts. If they must wait longer, say why.

        What the bot does `unasked` leaves a failed post to its rest. That is looked up under the
        lock, since the delivery before this one may be the one that fails.
        """
        async with self._locks[table_id]:
            self._under_way += 1
            try:
                if unasked and await self.outbox.is_resting(table_id):
                    return "a post failed lately, and will be tried again."
                glance = await self._tables.glance(table_id)
                on_behalf_of.set(glance.server_id)
                statuses_too = statuses_too or not self._status_can_wait(table_id, glance)
                while True:
                    async with self._room.place():
                        row = await self.outbox.claim(table_id, statuses_too=statuses_too)
                        if row is None:
                            return ""
                        if trouble := await self._attempt(row):
                            return trouble
                    await asyncio.sleep(0)  # a post with nothing to say waits for nothing else
            except Claimed:
                return "an earlier post is still on its way. This one will follow in a few minutes."
            except Outage as outage:
                return f"{outage}, so the post must wait. Tell the bot's host."
            finally:
                self._under_way -= 1
                self.catch_up([])

    async def _attempt(self, row: PostRow) -> str:
        if row.id not in self._unrecorded:
            try:
                post = await self.outbox.compose(row)
                self._unrecorded[row.id] = await self._sender.send(post)
            except asyncio.CancelledError:
                await self.outbox.postpone(row)  # so that nobody need wait out the claim
                raise
            except Outage:
                raise
            except Exception as error:
                return await self._setbacks.failed(row, error)
            if post.kind is PostKind.STATUS and post.table.is_over:
                self._client.dispatch("table_over", post.table)
        await self.outbox.sent(row, self._unrecorded[row.id])
        del self._unrecorded[row.id]
        return ""

    @property
    def _is_busy(self) -> bool:
        short_of_pictures = self._tables.workers.quick.queue.length > _LONG_QUEUE
        return self._client.pacer.is_busy or short_of_pictures or self._is_crowded

    @property
    def _is_crowded(self) -> bool:
        return self._under_way > _MANY_DELIVERIES

    def _status_can_wait(self, table_id: str, glance: Glance) -> bool:
        if glance.computer_is_due:
            return True
        if self._is_busy and glance.stage is Stage.PLAYING:
            settings = settings_of(self._tables.games[glance.game], glance.chosen_settings)
            if settings.pictures != "one message":  # where the status has the only picture
                self._behind[table_id] = None
                return True
        self._behind.pop(table_id, None)
        return False

    def catch_up(self, table_ids: Iterable[str]) -> None:
        """Bring these tables' status messages up to date, and any others, as time allows."""
        self._behind |= dict.fromkeys(table_ids)
        if self._behind and not (self._catching_up or self._is_crowded):
            self._catching_up = True
            self._client.door.start(self._catch_up())

    async def _catch_up(self) -> None:
        try:
            # While it is crowded, the end of a delivery will start this again.
            while self._behind and not (self._is_crowded or self._client.door.is_shut):
                if self._client.pacer.is_busy:
                    await asyncio.sleep(0.1)
                elif self._is_busy:
                    async with self._tables.workers.quick.queue.turn():
                        # To the back of the line for pictures, and then look again. Between two
                        # jobs of one server that line is empty, and the next must get to join it.
                        await asyncio.sleep(0)
                else:
                    table_id = next(iter(self._behind))
                    del self._behind[table_id]
                    await self.deliver(table_id, statuses_too=True, unasked=True)
        except Exception:
            log.exception("A status message could not catch up")
        finally:
            self._catching_up = False
