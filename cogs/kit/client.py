"""The Discord client: it routes controls, syncs commands and keeps the alarm going."""

import hashlib
import json
import logging
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

import discord
from discord import app_commands
from discord.ext import commands

from cogs.kit import replies
from cogs.kit.alarm import Alarm
from cogs.kit.chooser import Chooser
from cogs.kit.controls import Address, button, submitted
from cogs.kit.delivery import Courier
from cogs.kit.visit import Errand, Interaction, Visit
from engine.core.prose import join, quote
from engine.core.refusal import Refusal
from engine.tables.tables import Stale, Tables

if TYPE_CHECKING:
    from cogs.kit.cog import GameCog

log = logging.getLogger(__name__)


class Tree(app_commands.CommandTree["Turnkeeper"]):
    async def on_error(self, interaction: Interaction, error: app_commands.AppCommandError) -> None:
        await replies.explain(
            interaction, getattr(error, "original", None) or error.__cause__ or error
        )


class Turnkeeper(commands.Bot):
    def __init__(
        self, tables: Tables, cogs: Sequence[Callable[["Turnkeeper"], commands.Cog]]
    ) -> None:
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True, dm_messages=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            max_messages=None,
            tree_cls=Tree,
        )
        self.tables = tables
        self.courier, self.chooser = Courier(self), Chooser()
        self.alarm = Alarm(self)
        self.game_cogs: dict[str, GameCog] = {}
        self._cogs_to_load = cogs
        self._errands: dict[str, Errand] = {"choose": self.chooser.chosen}

    async def load_cogs(self) -> None:
        for cog in self._cogs_to_load:
            await self.add_cog(cog(self))

    def command_list(self) -> list[dict[str, Any]]:
        """Exactly what a sync sends."""
        return [command.to_dict(self.tree) for command in self.tree.get_commands()]

    async def setup_hook(self) -> None:
        await self.load_cogs()
        await self._sync_if_changed()

    async def _sync_if_changed(self) -> None:
        key = f"commands of {self.application_id}"
        digest = hashlib.sha256(
            json.dumps(self.command_list(), sort_keys=True).encode()
        ).hexdigest()
        if await self.tables.store.fact(key) != digest:
            await self.tree.sync()
            await self.tables.store.remember(key, digest)
            log.info("Sent Discord the new command list")

    async def on_ready(self) -> None:
        log.info("Connected as %s", self.user)
        await self.alarm.start(events_replayed=False)

    async def on_resumed(self) -> None:
        await self.alarm.start(events_replayed=True)

    async def on_disconnect(self) -> None:
        if self.is_ready():
            log.info("The connection to Discord dropped, and will be made again")
        await self.alarm.hold()

    async def close(self) -> None:
        await self.alarm.stop()
        await super().close()

    async def on_message(self, message: discord.Message) -> None:
        """There are no prefix commands. The orders cog listens for DMs."""

    def answer(self, name: str, errand: Errand) -> None:
        if self._errands.setdefault(name, errand) != errand:
            raise ValueError(f"Two controls are called {name}")

    async def on_interaction(self, interaction: Interaction) -> None:
        """Buttons, menus and forms all come here, so that none depends on anything in memory."""
        data: Any = interaction.data or {}
        if (address := Address.parse(data.get("custom_id", ""))) is None:
            return
        visit = Visit(interaction, address, data.get("values", ()), submitted(data))
        try:
            if address.name not in self._errands:
                raise Refusal(
                    "That button is from another version of Turnkeeper.", "See /table status."
                )
            await self._errands[address.name](visit)
        except Exception as error:
            refused = bool(visit.fields) and not interaction.extras.get("committed")
            keep = refused and not isinstance(error, Stale)
            await replies.explain(
                interaction, error, [[button("Edit and try again", address)]] * keep
            )
            if refused and not keep:
                typed = (quote(text) for text in visit.fields.values() if not text.isdecimal())
                await visit.reply(join(["You had written:", *typed]))
        else:
            keep = False
        if visit.fields:
            draft = visit.fields if keep else {}
            await self.tables.store.keep_draft(
                address.table_id, visit.person.id, str(address), draft
            )
