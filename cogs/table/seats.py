"""Sitting down at a table, starting its game, and getting up again."""

from collections.abc import Iterable
from typing import Annotated

from discord import app_commands

from cogs.kit import replies
from cogs.kit.cog import Cog
from cogs.kit.controls import TextBox, control, menus, option
from cogs.kit.suggestions import Asking, Suggested
from cogs.kit.visit import Interaction, Visit
from engine.core.lobby import Join, Leave, Start
from engine.core.prose import Prose
from engine.core.refusal import Refusal
from engine.tables.actions import (
    AddComputer,
    Automate,
    Autopilot,
    EndTable,
    Narrate,
    Resign,
    TakeSeat,
    Undo,
)
from engine.tables.people import People
from engine.tables.table import Stage


def _computers(asking: Asking) -> Iterable[str]:
    return asking.table.game.computers


class Seats(Cog):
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
            question = "You would lose your place. With /table resign, someone else can have it."
            await visit.confirm(question, "Leave the game", sure)
        else:
            await visit.act(Leave())

    @app_commands.command(description=Resign.help())
    async def resign(self, interaction: Interaction) -> None:
        await self.visit(interaction, self.give_notice)

    @control("resign")
    async def give_notice(self, visit: Visit) -> None:
        if visit.address.argument or (await visit.table()).actor(visit.person.id).seat is None:
            await visit.act(Resign())
        else:
            question = "You would lose your seat. To take a break instead, use /table autopilot."
            await visit.confirm(question, "Resign", visit.address.to("resign", "sure"))

    @app_commands.command(description=Autopilot.help())
    @app_commands.describe(on="False takes it back")
    async def autopilot(self, interaction: Interaction, on: bool = True) -> None:
        await self.act(interaction, Autopilot(on=on))

    @app_commands.command(description=TakeSeat.help())
    async def substitute(self, interaction: Interaction) -> None:
        await self.visit(interaction, self.take_open_seat)

    @control("substitute")
    async def take_open_seat(self, visit: Visit) -> None:
        offered = [seat for seat in (await visit.table()).seats if seat.offered]
        if visit.values or len(offered) < 2:
            await visit.act(TakeSeat(seat=next(iter(visit.values), None)))
            return
        options = [option(seat.name, seat.number) for seat in offered]
        rows = menus("Choose a seat", visit.address.to("substitute"), options)
        await visit.reply(Prose("Whose seat will you take?"), rows)

    @app_commands.command(description="Join the waiting list, to be called when a seat is open")
    @app_commands.describe(on="False takes your name off it")
    async def wait(self, interaction: Interaction, on: bool = True) -> None:
        async def enrol(visit: Visit) -> None:
            await People(self.bot.tables).wait_for_seat(visit.address.table_id, visit.person, on=on)
            done = "I will ping you when a seat is open." if on else "You are off the waiting list."
            await visit.reply(Prose(done))

        await self.visit(interaction, enrol)

    @app_commands.command(description=Undo.help())
    async def undo(self, interaction: Interaction) -> None:
        await self.act(interaction, Undo())

    @control("undo")
    async def take_back(self, visit: Visit) -> None:
        await visit.act(Undo())

    @control("wake")
    async def wake(self, visit: Visit) -> None:
        await replies.defer(visit.interaction)
        await People(self.bot.tables).wake(visit.address.table_id, visit.person)
        await self.bot.flush(visit.address.table_id)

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
        number = (await self.bot.tables.history(table)).step(step).number
        offered = await self.bot.courier.outbox.story_so_far(table, number)
        words = TextBox("words", "What the table hears", text=offered, required=True)
        await visit.ask("Rewrite the story", visit.address, words)
