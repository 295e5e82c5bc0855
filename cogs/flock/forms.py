"""Flock's forms and small panels: a pasted map, a scene's outcome, and picking weaknesses."""

from dataclasses import replace

from cogs.kit.controls import Address, Picker, TextBox, menu, option
from cogs.kit.visit import Visit
from engine.core.game import permit
from engine.core.prose import listed, plain, say
from engine.core.refusal import Refusal
from engine.core.seats import GM, NoSeat
from engine.games.flock import prospects
from engine.games.flock.actions import LoadMap, Outcome, PickWeaknesses, UseScenario
from engine.games.flock.view import FlockView
from engine.games.flock.weaknesses import on_offer
from engine.tables.status import waiting_for
from engine.tables.table import Stage


async def use_scenario(visit: Visit, key: str) -> None:
    table = await visit.table()
    if table.stage is Stage.LOBBY and table.view().edited and not visit.address.argument:
        sure = visit.address.to("flock.scenario", key)
        await visit.confirm("The map that has been built here would be lost.", "Replace it", sure)
    else:
        await visit.act(UseScenario(name=key))


async def paste_map(visit: Visit) -> None:
    if visit.fields:
        await visit.act(
            LoadMap(text=visit.fields["map"], add=visit.fields.get("mode") != "replace")
        )
        return
    table = await visit.table()
    permit(LoadMap(text=""), table.actor(visit.person.id), started=table.stage is not Stage.LOBBY)
    links = TextBox(
        "map",
        "One link a line",
        hint="Strengths run from 1 to 9. Ideologies are optional: Mayor = Order",
        example="Mayor - Press 5\nPress - Union 3\nMayor = Order",
        required=True,
        limit=4_000,
    )
    edited = table.view().edited
    modes = [
        option("Replace the map", "replace", chosen=not edited),
        option("Add to the map", "add", chosen=edited),
    ]
    mode = [Picker("mode", "What to do with it", modes)] * (table.stage is Stage.LOBBY)
    await visit.ask("Paste a map", visit.address.to("flock.paste"), links, *mode)


async def record_outcome(visit: Visit) -> None:
    """One form for all that the GM decides, filled in with what the bot would do."""
    table = await visit.table()
    view: FlockView = table.view()
    if visit.fields:
        stepped = view.nodes.get(int(visit.fields["step"] or 0))
        await visit.act(Outcome(**visit.fields | {"step": stepped and stepped.name}))
        return
    permit(Outcome(), table.actor(visit.person.id), started=table.stage is not Stage.LOBBY)
    scene, prompt = view.scene, table.prompt_for(GM)
    if not (scene and scene.degree and prompt):
        raise Refusal("No scene is waiting for its outcome.", plain(waiting_for(table)))
    target, web = scene.attempt.target, view.web
    proposal = replace(
        prospects.prospect(view, scene.seat, scene.attempt.aim, target), attempt=scene.attempt
    )
    nearest_first = dict.fromkeys(
        [target, *web.closest(target), *sorted(web.within(target, 2)), *web.society]
    )
    nodes = [
        option(view.name(node), node, view.nodes[node].ideology, chosen=node == target)
        for node in nearest_first
        if node not in web.players
    ]
    await visit.ask(
        f"Outcome: {scene.degree}",
        Address("flock.outcome", table.id, prompt.id),
        TextBox(
            "changes",
            "Changes to the map, one a line",
            hint="A - B 4 · A - B +2 · A - B 0 · A = ideology · new A = ideology · remove A",
            text=proposal.as_typed(scene.degree),
        ),
        TextBox(
            "story", "What happened (optional)", example="Leave it empty and the bot tells it."
        ),
        Picker(
            "step",
            "GM step on",
            nodes,
            hint="The bot evens it out, rolls its decay and conforms it.",
        ),
        TextBox("even", "Even it out your own way (optional)", example="Strong link > weak link"),
    )


async def pick_weaknesses(visit: Visit) -> None:
    if visit.values:
        await visit.act(PickWeaknesses(weaknesses=tuple(visit.values)))
        return
    table = await visit.table()
    view: FlockView = table.view()
    cultist = view.cultists.get(table.actor(visit.person.id).seat or GM)
    if cultist is None:
        raise NoSeat
    held = dict.fromkeys(cultist.weaknesses, 0) | on_offer(
        n.weaknesses for n in view.nodes.values()
    )
    wanted = view.rules.weaknesses
    options = (
        option(name, name, f"{count} on the map", chosen=name in cultist.weaknesses[:wanted])
        for name, count in held.items()
    )
    picker = menu(f"Pick {wanted}", Address("flock.weaknesses", table.id), options, wanted, wanted)
    text = say(
        "You know how to exploit **{}**: +1 to your roll for each that your target has. "
        "Keep them, or pick others before your first scene.",
        listed(cultist.weaknesses),
    )
    await visit.reply(text, [[picker]] * (not cultist.has_rolled))
