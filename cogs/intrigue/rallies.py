"""Group Actions on a post: a Help button each, with the bonus and the odds so far."""

import discord
from discord import ButtonStyle

from cogs.intrigue import move_panel
from cogs.intrigue.scene import Scene
from cogs.kit.controls import Item, Rows, button, view_of
from cogs.kit.visit import Visit
from engine.core.prose import Prose, percent
from engine.games.intrigue import actions as do
from engine.games.intrigue import checks
from engine.games.intrigue.options import Option, options_in, places_for
from engine.games.intrigue.state import Role

_IN_A_ROW = 5


def controls(scene: Scene) -> Rows:
    """Two rows' worth, players' first. Every member's own panel has the rest."""
    view, items = scene.view, list[Item]()
    calls = [(figure, number) for number, group in view.groups.items() for figure in group.rallies]
    for figure, number in sorted(calls, key=lambda call: not view.characters[call[0]].player):
        group = view.groups[number]
        odds = checks.rally_odds(view, group, figure)
        name = scene.name_among((figure, number), calls)
        label = f"Help {name} · +{odds.bonus} · {percent(odds.chance)}"
        items.append(button(label, scene.to("help", figure, number), ButtonStyle.success))
        if not group.rallies[figure].waits:
            items.append(move_panel.roll_button(scene, figure, number))
    return [items[:_IN_A_ROW], items[_IN_A_ROW : 2 * _IN_A_ROW]]


async def help_with(visit: Visit) -> None:
    scene = await Scene.of(visit)
    view, (figure, group, *helper) = scene.view, scene.ids
    able = [
        move
        for place in places_for(view, scene.actor)
        for move in options_in(view, *place)
        if (move.figure, move.group) == (figure, group) and helper in ([], [move.character])
    ]
    if len(able) > 1:
        items = [move_panel.help_button(scene, move, view.name(move.character)) for move in able]
        rows = [items[at : at + _IN_A_ROW] for at in range(0, len(items), _IN_A_ROW)]
        await visit.reply(Prose("Who helps?"), rows)
    elif able or helper:
        move = able[0] if able else Option(helper[0], group, Role.HELPER, figure=figure)
        await visit.act(move.action(view), then=None if helper else _update_odds)
    else:  # the rules will say what stands in the way
        name = view.groups[group].name
        await visit.act(do.Support(figure=view.name(figure), group=name, turn=view.turn))


async def _update_odds(visit: Visit) -> None:
    """The post that was pressed shows the new bonus too, and not only the one that follows."""
    table, message = await visit.table(), visit.interaction.message
    if message is None or message.id == table.row.status_message_id:
        return
    scene = Scene(table.id, table.view(), table.actor(visit.person.id), ())
    fresh = {_custom_id(item): item for row in controls(scene) for item in row}
    rows: dict[int | None, list[Item]] = {}
    for item in discord.ui.View.from_message(message).children:
        rows.setdefault(item.row, []).append(fresh.get(_custom_id(item), item))
    await visit.interaction.edit_original_response(view=view_of(list(rows.values())))


def _custom_id(item: Item) -> str:
    return getattr(item, "custom_id", "")


async def roll(visit: Visit) -> None:
    scene = await Scene.of(visit)
    view, (figure, group) = scene.view, scene.ids
    name = view.groups[group].name
    await visit.act(do.RollRally(character=view.name(figure), group=name, turn=view.turn))
