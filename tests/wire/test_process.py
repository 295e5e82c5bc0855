"""The real `turnkeeper run`, in a process of its own."""

from benchmarks.wire import BotProcess, StandIn
from tests.wire.room import PATIENCE

SYNC = "PUT", "/applications/{application}/commands"


async def test_the_process_logs_in_syncs_once_and_plays_on_after_being_killed(tmp_path):
    async with StandIn(keep_uploads=True, rates=None, deadline=PATIENCE) as discord:
        gm, ann, bo = map(discord.add_user, ("Gem", "Ann", "Bo"))
        server = discord.add_server("Club", gm)
        server.add_member(ann, bo)
        channel = discord.add_channel(server, "games")
        async with BotProcess(discord, tmp_path) as bot:
            assert await discord.slash(gm, channel, "intrigue new").answered()
            [lobby] = channel.pinned
            for player in (ann, bo):
                discord.press(player, lobby, lobby.control("Join"))
                await discord.until(lambda name=player.name: name in lobby.content)
            assert await discord.slash(gm, channel, "table start").answered()
            await discord.until(lambda: lobby.uploads)
            assert lobby.uploads[0].data.startswith(b"\x89PNG")
            discord.dm(ann, "", files=[("note.txt", b"retract")])
            await discord.until(lambda: ann.inbox.last.author.is_bot)

            await bot.kill()
            await bot.start()
            asked = discord.autocomplete(gm, channel, "gm reply", "player", "a")
            assert await asked.answered()
            assert [choice["name"] for choice in asked.choices] == ["Ann"]
            assert await bot.terminate() == 0
        assert (discord.requests[SYNC], discord.breaches) == (1, [])
        assert "ERROR" not in bot.log
