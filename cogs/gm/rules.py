"""`/gm rule`: house rules, and the sets of them that a server keeps."""

from collections.abc import Iterable
from typing import Annotated

from discord import app_commands

from cogs.gm.arguments import likely_values, names_in
from cogs.kit.chooser import tables_meant
from cogs.kit.cog import Cog
from cogs.kit.suggestions import Asking, Suggested, choices, for_gm, without_note
from cogs.kit.visit import Interaction, Visit
from engine.core.prose import join, say
from engine.tables.actions import ResetRule, SetRule, UsePreset
from engine.tables.presets import Presets
from engine.tables.status import explained
from engine.tables.table import Table


def _rules(asking: Asking) -> dict[str, str]:
    return names_in(asking.table.rules)


def _values(asking: Asking) -> Iterable[str]:
    return likely_values(asking.table.rules.find(asking.options.name or ""))


RuleName = Annotated[str, Suggested(for_gm(_rules))]


class RuleDesk(Cog):
    rule = app_commands.Group(name="rule", description="House rules")

    @rule.command(name="show", description="List the house rules, or explain one")
    @app_commands.describe(name="Which rule")
    async def show_rule(
        self, interaction: Interaction, name: Annotated[str, Suggested(_rules)] | None = None
    ) -> None:
        async def show(visit: Visit) -> None:
            rules = (await visit.table()).rules
            if name is None:
                await visit.reply(join(map(explained, rules.described().values())))
                return
            rule = rules.find(name)
            fixed = " It is fixed once the game starts." * rules.is_fixed_at_start(rule.name)
            await visit.reply(say("{} It takes {}.{}", explained(rule), rule.allowed, fixed))

        await self.visit(interaction, show)

    @rule.command(name="set", description=SetRule.help())
    @app_commands.describe(name="Which rule", value="Its new value")
    async def set_rule(
        self,
        interaction: Interaction,
        name: RuleName,
        value: Annotated[str, Suggested(for_gm(_values))],
    ) -> None:
        await self.act(interaction, SetRule(name=name, value=value))

    @rule.command(name="reset", description=ResetRule.help())
    @app_commands.describe(name="Which rule")
    async def reset_rule(self, interaction: Interaction, name: RuleName) -> None:
        await self.act(interaction, ResetRule(name=name))

    @rule.command(name="preset", description=UsePreset.help())
    @app_commands.describe(name="Which preset")
    async def use_preset(self, interaction: Interaction, name: str) -> None:
        await self.act(interaction, UsePreset(name=without_note(name)))

    @rule.command(name="save", description="Save this table's house rules as a preset")
    @app_commands.describe(name="What to call it")
    async def save_preset(self, interaction: Interaction, name: str) -> None:
        async def save(visit: Visit) -> None:
            table = await visit.table()
            saved = await self._presets(table).save(table, visit.person, name)
            await visit.reply(say("Saved **{}**. Any table here can `/gm rule preset` it.", saved))

        await self.visit(interaction, save)

    @rule.command(name="delete", description="Delete one of this server's presets")
    @app_commands.describe(name="Which preset")
    async def delete_preset(self, interaction: Interaction, name: str) -> None:
        async def delete(visit: Visit) -> None:
            table = await visit.table()
            gone = await self._presets(table).delete(table, visit.person, without_note(name))
            await visit.reply(say("Deleted **{}**.", gone))

        await self.visit(interaction, delete)

    @use_preset.autocomplete("name")
    @delete_preset.autocomplete("name")
    async def suggest_presets(
        self, interaction: Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        notes = {
            name: ", ".join(f"{rule} {value}" for rule, value in rules.items())
            for table in await tables_meant(interaction)
            if table.actor(interaction.user.id).is_gm or interaction.permissions.manage_guild
            for name, rules in (await self._presets(table).all()).items()
        }
        return choices(typed, notes)

    @rule.command(description="Start this server's new tables of this game as this one is set")
    @app_commands.describe(on="False goes back to the rulebook")
    async def default(self, interaction: Interaction, on: bool = True) -> None:
        async def keep(visit: Visit) -> None:
            table = await visit.table()
            await self._presets(table).set_default(table, visit.person, on=on)
            what = "this table's house rules and clocks" if on else "the rulebook"
            await visit.reply(say("New {} tables here start with {}.", table.game.title, what))

        await self.visit(interaction, keep)

    def _presets(self, table: Table) -> Presets:
        return Presets(self.bot.tables.store, table.place.server_id, table.game)
