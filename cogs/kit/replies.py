"""Answering an interaction, whatever has been said to it already."""

import io
import logging
import secrets
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

import discord

from cogs.kit.acknowledging import defer, respond
from cogs.kit.codes import EXPIRED, UNREACHABLE, Code, is_hiccup, persist
from cogs.kit.controls import Rows, view_of
from cogs.kit.paging import pages
from engine.core.game import Picture
from engine.core.prose import Prose, plain, say, shortened
from engine.core.refusal import Refusal
from engine.tables.tables import Outage

__all__ = [
    "UNREACHABLE",
    "attachment",
    "defer",
    "explain",
    "explanation",
    "on_private_message",
    "reply",
    "send",
    "show_panel",
]

log = logging.getLogger(__name__)

_MOST_PAGES = 4


def attachment(picture: Picture, name: str = "picture") -> discord.File:
    alt_text = shortened(picture.alt_text, 1024)
    return discord.File(io.BytesIO(picture.png), f"{name}.png", description=alt_text)


def _file(name: str, data: bytes) -> discord.File:
    return discord.File(io.BytesIO(data), name)


_Files = Sequence[Callable[[], discord.File]]
"""Sending uses a file up, so each attempt makes its own."""


@dataclass(frozen=True)
class _Page:
    text: Prose
    rows: Rows = ()
    files: _Files = ()

    async def send_by(self, send: Callable[..., Awaitable[object]], **options: Any) -> None:
        if self.rows:
            options["view"] = view_of(self.rows)
        if self.files:
            options["files"] = [make() for make in self.files]
        await send(self.text, **options)

    async def post(self, channel: discord.abc.Messageable) -> None:
        await persist(partial(self.send_by, channel.send, nonce=secrets.token_hex(8)))


def _pages(text: Prose, rows: Rows, files: _Files = ()) -> list[_Page]:
    """The controls and files go with the last page. A very long text comes as a file."""
    *earlier, last = pages(text)
    if len(earlier) < _MOST_PAGES:
        return [*map(_Page, earlier), _Page(last, rows, files)]
    first, *_, last = pages(text, 900)
    ends = say("{} …\n… {}\n-# All of it is in the file.", first, last)
    return [_Page(ends, rows, [*files, partial(_file, "in-full.txt", plain(text).encode())])]


async def send(channel: discord.abc.Messageable, text: Prose, rows: Rows = ()) -> None:
    """Answer a DM."""
    for page in _pages(text, rows):
        await page.post(channel)


async def reply(
    interaction: discord.Interaction,
    text: Prose,
    rows: Rows = (),
    picture: Picture | None = None,
    *,
    public: bool = False,
    file: tuple[str, bytes] | None = None,
) -> None:
    """Answer, privately unless told otherwise. If it is too late to, send an ordinary message."""
    files = [partial(attachment, picture)] if picture else []
    files += [partial(_file, *file)] if file else []
    for page in _pages(text, rows, files):
        try:
            await _answer(interaction, page, public=public)
        except discord.HTTPException as error:
            if error.code not in EXPIRED:
                raise
            with suppress(discord.Forbidden):
                await page.post(_channel_of(interaction) if public else interaction.user)


async def _answer(interaction: discord.Interaction, page: _Page, *, public: bool) -> None:
    by = partial(page.send_by, ephemeral=not public)
    if await respond(interaction, partial(by, interaction.response.send_message)):
        return
    if public and interaction.extras.pop("thinking privately", False):
        with suppress(*UNREACHABLE):
            await interaction.delete_original_response()  # or the answer would take its privacy
    await persist(partial(by, interaction.followup.send))


def _channel_of(interaction: discord.Interaction) -> discord.abc.Messageable:
    return interaction.client.get_partial_messageable(interaction.channel_id or 0)


def on_private_message(interaction: discord.Interaction) -> bool:
    return interaction.message is not None and interaction.message.flags.ephemeral


async def show_panel(
    interaction: discord.Interaction,
    text: Prose,
    rows: Rows = (),
    picture: Picture | None = None,
    *,
    in_dms_too: bool = False,
) -> None:
    """Show a private panel, in place of the one that was pressed if there is one."""
    in_dms = in_dms_too and interaction.guild_id is None and interaction.message is not None
    if not (in_dms or on_private_message(interaction)) or len(pages(text)) > 1:
        await reply(interaction, text, rows, picture)
        return

    async def redraw(edit: Callable[..., Awaitable[object]]) -> None:
        files = [attachment(picture)] if picture else []
        await edit(content=text, view=view_of(rows), attachments=files)

    try:
        if not await respond(interaction, partial(redraw, interaction.response.edit_message)):
            await persist(partial(redraw, interaction.edit_original_response))
    except discord.HTTPException as error:
        if error.code not in (*EXPIRED, Code.UNKNOWN_MESSAGE):
            raise
        await reply(interaction, text, rows, picture)


def explanation(error: BaseException, *, committed: bool = False) -> Prose:
    """The one error handler: a refusal is shown; a bug is logged, with an apology."""
    if isinstance(error, Refusal):
        return say("✋ {}", str(error))
    effect = "Your move was saved" if committed else "Nothing was changed"
    if isinstance(error, Outage):
        log.warning("Someone was turned away, because %s", str(error))
        if error.in_doubt and not committed:
            effect = "See /table status before you try again: that may have been saved"
        return say("⚠️ I cannot go on just now, because {}. {}. Tell the bot's host.", error, effect)
    if is_hiccup(error) or isinstance(error, discord.DiscordServerError):
        log.warning("An answer did not reach Discord: %r", error)
        return say("⚠️ I could not get through to Discord just then. {}.", effect)
    reference = secrets.token_hex(4)
    log.error("Bug %s", reference, exc_info=error)
    return say("Sorry, that went wrong on my side. {}. Reference: `{}`", effect, reference)


async def explain(interaction: discord.Interaction, error: BaseException, rows: Rows = ()) -> None:
    text = explanation(error, committed=bool(interaction.extras.get("committed")))
    with suppress(*UNREACHABLE):
        await reply(interaction, text, rows)
