"""`/gm`: what only a table's GM may do. The engine checks the right, whatever Discord shows."""

from collections.abc import Iterable
from typing import Annotated

from discord import app_commands
from discord.ext import commands

from cogs.kit.cog import Cog
from cogs.kit.suggestions import Asking, Suggested
from cogs.kit.visit import Interaction, Visit
from engine.core.house_rules import HouseRule, HouseRules
from engine.core.prose import Prose, join, say
from engine.tables.actions import Automate, Pause, RemoveSeat, ResetRule, SetRule


def _rules(asking: Asking) -> dict[str, str]:
    rules = asking.table.rules.described()
    return {name: f"{rule.value}. {rule.description}" for name, rule in rules.items()}


def _values(asking: Asking) -> Iterable[str]:
    rule = asking.table.rules.find(asking.options.name or "")
    low, high = map(int, rule.bounds or (1, 0))
    return [rule.value, *rule.words, *map(str, range(low, high + 1))]


def _players(asking: Asking) -> Iterable[str]:
    return [seat.name for seat in asking.table.seats]


RuleName = Annotated[str, Suggested(_rules)]


class GmCog(Cog, commands.GroupCog, name="gm", description="For this table's GM"):
    rule = app_commands.Group(name="rule", description="House rules")
    seat = app_commands.Group(name="seat", description="Who sits at the table")
    clock = app_commands.Group(name="clock", description="When the game moves")

    @rule.command(name="show", description="List the house rules, or explain one")
    @app_commands.describe(name="Which rule")
    async def show_rule(self, interaction: Interaction, name: RuleName | None = None) -> None:
        async def show(visit: Visit) -> None:
            rules = (await visit.table()).rules
            shown = [rules.find(name)] if name else rules.described().values()
            await visit.reply(join(_explained(rules, rule, in_full=bool(name)) for rule in shown))

        await self.visit(interaction, show)

    @rule.command(name="set", description=SetRule.help())
    @app_commands.describe(name="Which rule", value="Its new value")
    async def set_rule(
        self, interaction: Interaction, name: RuleName, value: Annotated[str, Suggested(_values)]
    ) -> None:
        await self.act(interaction, SetRule(name=name, value=value))

    @rule.command(name="reset", description=ResetRule.help())
    @app_commands.describe(name="Which rule")
    async def reset_rule(self, interaction: Interaction, name: RuleName) -> None:
        await self.act(interaction, ResetRule(name=name))

    @seat.command(name="remove", description=RemoveSeat.help())
    @app_commands.describe(player="Who goes")
    async def remove_seat(
        self, interaction: Interaction, player: Annotated[str, Suggested(_players)]
    ) -> None:
        await self.act(interaction, RemoveSeat(player=player))

    @clock.command(description="Stop the players' moves for now")
    async def pause(self, interaction: Interaction) -> None:
        await self.act(interaction, Pause(on=True))

    @clock.command(description="Let a paused game go on")
    async def resume(self, interaction: Interaction) -> None:
        await self.act(interaction, Pause(on=False))

    @app_commands.command(description=Automate.help())
    @app_commands.describe(on="True hands it over; False takes it back")
    async def automatic(self, interaction: Interaction, on: bool = True) -> None:
        await self.act(interaction, Automate(on=on))


def _explained(rules: HouseRules, rule: HouseRule, *, in_full: bool) -> Prose:
    usual = f" (usually {rule.default})" if rule.value != rule.default else ""
    takes = f" It takes {rule.allowed}." if in_full else ""
    if in_full and rules.is_fixed_at_start(rule.name):
        takes += " It is fixed once the game starts."
    return say("- {}: **{}**{}. {}{}", rule.name, rule.value, usual, rule.description, takes)
