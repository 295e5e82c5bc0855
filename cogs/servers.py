"""What Discord does to tables: channels are deleted, and servers add and remove the bot."""

import discord
from discord.ext import commands

from cogs.kit.cog import Cog
from engine.tables.tables import Shards


class ServersCog(Cog):
    async def cog_load(self) -> None:
        await super().cog_load()
        self.bot.alarm.after_outage.append(self._take_stock)

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        for room in (channel, *getattr(channel, "threads", ())):
            await self._strand(room.id)

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._strand(event.thread_id)

    async def _strand(self, channel_id: int) -> None:
        if table := await self.bot.tables.in_channel(channel_id):
            await self.bot.courier.strand(table.id)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._removed_from(guild.id)

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.bot.tables.store.servers.update(guild.id, removed_at=None)

    async def _take_stock(self, shard: Shards) -> None:
        """Servers may come and go while the bot is down. One that is only down is listed."""
        tables, present = self.bot.tables, {guild.id for guild in self.bot.guilds}
        for server_id, removed_at in (await tables.store.servers.removal_times()).items():
            if server_id in present and removed_at:
                await tables.store.servers.update(server_id, removed_at=None)
            elif server_id in shard and server_id not in present and not removed_at:
                await self._removed_from(server_id)

    async def _removed_from(self, server_id: int) -> None:
        tables = self.bot.tables
        await tables.store.servers.update(server_id, removed_at=tables.now())
        for table in await tables.on_server(server_id):
            await self.bot.courier.strand(table.id, "I was removed from its server")
