"""The buttons on Intrigue's posts, and where they lead."""

from collections.abc import Sequence

from discord import ButtonStyle

from cogs.intrigue import gm_panel, move_panel, pictures, rallies, secret_panel
from cogs.intrigue.scene import Scene, address
from cogs.kit.cog import GameCog
from cogs.kit.controls import Rows, TextBox, button, control, menu, option
from cogs.kit.visit import Visit
from engine.core.events import Event
from engine.core.names import MAX_NAME_LENGTH
from engine.core.prose import Prose, join, listed, say
from engine.core.seats import GM, Actor, SeatId
from engine.games.intrigue import actions as do
from engine.games.intrigue import cast, description
from engine.games.intrigue.events import Plotted
from engine.games.intrigue.game import INTRIGUE
from engine.games.intrigue.scenarios import CAMPAIGN, scenarios
from engine.games.intrigue.state import CharacterId, Role
from engine.games.intrigue.view import IntrigueView
from engine.tables.table import Prompt, Table


class IntrigueButtons(GameCog):
    game = INTRIGUE

    def lobby_controls(self, table: Table) -> Rows:
        view: IntrigueView = table.view()
        written = [
            option(each.title, key, each.blurb, chosen=key == view.scenario)
            for key, each in scenarios().items()
        ]
        own = option("A campaign", CAMPAIGN, "Make your own groups.", chosen=not view.scenario)
        choice = menu("Scenario", address(table.id, "scenario"), [*written, own])
        if view.scenario:
            free = [option(view.name(c), c, _in_brief(view, c)) for c in cast.on_offer(view)]
            roles = [menu("Play someone else…", address(table.id, "play"), free)] if free else []
        else:
            roles = [
                button("New character", address(table.id, "character")),
                button("New group", address(table.id, "group")),
            ]
        # One slip of a thumb must not replace what the table has built.
        return [roles, [] if view.edited else [choice]]

    async def move_controls(self, table: Table, prompts: Sequence[Prompt]) -> Rows:
        view: IntrigueView = table.view()
        if view.resolved:
            return [
                pictures.group_menu(table.id, view, "zoom", "Zoom to a group…"),
                [button("Trend", address(table.id, "trend"))] * bool(view.turn),
            ]
        scene = Scene(table.id, view, Actor(), ())
        common = [
            button("My move", address(table.id, "move"), ButtonStyle.primary),
            button("Preview", address(table.id, "preview")),
            button("Pass", scene.to("pass")),
            *[button("GM…", address(table.id, "gm"))] * (not view.automatic_gm),
        ]
        return [gm_panel.claim_controls(scene), *rallies.controls(scene), common]

    def secret_controls(self, table: Table, seat: SeatId, events: Sequence[Event]) -> Rows:
        if not any(isinstance(event, Plotted) for event in events):
            return []
        if seat == GM:
            return [[button("GM…", address(table.id, "gm"))]]
        return [[button("Call it off", address(table.id, "retract", table.view().turn))]]

    async def welcome(self, visit: Visit) -> None:
        table = await visit.table()
        view: IntrigueView = table.view()
        own = view.run_by(table.actor(visit.person.id).acting_seat)
        if own:
            roles = (say("You are **{}**. {}", view.name(c), _in_brief(view, c)) for c in own)
            await visit.reply(join(roles))
        elif view.scenario:
            await visit.reply(Prose("You have a seat, but no character is free. Ask the GM."))
        else:
            new = button("New character", address(table.id, "character"), ButtonStyle.primary)
            await visit.reply(
                Prose("You have a seat. Make as many characters as you like."), [[new]]
            )

    @control("intrigue.scenario")
    async def use_scenario(self, visit: Visit, key: str = "") -> None:
        view: IntrigueView = (await visit.table()).view()
        confirmed = visit.address.argument
        key = key or confirmed or visit.values[0]
        if view.edited and not view.started and not confirmed:
            sure = visit.address.to("intrigue.scenario", key)
            await visit.confirm("What has been made here would be lost.", "Replace it", sure)
        else:
            await visit.act(do.UseScenario(name=key))

    @control("intrigue.play")
    async def pick_character(self, visit: Visit) -> None:
        view: IntrigueView = (await visit.table()).view()
        chosen = view.characters.get(int(visit.values[0]))
        await visit.act(do.Play(name=chosen.name if chosen else "nobody"))

    @control("intrigue.character")
    async def make_character(self, visit: Visit) -> None:
        if visit.fields:
            await visit.act(do.Play(**visit.fields))
        else:
            await visit.ask("New character", visit.address, _name("name", "Their name"))

    @control("intrigue.group")
    async def make_group(self, visit: Visit) -> None:
        if visit.fields:
            await visit.act(do.AddGroup(**visit.fields))
            return
        await visit.ask(
            "New group",
            visit.address,
            _name("name", "The group's name"),
            _name("hub", "Its hub and official leader"),
            _name("aim", "Its first Core Aim"),
            TextBox("members", "Its other members", "One a line. New names are non-players."),
        )

    @control("intrigue.move")
    async def show_moves(self, visit: Visit) -> None:
        await move_panel.show(visit)

    @control("intrigue.check")
    async def make_check(self, visit: Visit) -> None:
        await move_panel.act(visit, None)

    @control("intrigue.rally")
    async def call_rally(self, visit: Visit) -> None:
        await move_panel.act(visit, Role.FIGURE)

    @control("intrigue.help")
    async def help_with_rally(self, visit: Visit) -> None:
        await rallies.help_with(visit)

    @control("intrigue.roll")
    async def roll_rally(self, visit: Visit) -> None:
        await rallies.roll(visit)

    @control("intrigue.pass")
    async def pass_turn(self, visit: Visit) -> None:
        await visit.act(do.Pass(turn=visit.address.argument))

    @control("intrigue.preview")
    async def show_preview(self, visit: Visit) -> None:
        await visit.reply(description.preview((await Scene.of(visit)).view))

    @control("intrigue.secret")
    async def show_secret_acts(self, visit: Visit) -> None:
        await secret_panel.show(visit)

    @control("intrigue.attack")
    async def attack_in_secret(self, visit: Visit) -> None:
        await secret_panel.plot(visit, attack=True)

    @control("intrigue.undermine")
    async def undermine_in_secret(self, visit: Visit) -> None:
        await secret_panel.plot(visit, attack=False)

    @control("intrigue.retract")
    async def call_off(self, visit: Visit) -> None:
        await Scene.of(visit)
        await visit.act(do.Retract())

    @control("intrigue.gm")
    async def show_gm_panel(self, visit: Visit) -> None:
        await gm_panel.show(visit)

    @control("intrigue.approve")
    async def approve_claim(self, visit: Visit) -> None:
        await gm_panel.rule_on(visit, do.Approve)

    @control("intrigue.deny")
    async def deny_claim(self, visit: Visit) -> None:
        await gm_panel.rule_on(visit, do.Deny)

    @control("intrigue.press")
    async def put_pressure(self, visit: Visit) -> None:
        await gm_panel.press(visit)

    @control("intrigue.expose")
    async def make_public(self, visit: Visit) -> None:
        await gm_panel.expose(visit)

    @control("intrigue.quash")
    async def rule_out(self, visit: Visit) -> None:
        await gm_panel.quash(visit)

    @control("intrigue.resolve")
    async def end_turn(self, visit: Visit) -> None:
        await visit.act(do.Resolve(turn=visit.address.argument))

    @control("intrigue.zoom")
    async def zoom(self, visit: Visit) -> None:
        await pictures.zoom(visit)

    @control("intrigue.trend")
    async def show_trend(self, visit: Visit) -> None:
        await pictures.trend(visit)


def _name(key: str, label: str) -> TextBox:
    return TextBox(key, label, required=True, limit=MAX_NAME_LENGTH)


def _in_brief(view: IntrigueView, character: CharacterId) -> str:
    groups = listed(view.groups[each].name for each in view.groups_of(character))
    return f"In {groups or 'no group'}. {view.characters[character].about}".strip()
