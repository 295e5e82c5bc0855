"""The courier: takes posts from the outbox to Discord, in order, and lets computers move."""

import asyncio
import logging
from contextlib import suppress
from typing import TYPE_CHECKING, Any

import discord

from cogs.kit import replies
from cogs.kit.controls import Address, Rows, button, view_of
from cogs.kit.paging import pages
from cogs.kit.posts import calls, controls_for
from engine.core.events import Weight
from engine.core.game import Picture
from engine.core.prose import Prose, join
from engine.tables.outbox import Claimed, Outbox, Post, PostKind, PostRow, is_quiet
from engine.tables.tables import Locks

if TYPE_CHECKING:
    from cogs.kit.client import Turnkeeper

log = logging.getLogger(__name__)

_NO_PICTURE = Prose("-# The picture could not be shown. `/table map` has it in words too.")
_UNKNOWN_MESSAGE, _TOO_MANY_EDITS, _ARCHIVED = 10008, 30046, 50083
_UNKNOWN_CHANNEL, _AUTOMOD = 10003, 200000


class Courier:
    def __init__(self, client: "Turnkeeper") -> None:
        self._client = client
        self.outbox = Outbox(client.tables)
        self._locks = Locks()

    async def catch_up(self, *, patiently: bool) -> None:
        """Do what a restart or an outage left undone. Patience lets a post that failed rest."""
        tables = self._client.tables
        for table_id in await tables.store.tables_with_work(tables.now() if patiently else None):
            try:
                await self.flush(table_id)
            except Exception:
                log.exception("Table %s could not catch up", table_id)

    async def flush(self, table_id: str) -> None:
        if not await self.deliver(table_id):
            await self.let_computers_move(table_id)

    async def let_computers_move(self, table_id: str) -> None:
        try:
            while await self._client.tables.move_computer(table_id):
                if await self.deliver(table_id):
                    return
        except Exception:  # it is no fault of whoever acted last, and catching up will try again
            log.exception("A computer could not move at table %s", table_id)

    async def deliver(self, table_id: str) -> str:
        """Send a table's waiting posts. If they must wait longer, say why."""
        drawn: dict[int, Picture | None] = {}
        async with self._locks[table_id]:
            try:
                while row := await self.outbox.claim(table_id):
                    if trouble := await self._attempt(row, drawn):
                        return trouble
            except Claimed:
                return "an earlier post is still on its way. This one will follow in a few minutes."
        return ""

    async def _attempt(self, row: PostRow, drawn: dict[int, Picture | None]) -> str:
        try:
            post = await self.outbox.compose(row)
            message_id = await self._send(post, drawn)
        except asyncio.CancelledError:
            await self.outbox.postpone(row)  # so that the next start need not wait out the claim
            raise
        except Exception as error:
            if trouble := _passing_trouble(error, secret=row.seat is not None):
                log.warning("A post for table %s must wait: %r", row.table_id, error)
                await self.outbox.postpone(row)
                return trouble
            await self._give_up(row, error)
        else:
            await self.outbox.sent(row, message_id)
            if post.kind is PostKind.STATUS and post.table.is_over:
                self._client.dispatch("table_over", post.table)
        return ""

    async def _give_up(self, row: PostRow, error: Exception) -> None:
        """Skip a post that can never be sent, and let the table know how to see what it missed."""
        blocked = isinstance(error, discord.HTTPException) and error.code == _AUTOMOD
        expected = blocked or isinstance(error, discord.Forbidden)
        level = logging.WARNING if expected else logging.ERROR
        log.log(level, "Post %s of table %s cannot be sent", row.id, row.table_id, exc_info=error)
        await self.outbox.abandon(row)
        if row.seat is None:
            table = await self._client.tables.get(row.table_id)
            cause = (
                "This server's AutoMod blocked a post" if blocked else "A post could not be sent"
            )
            show = button("Show the table", Address("status", table.id))
            with suppress(*replies.UNREACHABLE):
                await self._client.get_partial_messageable(table.place.channel_id).send(
                    f"⚠️ {cause}. The game itself is saved.", view=view_of([[show]])
                )

    async def _send(self, post: Post, drawn: dict[int, Picture | None]) -> int | None:
        table = post.table
        if post.row.seat is not None:
            user = await self._client.create_dm(discord.Object(post.recipient or 0))
            return await self._post(post, user, post.text, [], None)
        if post.kind is PostKind.STEP and is_quiet(table, table.events()):
            return None

        text, picture = post.text, None
        if post.weight is Weight.BOARD:
            if table.step.number not in drawn:
                drawn[table.step.number] = await self._draw(post)
            picture = drawn[table.step.number]
            text = text if picture else join([text, _NO_PICTURE])
        rows = await controls_for(self._client, post)
        channel = self._client.get_partial_messageable(table.place.channel_id)
        if post.kind is PostKind.STATUS:
            return await self._show_status(post, channel, pages(text)[0], rows, picture)
        text = join([text, calls(post)], "\n\n")
        if post.replaces and len(pages(text)) == 1:
            with suppress(discord.NotFound):
                await channel.get_partial_message(post.replaces).edit(content=text)
                return post.replaces
        if post.kind is PostKind.RETOLD:  # the post is gone, or would be too long
            text, rows = await self.outbox.retelling(post.row), []
        return await self._post(post, channel, text, rows, picture)

    async def _draw(self, post: Post) -> Picture | None:
        try:
            return await self.outbox.picture(post.table)
        except Exception:
            log.exception("The picture for table %s failed", post.table.id)
            return None

    async def _post(
        self,
        post: Post,
        channel: discord.abc.Messageable,
        text: Prose,
        rows: Rows,
        picture: Picture | None,
    ) -> int:
        """Send text of any length; the picture and the controls go with its last page."""
        awaited = (post.table.user_at(prompt.seat) for prompt in post.prompts)
        pings = discord.AllowedMentions(users=[discord.Object(user) for user in awaited if user])

        async def send(number: int, page: Prose, **extras: Any) -> int:
            # With the same nonce, Discord answers a retry with the message that it already has.
            nonce = f"{post.table.id}{post.row.id:x}-{number}"
            return (await channel.send(page, nonce=nonce, allowed_mentions=pings, **extras)).id

        *earlier, last = pages(text, 1_900)
        for number, page in enumerate(earlier, 1):
            await send(number, page)
        if picture:
            with suppress(discord.Forbidden):
                return await send(0, last, view=view_of(rows), file=replies.attachment(picture))
            last = join([last, _NO_PICTURE])
        return await send(0, last, view=view_of(rows))

    async def _show_status(
        self,
        post: Post,
        channel: discord.PartialMessageable,
        text: Prose,
        rows: Rows,
        picture: Picture | None,
    ) -> int:
        if post.replaces:
            message = channel.get_partial_message(post.replaces)
            files = [replies.attachment(picture)] if picture else []
            try:
                try:
                    await message.edit(content=text, view=view_of(rows), attachments=files)
                except discord.Forbidden:
                    await message.edit(content=text, view=view_of(rows), attachments=[])
            except discord.HTTPException as error:
                if error.code not in (_UNKNOWN_MESSAGE, _TOO_MANY_EDITS, _ARCHIVED):
                    raise
            else:
                await self._unpin_if_over(post, message)
                return message.id
        message_id = await self._post(post, channel, text, rows, picture)
        with suppress(discord.HTTPException):  # no permission, or the channel's pins are full
            await channel.get_partial_message(message_id).pin()
        return message_id

    async def _unpin_if_over(self, post: Post, message: discord.PartialMessage) -> None:
        if post.table.is_over:
            with suppress(discord.HTTPException):
                await message.unpin()


def _passing_trouble(error: Exception, *, secret: bool) -> str:
    """Why a post should be tried again later; nothing if it can never be sent."""
    if isinstance(error, discord.Forbidden | discord.NotFound):
        # A closed inbox must not hold up the channel.
        if secret:
            return ""
        if error.code == _UNKNOWN_CHANNEL:
            return "the table's channel no longer exists. /table end closes the table."
        return "I need View Channel and Send Messages in the table's channel. The posts will wait."
    if isinstance(error, discord.HTTPException) and error.status < 500 and error.status != 429:
        return ""
    if isinstance(error, replies.UNREACHABLE):
        return "Discord did not take the post. I will try again shortly."
    return ""
