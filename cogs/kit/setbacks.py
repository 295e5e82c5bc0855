"""What becomes of a post that Discord did not take, and who is told."""

import logging
from contextlib import suppress
from http import HTTPStatus
from typing import TYPE_CHECKING

import discord

from cogs.kit import replies
from cogs.kit.codes import THREAD_SHUT, UNREACHABLE, Code, code_of
from cogs.kit.controls import Address, button, view_of
from engine.core.prose import Prose, say
from engine.tables.events.running import Loss
from engine.tables.outbox import Outbox, PostRow
from engine.tables.snapshots import Damaged
from engine.tables.table import Table
from engine.tables.timekeeping import Timekeeper

if TYPE_CHECKING:
    from cogs.kit.client import Turnkeeper

log = logging.getLogger(__name__)

_LOSSES: dict[int | None, Loss] = {
    Code.UNKNOWN_CHANNEL: "its channel was deleted",
    Code.UNKNOWN_SERVER: "I was removed from its server",
}
_REMEDIES: dict[Loss, Prose] = {
    "its channel was deleted": Prose("give `/gm move` in another channel"),
    "I was removed from its server": Prose("invite me again within 30 days"),
}
_STRANDED = (
    "⏸️ I have paused the game at **{}**, because {}. Nothing is lost: {}, "
    "and then give `/gm clock resume`."
)
_LATER = "Discord did not take the post. I will try again shortly."
_SHUT_OUT = (
    "I need View Channel and Send Messages in the table's channel, or in a thread Send Messages "
    "in Threads. The posts will wait."
)
_SHUT_THREAD = "Discord will not let me reopen the table's thread. The posts will wait."


class Setbacks:
    def __init__(self, client: "Turnkeeper", outbox: Outbox) -> None:
        self._client, self._tables, self._outbox = client, client.tables, outbox

    async def failed(self, row: PostRow, error: Exception) -> str:
        """Keep the post for later and say why, or give up on it and say nothing."""
        trouble = _passing_trouble(error, secret=row.seat is not None)
        if not trouble:
            await self._give_up(row, error)
            return ""
        log.warning("A post for table %s must wait: %r", row.table_id, error)
        await self._outbox.postpone(row)
        if loss := _LOSSES.get(code_of(error)):
            await self.strand(row.table_id, loss)
        elif trouble != _LATER and row.attempts == 2:  # so it has lasted, and is said only once
            table = await self._tables.get(row.table_id)
            await self._tell_gm(table, say("⚠️ **{}** is held up: {}", table.title, trouble))
        return trouble

    async def strand(self, table_id: str, loss: Loss) -> None:
        """Pause a table that has nowhere to be shown, and tell its GM what to do."""
        if await Timekeeper(self._tables).strand(table_id, loss):
            table = await self._tables.get(table_id)
            await self._tell_gm(table, say(_STRANDED, table.title, loss, _REMEDIES[loss]))

    async def _tell_gm(self, table: Table, news: Prose) -> None:
        with suppress(*UNREACHABLE):
            await replies.send(await self._client.inbox_of(table.row.gm_id), news)

    async def _give_up(self, row: PostRow, error: Exception) -> None:
        """Skip a post that can never be sent, and let the table know how to see what it missed."""
        blocked = code_of(error) == Code.AUTOMOD
        expected = blocked or isinstance(error, discord.Forbidden | discord.NotFound | Damaged)
        level = logging.WARNING if expected else logging.ERROR
        log.log(level, "Post %s of table %s cannot be sent", row.id, row.table_id, exc_info=error)
        await self._outbox.abandon(row)
        if row.seat is None:
            table = await self._tables.get(row.table_id)
            gm = discord.Object(table.row.gm_id)
            automod = f"<@{gm.id}>: this server's AutoMod blocked a post"
            show = button("Show the table", Address("status", table.id))
            with suppress(*UNREACHABLE):
                await self._client.get_partial_messageable(table.place.channel_id).send(
                    f"⚠️ {automod if blocked else 'A post could not be sent'}. "
                    "The game itself is saved.",
                    view=view_of([[show]]),
                    allowed_mentions=discord.AllowedMentions(users=[gm]),
                )


def _passing_trouble(error: Exception, *, secret: bool) -> str:
    """Why a post should be tried again later; nothing if it can never be sent."""
    if not isinstance(error, discord.HTTPException):
        return _LATER if isinstance(error, UNREACHABLE) else ""
    if error.code == Code.DMS_TOO_FAST:
        return _LATER
    if error.code == Code.AUTOMOD:
        return ""
    if error.code in THREAD_SHUT:
        return _SHUT_THREAD
    if isinstance(error, discord.Forbidden | discord.NotFound):
        if secret:  # a closed inbox must not hold up the channel
            return ""
        if error.code in _LOSSES:
            return "the table's channel no longer exists. Give /gm move in another one."
        return _SHUT_OUT
    # A token that was reset is no fault of the post's, which the next token can send.
    passing = (HTTPStatus.UNAUTHORIZED, HTTPStatus.REQUEST_TIMEOUT, HTTPStatus.TOO_MANY_REQUESTS)
    return _LATER if error.status in passing or error.status >= 500 else ""
