"""The real `turnkeeper run`, in a process of its own."""

import asyncio

import pytest

from benchmarks.wire import BotProcess, StandIn
from tests.wire.room import PATIENCE, Club

pytestmark = pytest.mark.slow

SYNC = "PUT", "/applications/{application}/commands"


async def test_it_plays_finishes_its_move_before_it_stops_and_syncs_only_once(tmp_path):
    async with StandIn(keep_uploads=True, deadline=PATIENCE) as discord:
        club = Club(discord)
        gm, ann, channel = club.gm, club.ann, club.channel
        async with BotProcess(discord, tmp_path) as bot:
            assert await discord.slash(gm, channel, "intrigue new").answered()
            lobby = await discord.until(lambda: channel.pinned and club.status)
            for player in (ann, club.bo):
                discord.press(player, lobby, lobby.control("Join"))
            await discord.until(lambda: "Ann" in lobby.content and "Bo" in lobby.content)
            assert await discord.slash(gm, channel, "table start").answered()
            [picture] = await discord.until(lambda: lobby.uploads)
            assert picture.data.startswith(b"\x89PNG")
            discord.dm(ann, "", files=[("orders.txt", b"attack Nobody")])
            await discord.until(lambda: club.posts("Nobody", ann.inbox))

            held = discord.faults.inject("POST", "/interactions/*", stall="after")
            move = discord.slash(gm, channel, "gm clock pause")
            await discord.until(lambda: held.struck)
            stopping = asyncio.create_task(bot.terminate())
            assert await _turned_away(club)
            held.lift()
            assert await stopping == 0
            assert move.answered_at
            assert len(club.posts("pauses the game")) == 1

            await bot.start()
            asked = discord.autocomplete(gm, channel, "gm reply", "player", "a")
            assert await asked.answered()
            assert [choice["name"] for choice in asked.choices] == ["Ann"]

        assert (discord.requests[SYNC], discord.breaches, discord.rate_limited) == (1, [], {})
        assert "ERROR" not in bot.log


async def _turned_away(club):
    """Ask until the bot says that it is stopping."""
    async with asyncio.timeout(PATIENCE):
        while club.discord.gateway.line():
            asked = club.discord.slash(club.bo, club.channel, "help")
            await asked.answered(20)
            if "restarting" in asked.text:
                return True
    return False
