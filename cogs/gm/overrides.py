"""The GM overrules the game: its values, its dice, its players' moves and its past."""

import json
from collections.abc import Iterable
from contextlib import suppress
from typing import Annotated

from discord import app_commands

from cogs.gm.arguments import REASON, Player
from cogs.kit import replies
from cogs.kit.chooser import tables_meant
from cogs.kit.cog import Cog
from cogs.kit.controls import MOST_OPTIONS, TextBox, control
from cogs.kit.suggestions import Asking, Suggested, choices, for_gm, without_note
from cogs.kit.visit import Interaction, Visit
from engine.core.actions import Who
from engine.core.arguments import MAX_STORY
from engine.core.names import fold
from engine.core.prose import counted, join, say, shortened
from engine.core.refusal import Refusal
from engine.core.seats import PUBLIC
from engine.tables import actions as do
from engine.tables.desk.rewinding import find_roll
from engine.tables.events.overrides import ValueSet
from engine.tables.ledger import Ledger, Line
from engine.tables.paths import Paths
from engine.tables.table import Table

_MOST_LOOKED_THROUGH = 200


def _paths(table: Table, user_id: int) -> Paths:
    return Paths(table.state(), table.roster, sees_all=table.actor(user_id).sees_all)


def _values(asking: Asking) -> Iterable[str]:
    paths = Paths(asking.table.state(), asking.table.roster, sees_all=asking.actor.sees_all)
    return paths.values(paths.find(without_note(asking.options.path or "")))


def _moves(asking: Asking) -> dict[str, str]:
    players_own = (kind for kind in asking.table.game.actions if kind.who is not Who.GM)
    return {kind.verb: kind.usage() for kind in players_own}


class OverrideDesk(Cog):
    dice = app_commands.Group(name="dice", description="The table's dice")

    @app_commands.command(name="set", description=do.SetValue.help())
    @app_commands.describe(
        path="What to change. Pick a part, then type / for what is under it",
        value="Its new value",
        reason=REASON,
    )
    async def set_value(
        self,
        interaction: Interaction,
        path: str,
        value: Annotated[str, Suggested(for_gm(_values))],
        reason: str = "",
    ) -> None:
        async def preview(visit: Visit) -> None:
            action = do.SetValue(path=without_note(path), value=value, reason=reason)
            after = await visit.draft(action)
            events = after.events(after.viewer(visit.person.id))
            change = next(event for event in events if isinstance(event, ValueSet))
            told = "only that you changed a secret" if change.audience else "all of this"
            text = join(
                [
                    say("**{}**\nNow: {}\nAfter: **{}**", change.path, change.before, change.after),
                    after.is_over and "⚠️ That would end the game.",
                    say("-# The table will be told {}.", told),
                ]
            )
            await visit.propose(action.model_copy(update={"was": change.before}), text, "Set it")

        await self.visit(interaction, preview)

    @set_value.autocomplete("path")
    async def suggest_paths(
        self, interaction: Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        notes: dict[str, str] = {}
        for table in await self._tables_run_by(interaction):
            with suppress(Refusal):
                notes |= _paths(table, interaction.user.id).suggestions(without_note(typed))
        return choices("", notes)

    @control("proposed")
    async def go_ahead(self, visit: Visit) -> None:
        await replies.defer(visit.interaction)
        table, store = await visit.table(), self.bot.tables.store
        table.require_gm(visit.person)
        kept = await store.take_draft(table.id, visit.person.id, visit.address.argument)
        if not kept:
            raise Refusal("That preview has been used, or a newer one has taken its place.")
        kind = next(kind for kind in do.TABLE_ACTIONS if kind.verb == kept["verb"])
        await visit.act(kind(**json.loads(kept["arguments"])))

    @app_commands.command(description=do.Rewind.help())
    @app_commands.describe(
        step="The last step to keep, as /table history numbers it", reason=REASON
    )
    async def rewind(self, interaction: Interaction, step: int, reason: str = "") -> None:
        async def preview(visit: Visit) -> None:
            action = do.Rewind(step=step, reason=reason)
            then, now = await visit.draft(action), await visit.table()
            history = await self.bot.tables.history(now)
            (entry,) = await history.entries([history.step(step)], PUBLIC)
            text = join(
                [
                    say("**Back to step {}**: {}", step, shortened(entry.gist, 200)),
                    now.game.summarise(then.view()),
                    say(_REWIND, counted(now.step.shown - step, "step"), now.step.shown),
                ]
            )
            picture = await self.bot.courier.outbox.picture(then)
            await visit.propose(action, text, "Rewind", picture)

        await self.visit(interaction, preview)

    @rewind.autocomplete("step")
    async def suggest_steps(
        self, interaction: Interaction, typed: str
    ) -> list[app_commands.Choice[int]]:
        found: dict[int, str] = {}
        for table in (await self._tables_run_by(interaction))[:1]:
            history = await self.bot.tables.history(table)
            earlier = history.seen_by(PUBLIC)[:-1]
            if typed.isdecimal():
                earlier = [each for each in earlier if str(each.shown).startswith(typed)]
            looked_at = earlier[-(_MOST_LOOKED_THROUGH if typed else MOST_OPTIONS) :]
            entries = await history.entries(looked_at, PUBLIC)
            found = {entry.heading.shown: entry.gist for entry in entries}
        return _numbered(typed, found)

    @app_commands.command(name="act", description=do.ActFor.help())
    @app_commands.describe(player="For whom", move="The move or the orders, as they would be typed")
    async def act_for(
        self,
        interaction: Interaction,
        player: Player,
        move: Annotated[str, Suggested(for_gm(_moves))],
    ) -> None:
        await self.act(interaction, do.ActFor(player=player, move=move))

    @app_commands.command(description=do.Skip.help())
    @app_commands.describe(player="Whose turn", computer="Have the computer play it instead")
    async def skip(
        self, interaction: Interaction, player: Player | None = None, computer: bool = False
    ) -> None:
        await self.act(interaction, do.Skip(player=player, computer=computer))

    @control("skip")
    async def skip_overdue(self, visit: Visit) -> None:
        prompt, _, computer = visit.address.argument.partition(":")
        await visit.act(do.Skip(prompt=prompt, computer=bool(computer)))

    @app_commands.command(description=do.Force.help())
    async def force(self, interaction: Interaction) -> None:
        await self.act(interaction, do.Force())

    @app_commands.command(description="Tell the table something, as its GM")
    @app_commands.describe(words="Leave it out for a text box")
    async def narrate(self, interaction: Interaction, words: str = "") -> None:
        await self.visit(interaction, lambda visit: self.tell(visit, words), form=not words)

    @control("gm tells")
    async def tell(self, visit: Visit, words: str = "") -> None:
        (await visit.table()).require_gm(visit.person)
        if words := visit.fields.get("words", words):
            await visit.act(do.Narrate(words=words, as_gm=True))
        else:
            box = TextBox("words", "What the table hears", required=True, limit=MAX_STORY)
            await visit.ask("Narrate", visit.address.to("gm tells"), box)

    @dice.command(description=do.FixDice.help())
    @app_commands.describe(faces="Like: 6, 6. None lets them fall as they will", reason=REASON)
    async def fix(self, interaction: Interaction, faces: str, reason: str = "") -> None:
        await self.act(interaction, do.FixDice(faces=faces, reason=reason))

    @dice.command(description=do.Reroll.help())
    @app_commands.describe(roll="As /dice log numbers it. Leave it out for the last", reason=REASON)
    async def reroll(
        self, interaction: Interaction, roll: int | None = None, reason: str = ""
    ) -> None:
        async def preview(visit: Visit) -> None:
            table = await visit.table()
            table.require_gm(visit.person)
            dice = find_roll(await Ledger.of(table, self.bot.tables.store), roll)
            action = do.Reroll(roll=dice[0].number, reason=reason)
            await visit.draft(action)
            later = table.step.shown - dice[0].step
            text = join(
                [
                    say("**Reroll {}?**", _roll_in_words(dice)),
                    f"Step {dice[0].step} is played again, and its other dice stay as they fell.",
                    later and f"⚠️ That undoes the {counted(later, 'step')} after it.",
                ]
            )
            await visit.propose(action, text, "Reroll")

        await self.visit(interaction, preview)

    @reroll.autocomplete("roll")
    async def suggest_rolls(
        self, interaction: Interaction, typed: str
    ) -> list[app_commands.Choice[int]]:
        found: dict[int, str] = {}
        for table in (await self._tables_run_by(interaction))[:1]:
            rolls = (await Ledger.of(table, self.bot.tables.store)).rolls()
            found = {dice[0].number: _roll_in_words(dice) for dice in rolls if not dice[0].void}
        return _numbered(typed, dict(list(found.items())[-_MOST_LOOKED_THROUGH:]))

    @dice.command(description="Reveal the seed, so that every roll can be checked, and start anew")
    async def rotate(self, interaction: Interaction) -> None:
        await self.act(interaction, do.RotateDice())

    async def _tables_run_by(self, interaction: Interaction) -> list[Table]:
        tables = await tables_meant(interaction)
        return [table for table in tables if table.actor(interaction.user.id).is_gm]


_REWIND = (
    "-# That undoes {}, in public. Seats and rights stay as they are, and dice fall afresh. "
    "To change your mind, rewind to step {}."
)


def _roll_in_words(dice: list[Line]) -> str:
    return f"{dice[0].why}: {shortened(', '.join(str(die.face) for die in dice), 40)}"


def _numbered(typed: str, notes: dict[int, str]) -> list[app_commands.Choice[int]]:
    """The latest first."""
    labels = {number: shortened(f"{number}: {note}", 100) for number, note in notes.items()}
    fitting = [n for n in reversed(labels) if fold(typed) in fold(labels[n])]
    return [app_commands.Choice(name=labels[n], value=n) for n in fitting[:MOST_OPTIONS]]
