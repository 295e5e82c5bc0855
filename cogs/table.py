"""`/table`, and the controls that every game's posts carry."""

from collections.abc import Iterable
from typing import Annotated

from discord import ChannelType, Member, app_commands
from discord.ext import commands

from cogs.kit import replies
from cogs.kit.cog import Cog
from cogs.kit.controls import TextBox, button, control
from cogs.kit.posts import status_controls
from cogs.kit.suggestions import Asking, Suggested
from cogs.kit.visit import Interaction, Visit
from engine.core.lobby import Join, Leave, Start
from engine.core.prose import Prose, counted, join, say
from engine.core.refusal import Refusal
from engine.tables.actions import AddComputer, Automate, EndTable, Narrate
from engine.tables.status import status, waiting_for
from engine.tables.table import Stage, Table


def _computers(asking: Asking) -> Iterable[str]:
    return asking.table.game.computers


class TableCog(Cog, commands.GroupCog, name="table", description="Whichever game is at this table"):
    @app_commands.command(description="Show the map, the players and whose move it is")
    async def status(self, interaction: Interaction) -> None:
        await self.visit(interaction, self.show_status)

    @control("status")
    async def show_status(self, visit: Visit) -> None:
        table = await visit.table()
        picture = await self.bot.courier.outbox.picture(table, table.viewer(visit.person.id))
        await visit.reply(status(table), await status_controls(self.bot, table), picture)

    @app_commands.command(description="Show the map as it is now")
    @app_commands.describe(in_words="As text, for screen readers")
    async def map(self, interaction: Interaction, in_words: bool = False) -> None:
        await self.visit(interaction, self.map_in_words if in_words else self._map)

    async def _map(self, visit: Visit) -> None:
        table = await visit.table()
        picture = await self.bot.courier.outbox.picture(table, table.viewer(visit.person.id))
        words = button("Map in words", visit.address.to("words"))
        await visit.reply(waiting_for(table), [[words]], picture)

    @control("words")
    async def map_in_words(self, visit: Visit) -> None:
        table = await visit.table()
        await visit.reply(table.game.describe(table.view(table.viewer(visit.person.id))))

    @app_commands.command(description="List this server's tables, or in a DM your own")
    async def list(self, interaction: Interaction) -> None:
        await replies.defer(interaction)
        if interaction.guild_id is None:
            tables = await self.bot.tables.of_user(interaction.user.id)
        else:
            tables = await self.bot.tables.on_server(interaction.guild_id)
        lines = [_listing(table) for table in tables if _may_see(interaction, table)]
        await replies.reply(
            interaction, join(lines) or Prose("No tables are open. `/help` lists the games.")
        )

    @app_commands.command(description=Join.help())
    @app_commands.describe(salt="Any text, to mix into the table's dice before the game starts")
    async def join(self, interaction: Interaction, salt: str = "") -> None:
        await self.visit(interaction, lambda visit: self.take_seat(visit, salt))

    @control("join")
    async def take_seat(self, visit: Visit, salt: str = "") -> None:
        await replies.defer(visit.interaction)
        cog = self.bot.game_cogs[(await visit.table()).game.key]
        await visit.act(Join(salt=salt), then=cog.welcome)

    @app_commands.command(description=Leave.help())
    async def leave(self, interaction: Interaction) -> None:
        await self.visit(interaction, self.give_up_seat)

    @control("leave")
    async def give_up_seat(self, visit: Visit) -> None:
        table = await visit.table()
        playing = table.stage is Stage.PLAYING and table.actor(visit.person.id).seat is not None
        if playing and not visit.address.argument:
            sure = visit.address.to("leave", "sure")
            await visit.confirm("You would lose your place in this game.", "Leave the game", sure)
        else:
            await visit.act(Leave())

    @app_commands.command(description=AddComputer.help())
    @app_commands.describe(kind="How well it plays")
    async def computer(
        self, interaction: Interaction, kind: Annotated[str, Suggested(_computers)] | None = None
    ) -> None:
        await self.act(interaction, AddComputer(kind=kind))

    @control("computer")
    async def add_computer(self, visit: Visit) -> None:
        await visit.act(AddComputer())

    @app_commands.command(description=Start.help())
    async def start(self, interaction: Interaction) -> None:
        await self.act(interaction, Start())

    @control("start")
    async def start_game(self, visit: Visit) -> None:
        await visit.act(Start())

    @control("automatic")
    async def hand_over(self, visit: Visit) -> None:
        await visit.act(Automate(on=visit.address.argument))

    @app_commands.command(description=EndTable.help())
    async def end(self, interaction: Interaction) -> None:
        await self.visit(interaction, self.end_game)

    @control("end")
    async def end_game(self, visit: Visit) -> None:
        table, person = await visit.table(), visit.person
        if table.is_over:
            raise Refusal("This game is over.")
        if not (table.actor(person.id).is_gm or person.manages_server):
            raise Refusal("Only this table's GM, or someone with Manage Server, may end it.")
        if visit.address.argument:
            await visit.act(EndTable())
        else:
            sure = visit.address.to("end", "sure")
            await visit.confirm("It would end for everyone, and for good.", "End the game", sure)

    @control("retell")
    async def retell(self, visit: Visit) -> None:
        step = int(visit.address.argument)
        if visit.fields:
            await visit.act(Narrate(words=visit.fields["words"], instead_of=step))
            return
        table = await visit.table()
        if not table.actor(visit.person.id).is_gm:
            raise Refusal("Only this table's GM may rewrite the story.")
        offered = await self.bot.courier.outbox.story_so_far(table, step)
        words = TextBox("words", "What the table hears", text=offered, required=True)
        await visit.ask("Rewrite the story", visit.address, words)


def _listing(table: Table) -> Prose:
    players = counted(len(table.seats), "player")
    return say(
        "- <#{}> {}, {}. {}", table.place.channel_id, table.game.title, players, waiting_for(table)
    )


def _may_see(interaction: Interaction, table: Table) -> bool:
    """A table in a channel or a private thread that someone cannot open is not listed for them."""
    actor, guild = table.actor(interaction.user.id), interaction.guild
    if (
        guild is None
        or actor.is_gm
        or actor.seat
        or table.place.channel_id == interaction.channel_id
    ):
        return True
    channel = guild.get_channel_or_thread(table.place.channel_id)
    if channel is None or channel.type is ChannelType.private_thread:
        return interaction.permissions.manage_guild
    return (
        isinstance(interaction.user, Member)
        and channel.permissions_for(interaction.user).view_channel
    )
