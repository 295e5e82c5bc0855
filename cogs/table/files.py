"""Taking a table away as a file, and bringing one back."""

import discord
from discord import app_commands

from cogs.kit import replies
from cogs.kit.cog import Cog
from cogs.kit.permissions import check_can_host
from cogs.kit.visit import Interaction, Visit, person_behind, place_of
from engine.core.prose import Prose
from engine.core.text import check_file_size
from engine.tables import transfer


class Files(Cog):
    @app_commands.command(description="Save this game as a file")
    @app_commands.describe(secrets="Needed to resume a game that has any. The table is told")
    async def export(self, interaction: Interaction, secrets: bool = False) -> None:
        async def save(visit: Visit) -> None:
            table_id = visit.address.table_id
            file = await transfer.export(self.bot.tables, table_id, visit.person, secrets=secrets)
            await self.bot.courier.deliver(table_id)
            text = Prose(
                "`/table import` carries on from this file, in any channel, with new dice."
            )
            if not file.resumable:
                text = Prose(
                    "This file holds no secrets, so **the game cannot be resumed** from it."
                )
            await replies.reply(visit.interaction, text, file=(file.name, file.data))

        await self.visit(interaction, save)

    @app_commands.command(name="import", description="Carry on with an exported game, here")
    @app_commands.describe(file="From /table export")
    async def bring_back(self, interaction: Interaction, file: discord.Attachment) -> None:
        place, person = place_of(interaction), person_behind(interaction)
        check_can_host(interaction)
        check_file_size(file.size, transfer.MAX_FILE_BYTES)
        await replies.defer(interaction)
        table = await transfer.import_table(self.bot.tables, await file.read(), place, person)
        interaction.extras["committed"] = True
        await replies.reply(interaction, Prose("You are its GM. Players press **Take a seat**."))
        await self.bot.flush(table.id)
