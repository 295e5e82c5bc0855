"""A simulated server with the bot in it, a GM and some players."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager

import discord
import simcord
from simcord.backend.serializers import guild_create_payload

from cogs.kit.client import Turnkeeper

PEOPLE = ("GM", "Ann", "Bo", "Cy", "Dee")
CHANNELS = ("table-1", "table-2", "table-3")

# simcord looks for quiet every 50 ms, which would be most of the time that a command takes.
assert simcord.Env._settle_internal.__kwdefaults__ is not None
simcord.Env._settle_internal.__kwdefaults__["idle"] = 0.002


class World:
    def __init__(self, env: simcord.Env, new_bot: Callable[[], Awaitable[Turnkeeper]]) -> None:
        self.env, self._new_bot = env, new_bot
        env.backend.bot_user.name = "Turnkeeper"
        self.guild = env.create_guild("Sandbox")
        self.channels = {name: self.guild.create_text_channel(name) for name in CHANNELS}
        self.people = {name: self.guild.add_member(env.create_user(name)) for name in PEOPLE}

    @property
    def rooms(self) -> dict[str, simcord.ChannelHandle]:
        """The channels, and any threads that the bot has made in them."""
        threads = (thread for channel in self.channels.values() for thread in channel.threads)
        return self.channels | {str(thread.name): thread for thread in threads}

    async def invite_bot(self, guild: simcord.GuildHandle) -> None:
        """simcord presents a new server as one that is back from an outage, not as a joining."""
        backend = self.env.backend
        server = dict(guild_create_payload(backend, backend.get_guild(guild.id)))
        del server["unavailable"]
        backend.emit("GUILD_CREATE", server)
        await self.env.settle()

    async def restart_bot(self) -> None:
        await self.env.restart_bot(await self._new_bot())


def simulated_clock() -> float:
    return discord.utils.utcnow().timestamp()


@asynccontextmanager
async def open_world(new_bot: Callable[[], Awaitable[Turnkeeper]]) -> AsyncIterator[World]:
    env = simcord.Env(await new_bot(), settle_timeout=120)
    await env.start()
    try:
        world = World(env, new_bot)
        await env.settle()
        yield world
    finally:
        await env.shutdown()
