"""Answering an interaction, whatever has been said to it already."""

import io
import logging
import secrets
from contextlib import suppress
from typing import Any

import aiohttp
import discord

from cogs.kit.controls import Rows, view_of
from cogs.kit.paging import pages
from engine.core.game import Picture
from engine.core.prose import Prose, plain, say, shortened
from engine.core.refusal import Refusal

log = logging.getLogger(__name__)

UNREACHABLE = (discord.HTTPException, aiohttp.ClientError, OSError, TimeoutError)
"""All the ways in which a request can fail; discord.py wraps only some of them."""

_MOST_PAGES = 4


def attachment(picture: Picture) -> discord.File:
    alt_text = shortened(picture.alt_text, 1024)
    return discord.File(io.BytesIO(picture.png), "picture.png", description=alt_text)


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
) -> None:
    """Answer, privately unless told otherwise. A very long answer comes as a file."""
    parts, files = pages(text), [attachment(picture)] if picture else []
    if len(parts) > _MOST_PAGES:
        files.append(discord.File(io.BytesIO(plain(text).encode()), "in-full.txt"))
        parts = [pages(text, 900)[0], pages(text, 900)[-1]]
        parts = [say("{} …\n… {}\n-# All of it is in the file.", *parts)]
    for number, part in enumerate(parts, 1):
        extras: dict[str, Any] = {"files": files} if files and number == len(parts) else {}
        if rows and number == len(parts):
            extras["view"] = view_of(rows)
        if interaction.response.is_done():
            await interaction.followup.send(part, ephemeral=not public, **extras)
        else:
            await interaction.response.send_message(part, ephemeral=not public, **extras)


def on_private_message(interaction: discord.Interaction) -> bool:
    return interaction.message is not None and interaction.message.flags.ephemeral


async def show_panel(
    interaction: discord.Interaction, text: Prose, rows: Rows = (), picture: Picture | None = None
) -> None:
    """Show a private panel, in place of the one that was pressed if there is one."""
    if not on_private_message(interaction) or len(pages(text)) > 1:
        await reply(interaction, text, rows, picture)
        return
    view, files = view_of(rows), [attachment(picture)] if picture else []
    if interaction.response.is_done():
        await interaction.edit_original_response(content=text, view=view, attachments=files)
    else:
        await interaction.response.edit_message(content=text, view=view, attachments=files)


async def explain(interaction: discord.Interaction, error: BaseException, rows: Rows = ()) -> None:
    """The one error handler: a refusal is shown privately; a bug is logged, with an apology."""
    if isinstance(error, Refusal):
        text = say("✋ {}", str(error))
    else:
        reference = secrets.token_hex(4)
        log.error("Bug %s", reference, exc_info=error)
        done = interaction.extras.get("committed")
        effect = "Your move was saved" if done else "Nothing was changed"
        text = say("Sorry, that went wrong on my side. {}. Reference: `{}`", effect, reference)
    with suppress(*UNREACHABLE):
        await reply(interaction, text, rows)
