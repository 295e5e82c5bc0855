"""DMs that came while nobody was listening. Discord replays none after a new login.

Fetching every awaited player's takes minutes on a big bot. So it goes on in the background, and a
player is read out of turn when they write again or when their table's time is up.
"""

import asyncio
from collections.abc import Awaitable, Callable

import discord

from cogs.kit import replies
from cogs.kit.client import Turnkeeper
from engine.core.durations import MINUTE
from engine.queues import Locks
from engine.tables.table import Table
from engine.tables.tables import Shards
from engine.tables.timekeeping import Timekeeper

_MOST_READ_BACK = 100
_UNREAD_SINCE = "DMs unread since"
"""Kept until all are read, in case the bot stops again first."""


class MissedDms:
    def __init__(self, bot: Turnkeeper, take: Callable[[discord.Message], Awaitable[None]]) -> None:
        self._bot, self._store, self._take = bot, bot.tables.store, take
        self._since = 0
        self._unread: dict[int, int] = {}
        """For each user, the time before which nothing that they wrote can count."""
        self._locks = Locks()
        bot.alarm.after_outage.append(self._begin)
        bot.alarm.before_deadline.append(self._before_deadline)

    async def of(self, user_id: int) -> None:
        """Read this player's now, so that an older DM cannot replace a newer order."""
        async with self._locks[user_id]:
            if user_id in self._unread and await self._read(
                user_id, self._since, self._unread[user_id]
            ):
                del self._unread[user_id]

    async def _begin(self, shard: Shards, since: int) -> None:
        if shard.hear_dms:
            self._since = await self._earliest(since)
            await self._store.remember(_UNREAD_SINCE, str(self._since))
            for table in await self._bot.tables.taking_dms():
                for user, opened in _awaited(table, self._since).items():
                    self._unread[user] = min(opened, self._unread.get(user, opened))
            self._bot.door.start(self._read_all())

    async def _earliest(self, last_seen: int) -> int:
        """A DM may have been on its way through the bot when that stopped."""
        return min(last_seen - MINUTE, int(await self._store.fact(_UNREAD_SINCE) or last_seen))

    async def _read_all(self) -> None:
        """Whoever Discord fails us on stays on the list, for their next DM or deadline."""
        for user in list(self._unread):
            if not self._bot.pacer.is_quiet:  # games that are being played come first
                await asyncio.sleep(1)
            if self._bot.door.is_shut:
                return
            await self.of(user)
        if not self._unread:
            await self._store.remember(_UNREAD_SINCE, "")

    async def _before_deadline(self, table: Table) -> None:
        times = [prompt.deadline for prompt in table.prompts]
        times += [table.window.locks_at] if table.window else []
        if not (table.game.takes_dms and any(at and at <= self._bot.tables.now() for at in times)):
            return
        if self._bot.alarm.keeping.hear_dms:
            for user in _awaited(table, self._since):
                await self.of(user)
        elif last_seen := await Timekeeper(self._bot.tables).last_seen(shard_id=0):
            # Whoever has shard 0 may be down, so we look for ourselves.
            since = await self._earliest(last_seen)
            for user, opened in _awaited(table, since).items():
                await self._read(user, since, opened)

    async def _read(self, user_id: int, since: int, opened: int) -> bool:
        """Whether there is no more to be had."""
        try:
            inbox = await self._bot.inbox_of(user_id)
            recent = [message async for message in inbox.history(limit=_MOST_READ_BACK)]
        except replies.UNREACHABLE as error:
            return isinstance(error, discord.Forbidden | discord.NotFound)
        for message in reversed(recent):
            written = (message.edited_at or message.created_at).timestamp()
            counts = written >= since and message.created_at.timestamp() >= opened
            if counts and not message.author.bot:
                await self._take(message)
        return True


def _awaited(table: Table, since: int) -> dict[int, int]:
    owing = [sheet.seat for sheet in table.sheets] + [p.seat for p in table.open_to_people]
    opened = min(since, table.window.opened_at) if table.window else since
    return dict.fromkeys(filter(None, map(table.user_at, owing)), opened)
