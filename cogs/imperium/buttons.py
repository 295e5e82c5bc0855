"""The buttons on Imperium's posts and DMs, and where each leads."""

from collections.abc import Sequence

from discord import ButtonStyle

from cogs.imperium import builder, diplomacy, founding, gm_desk, lookups, map_panel
from cogs.imperium.builder import builder_button
from cogs.imperium.map_panel import map_button
from cogs.imperium.menus import view_of
from cogs.kit.cog import GameCog
from cogs.kit.controls import Address, Item, Rows, button
from cogs.kit.visit import Errand, Visit
from engine.core.events import Event
from engine.core.prose import Prose
from engine.core.seats import GM, SeatId, Viewer
from engine.games.imperium.actions import Publish, Resist
from engine.games.imperium.events import LetterArrived, Reported, TreatyOffered, UnderAttack
from engine.games.imperium.game import IMPERIUM
from engine.games.imperium.sights import MY_NATION
from engine.games.imperium.view import ImperiumView
from engine.tables.table import Prompt, Table

_MOST_ROWS = 4
_ERRANDS: dict[str, Errand] = {
    "land": founding.choose_land,
    "found": founding.found,
    "organise": founding.organise,
    "adopt": founding.adopt,
    "restyle": founding.restyle,
    "resist": lambda visit: visit.act(Resist()),
    "map": map_panel.pressed,
    "nation": lambda visit: lookups.show_nation(visit, None),
    "standings": lookups.show_standings,
    "report": lookups.show_report,
    "gazette": lookups.show_gazette,
    "why": lambda visit: lookups.explain(visit, visit.values[0], visit.address.argument),
    "battle": lambda visit: lookups.show_battle(visit, visit.values[0]),
    "build": builder.pressed,
    "pick": builder.picked,
    "add": builder.add,
    "type": builder.type_it,
    "post": diplomacy.post,
    "letter": lambda visit: diplomacy.write_letter(visit, visit.address.argument),
    "treaties": diplomacy.show_treaties,
    "offer": diplomacy.offer_treaty,
    "answer": diplomacy.answer_treaty,
    "un": diplomacy.show_un,
    "vote": lambda visit: diplomacy.vote(visit, *visit.address.argument.split(":")),
    "draft": gm_desk.show_draft,
    "publish": lambda visit: visit.act(Publish()),
    "lead": gm_desk.write_lead,
    "bonus": gm_desk.give_bonus,
}


class ImperiumButtons(GameCog):
    game = IMPERIUM

    async def cog_load(self) -> None:
        await super().cog_load()
        for name, errand in _ERRANDS.items():
            self.bot.answer(f"imperium.{name}", errand)

    def lobby_controls(self, table: Table) -> Rows:
        return [founding.ways_in(table.view(), Address("", table.id))]

    async def welcome(self, visit: Visit) -> None:
        view = await view_of(visit)
        if view.me and not view.me.fallen:
            await lookups.show_nation(visit, None)
        else:
            ways = founding.ways_in(view, Address("", visit.address.table_id))
            await visit.reply(Prose("You have a seat. Now you need a nation."), [ways])

    async def move_controls(self, table: Table, prompts: Sequence[Prompt]) -> Rows:
        here, rows = Address("", table.id), []
        if any(prompt.seat != GM for prompt in prompts):
            rows.append(founding.ways_in(table.view(), here))
        if prompt := next((each for each in prompts if each.seat == GM), None):
            publish = Address("imperium.publish", table.id, prompt.id)
            look = button("GM: see the draft", here.to("imperium.draft"), ButtonStyle.primary)
            rows.append([look, button("GM: publish", publish)])
        return rows

    def window_controls(self, table: Table) -> Rows:
        view: ImperiumView = table.view()
        here = Address("", table.id)
        everyday = [
            builder_button("Build an order", table.id, primary=True),
            button("My nation", here.to("imperium.nation")),
            map_button("My map", table.id, MY_NATION),
            button("Standings", here.to("imperium.standings")),
        ]
        if view.last.news:
            everyday.append(button("Gazette", here.to("imperium.gazette")))
        if not view.resolutions:
            return [everyday]
        others = [button("All resolutions", here.to("imperium.un"))] * (len(view.resolutions) > 1)
        return [everyday, [*diplomacy.ballots(here, view.resolutions[-1]), *others]]

    def secret_controls(self, table: Table, seat: SeatId, events: Sequence[Event]) -> Rows:
        rows = {
            tuple(getattr(item, "custom_id", "") for item in row): row
            for event in events
            for row in _controls_for(event, table, seat)
        }
        if len(rows) <= _MOST_ROWS:
            return list(rows.values())
        # Only a season's treaty offers come in such numbers.
        treaties = button("All treaty offers", Address("imperium.treaties", table.id))
        return [*list(rows.values())[1 - _MOST_ROWS :], [treaties]]

    def inbox_controls(self, table: Table, seat: SeatId) -> Rows:
        return [[button("Silent bonus", Address("imperium.bonus", table.id, argument=str(seat)))]]


def _controls_for(event: Event, table: Table, seat: SeatId) -> list[list[Item]]:
    here = Address("", table.id)
    match event:
        case TreatyOffered():
            view: ImperiumView = table.view(Viewer(seat))
            offers = (each for each in view.offers if each.number == event.number)
            return [
                diplomacy.offer_buttons(here, each.proposer, each.pact, each.number)
                for each in offers
                if view.name_of(each.proposer) == event.proposer
            ]
        case LetterArrived(sender=str(sender)):
            return [[button(f"Reply to {sender}", here.to("imperium.letter", sender))]]
        case UnderAttack():
            return [
                [
                    builder_button("Draft forces", table.id, "build", primary=True),
                    builder_button("Assign defenders", table.id, "defend", primary=True),
                    map_button("My map", table.id, MY_NATION),
                ]
            ]
        case Reported():
            next_steps = [
                builder_button("Build an order", table.id, primary=True),
                button("My nation", here.to("imperium.nation")),
            ]
            return [next_steps, [lookups.why_menu(table.id)]]
    return []
