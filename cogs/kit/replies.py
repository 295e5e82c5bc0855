"""Answering an interaction, whatever has been said to it already."""

import io
import logging
import secrets
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import aiohttp
import discord

from cogs.kit.controls import Rows, view_of
from cogs.kit.paging import pages
from engine.core.game import Picture
from engine.core.prose import Prose, plain, say, shortened
from engine.core.refusal import Refusal
from engine.tables.tables import Outage

log = logging.getLogger(__name__)

UNREACHABLE = (discord.HTTPException, aiohttp.ClientError, OSError, TimeoutError)
"""All the ways in which a request can fail; discord.py wraps only some of them."""

_MOST_PAGES = 4


def attachment(picture: Picture, name: str = "picture") -> discord.File:
    alt_text = shortened(picture.alt_text, 1024)
    return discord.File(io.BytesIO(picture.png), f"{name}.png", description=alt_text)


def _messages(
    text: Prose, rows: Rows, files: list[discord.File]
) -> Iterator[tuple[Prose, dict[str, Any]]]:
    """The controls and files go with the last page. A very long text comes as a file."""
    parts = pages(text)
    if len(parts) > _MOST_PAGES:
        files.append(discord.File(io.BytesIO(plain(text).encode()), "in-full.txt"))
        parts = [pages(text, 900)[0], pages(text, 900)[-1]]
        parts = [say("{} …\n… {}\n-# All of it is in the file.", *parts)]
    for number, part in enumerate(parts, 1):
        extras: dict[str, Any] = {"files": files} if files and number == len(parts) else {}
        if rows and number == len(parts):
            extras["view"] = view_of(rows)
        yield part, extras


async def send(channel: discord.abc.Messageable, text: Prose, rows: Rows = ()) -> None:
    """Answer a DM."""
    for part, extras in _messages(text, rows, []):
        await channel.send(part, **extras)


async def defer(interaction: discord.Interaction) -> None:
    """Buy time, privately. A press on a message shows no "thinking" line."""
    if not interaction.response.is_done():
        await interaction.response.defer(ephemeral=True, thinking=interaction.message is None)


async def reply(
    interaction: discord.Interaction,
    text: Prose,
    rows: Rows = (),
    picture: Picture | None = None,
    *,
    public: bool = False,
    file: tuple[str, bytes] | None = None,
) -> None:
    """Answer, privately unless told otherwise."""
    files = [attachment(picture)] if picture else []
    files += [discord.File(io.BytesIO(file[1]), file[0])] if file else []
    for part, extras in _messages(text, rows, files):
        if interaction.response.is_done():
            await interaction.followup.send(part, ephemeral=not public, **extras)
        else:
            await interaction.response.send_message(part, ephemeral=not public, **extras)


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
    view, files = view_of(rows), [attachment(picture)] if picture else []
    if interaction.response.is_done():
        await interaction.edit_original_response(content=text, view=view, attachments=files)
    else:
        await interaction.response.edit_message(content=text, view=view, attachments=files)


def explanation(error: BaseException, *, committed: bool = False) -> Prose:
    """The one error handler: a refusal is shown; a bug is logged, with an apology."""
    if isinstance(error, Refusal):
        return say("✋ {}", str(error))
    if isinstance(error, Outage):
        log.warning("Someone was turned away, because %s", str(error))
        effect = "Your move was saved" if committed else "Nothing was changed"
        if error.in_doubt and not committed:
            effect = "See /table status before you try again: that may have been saved"
        return say("⚠️ I cannot go on just now, because {}. {}. Tell the bot's host.", error, effect)
    reference = secrets.token_hex(4)
    log.error("Bug %s", reference, exc_info=error)
    effect = "Your move was saved" if committed else "Nothing was changed"
    return say("Sorry, that went wrong on my side. {}. Reference: `{}`", effect, reference)


async def explain(interaction: discord.Interaction, error: BaseException, rows: Rows = ()) -> None:
    text = explanation(error, committed=bool(interaction.extras.get("committed")))
    with suppress(*UNREACHABLE):
        await reply(interaction, text, rows)
