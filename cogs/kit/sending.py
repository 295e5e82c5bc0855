"""Sending one post to Discord, and what to make of Discord's refusals."""

import logging
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any

import discord

from cogs.kit import replies
from cogs.kit.calls import called, calls
from cogs.kit.controls import Address, Rows, button, view_of
from cogs.kit.paging import pages
from cogs.kit.posts import controls_for, departure
from engine.core.game import Picture
from engine.core.prose import Prose, join, say
from engine.core.seats import GM, SeatId
from engine.tables.accounts import is_quiet
from engine.tables.notices import About
from engine.tables.outbox import Outbox, Post, PostKind, PostRow
from engine.tables.snapshots import Damaged
from engine.tables.timekeeping import Timekeeper

if TYPE_CHECKING:
    from cogs.kit.client import Turnkeeper

log = logging.getLogger(__name__)

_NO_PICTURE = Prose("-# The picture could not be shown. `/table map` has it in words too.")
_UNKNOWN_MESSAGE, _TOO_MANY_EDITS, _ARCHIVED = 10008, 30046, 50083
_UNKNOWN_CHANNEL, _DMS_TOO_FAST, _AUTOMOD = 10003, 40003, 200000
_MOST_FILES, _MOST_PINGS = 10, 100
_PICTURES_KEPT = 256
_LATER = "Discord did not take the post. I will try again shortly."
_STRANDED = (
    "⏸️ The channel of your table **{}** was deleted, so I have paused the game. Nothing is lost: "
    "give `/gm move` in another channel, and then `/gm clock resume`."
)


class Sender:
    def __init__(self, client: "Turnkeeper", outbox: Outbox) -> None:
        self._client, self._outbox = client, outbox
        self._drawn: dict[str, tuple[int, Picture]] = {}

    async def failed(self, row: PostRow, error: Exception) -> str:
        """Keep the post for later and say why, or give up on it and say nothing."""
        if trouble := _passing_trouble(error, secret=row.seat is not None):
            log.warning("A post for table %s must wait: %r", row.table_id, error)
            await self._outbox.postpone(row)
            if getattr(error, "code", None) == _UNKNOWN_CHANNEL:
                await self.strand(row.table_id)
        else:
            await self._give_up(row, error)
        return trouble

    async def strand(self, table_id: str) -> None:
        """Pause a table whose channel is gone, and tell its GM what to do."""
        if await Timekeeper(self._client.tables).strand(table_id, "its channel was deleted"):
            table = await self._client.tables.get(table_id)
            with suppress(*replies.UNREACHABLE):
                inbox = await self._client.inbox_of(table.row.gm_id)
                await inbox.send(say(_STRANDED, table.title))

    async def _give_up(self, row: PostRow, error: Exception) -> None:
        """Skip a post that can never be sent, and let the table know how to see what it missed."""
        blocked = isinstance(error, discord.HTTPException) and error.code == _AUTOMOD
        expected = blocked or isinstance(error, discord.Forbidden | Damaged)
        level = logging.WARNING if expected else logging.ERROR
        log.log(level, "Post %s of table %s cannot be sent", row.id, row.table_id, exc_info=error)
        await self._outbox.abandon(row)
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

    async def send(self, post: Post) -> int | None:
        table = post.table
        quiet = (
            post.kind is PostKind.STEP and post.row.seat is None and is_quiet(table, post.events)
        )
        if quiet or not post.text:
            return None
        channel = self._client.get_partial_messageable(table.place.channel_id)
        rows, pictures = await controls_for(self._client, post), await self._illustrations(post)
        if post.notice and post.notice.about in (About.REMINDER, About.OVERDUE):
            await self._report_departures(post, post.notice.seats)
        if post.row.seat is not None:
            try:
                return await self._whisper(post, rows, pictures)
            except discord.Forbidden:
                if post.notice is None:
                    raise  # a secret; but a call can as well be made in the channel

        text, board = post.text, None
        if post.shows_board:
            board = await self._board(post)
            text = text if board else join([text, _NO_PICTURE])
        if post.is_status:
            return await self._show_status(post, channel, _one_page(text), rows, board)
        text = join([text, calls(post)], "\n\n")
        if post.replaces and len(pages(text)) == 1:
            with suppress(discord.NotFound):
                await channel.get_partial_message(post.replaces).edit(content=text)
                return post.replaces
        if post.kind is PostKind.RETOLD:  # the post is gone, or would be too long
            text, rows = await self._outbox.retelling(post.row), []
        message_id = await self._post(post, channel, text, rows, [board, *pictures])
        if board and not pictures and table.settings.pictures == "latest post":
            await self._keep_only_latest(post, channel, message_id)
        return message_id

    async def _whisper(self, post: Post, rows: Rows, pictures: Sequence[Picture]) -> int | None:
        if post.recipient is None:
            return None
        inbox = await self._client.inbox_of(post.recipient)
        text = join([post.text, say("-# {}", post.table.title)])
        return await self._post(post, inbox, text, rows, pictures)

    async def _report_departures(self, post: Post, seats: Sequence[SeatId]) -> None:
        """Without a privileged intent nobody says who has left, so the quiet are looked up."""
        table = post.table
        for seat in (seat for seat in seats if seat != GM and not table.seat(seat).offered):
            with suppress(*replies.UNREACHABLE):
                try:
                    await self._client.http.get_member(
                        table.place.server_id, table.user_at(seat) or 0
                    )
                except discord.NotFound:
                    text, rows = departure(table, seat)
                    await self._client.get_partial_messageable(table.place.channel_id).send(
                        text,
                        view=view_of(rows),
                        nonce=f"{table.id}{post.row.id:x}+{seat}",
                        allowed_mentions=_only([table.row.gm_id]),
                    )

    async def _board(self, post: Post) -> Picture | None:
        """A step's post and the status message after it show the same one."""
        table = post.table
        step, picture = self._drawn.pop(table.id, (None, None))
        if picture is None or step != table.step.number:
            try:
                picture = await self._outbox.picture(table)
            except Exception:
                log.exception("The picture for table %s failed", table.id)
                return None
        if not post.is_status:
            self._drawn[table.id] = table.step.number, picture
            if len(self._drawn) > _PICTURES_KEPT:
                del self._drawn[next(iter(self._drawn))]
        return picture

    async def _illustrations(self, post: Post) -> list[Picture]:
        try:
            return await self._outbox.illustrations(post)
        except Exception:
            log.exception("An illustration for table %s failed", post.table.id)
            return []

    async def _keep_only_latest(
        self, post: Post, channel: discord.PartialMessageable, message_id: int
    ) -> None:
        await self._client.tables.store.picture_shown(post.table.id, message_id)
        if (earlier := post.table.row.picture_message_id) and earlier != message_id:
            with suppress(*replies.UNREACHABLE):
                await channel.get_partial_message(earlier).edit(attachments=[])

    async def _post(
        self,
        post: Post,
        channel: discord.abc.Messageable,
        text: Prose,
        rows: Rows,
        pictures: Sequence[Picture | None],
    ) -> int:
        """Send text of any length; the pictures and the controls go with its last page."""
        pings = _only(called(post))

        async def send(number: int, page: Prose, **extras: Any) -> int:
            # With the same nonce, Discord answers a retry with the message that it already has.
            nonce = f"{post.table.id}{post.row.id:x}-{number}"
            return (await channel.send(page, nonce=nonce, allowed_mentions=pings, **extras)).id

        *earlier, last = pages(text, 1_900)
        for number, page in enumerate(earlier, 1):
            await send(number, page)
        if shown := [picture for picture in pictures if picture][:_MOST_FILES]:
            files = [replies.attachment(p, f"picture{at or ''}") for at, p in enumerate(shown)]
            with suppress(discord.Forbidden):
                return await send(0, last, view=view_of(rows), files=files)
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
            redrawn: dict[str, Any] = {"attachments": files} if post.shows_board else {}
            try:
                try:
                    await message.edit(content=text, view=view_of(rows), **redrawn)
                except discord.Forbidden:
                    await message.edit(content=text, view=view_of(rows), attachments=[])
            except discord.HTTPException as error:
                if error.code not in (_UNKNOWN_MESSAGE, _TOO_MANY_EDITS, _ARCHIVED):
                    raise
            else:
                await self._unpin_if_over(post, message)
                return message.id
        message_id = await self._post(post, channel, text, rows, [picture])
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
            return "the table's channel no longer exists. Give /gm move in another one."
        return "I need View Channel and Send Messages in the table's channel. The posts will wait."
    if isinstance(error, discord.HTTPException) and error.status < 500:
        return _LATER if error.status == 429 or error.code == _DMS_TOO_FAST else ""
    return _LATER if isinstance(error, replies.UNREACHABLE) else ""


def _only(users: Iterable[int]) -> discord.AllowedMentions:
    once_each = [discord.Object(user) for user in dict.fromkeys(users)]
    return discord.AllowedMentions(users=once_each[:_MOST_PINGS])


def _one_page(status: Prose) -> Prose:
    first, *rest = pages(status, 1_850)
    return join([first, rest and Prose("-# … `/table status` has the rest.")])
