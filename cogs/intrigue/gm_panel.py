"""The GM's private panel: what resolution would do, and all that they might do before it."""

from discord import ButtonStyle

from cogs.intrigue.scene import Scene, overflow
from cogs.kit.controls import Item, TextBox, button, menu, option
from cogs.kit.visit import Visit
from engine.core.game import permit
from engine.core.prose import join, listed, say
from engine.games.intrigue import actions as do
from engine.games.intrigue import description, plots
from engine.games.intrigue.aims import pressure_from
from engine.games.intrigue.options import in_full
from engine.games.intrigue.turns import yet_to_act

_CLAIMS_SHOWN = 2


async def show(visit: Visit) -> None:
    scene = await Scene.of(visit)
    permit(do.Resolve(), scene.actor, started=True)
    view = scene.view
    targets = [
        option(aim.name, number, f"{group.name}: Pressure {pressure_from(aim, view.rules)}")
        for group in view.living_groups.values()
        for number, aim in group.aims.items()
    ]
    hidden = {
        f"{plot.character}.{plot.aim}": description.plot_in_words(view, plot)
        for plot in reversed(plots.standing(view, view.plots))
        if not plot.exposed
    }
    waiting = {
        p.character: description.plot_in_words(view, p) for p in plots.pending(view, view.plots)
    }
    menus = [
        ("Put Pressure on an Aim…", "press", targets),
        ("Make a secret act public…", "expose", [option(v, k) for k, v in hidden.items()]),
        ("Rule out a secret act…", "quash", [option(v, k) for k, v in waiting.items()]),
    ]
    late = listed(view.players[seat] for seat in yet_to_act(view))
    text = [
        description.preview(view),
        late and say("**Yet to act or pass:** {}", late),
        overflow(len(targets), "Aims", "gm pressure"),
        overflow(len(hidden), "secret acts", "gm expose"),
    ]
    await visit.panel(
        join(text),
        [
            *([menu(words, scene.to(name), options)] for words, name, options in menus if options),
            claim_controls(scene),
            [
                button("Move a non-player", scene.to("move")),
                button(f"End turn {view.turn}", scene.to("resolve"), ButtonStyle.danger),
            ],
        ],
    )


def claim_controls(scene: Scene) -> list[Item]:
    """For the latest claims. An older one has its own post, and comes back as these are ruled."""
    places = [(claim.character, claim.group) for claim in scene.view.claims]
    return [
        button(
            f"{verb.capitalize()} {scene.name_among(place, places)}", scene.to(verb, *place), style
        )
        for place in places[-_CLAIMS_SHOWN:]
        for verb, style in (("approve", ButtonStyle.primary), ("deny", ButtonStyle.secondary))
    ]


async def rule_on(visit: Visit, ruling: type[do.Approve | do.Deny]) -> None:
    scene = await Scene.of(visit)
    view, (character, group) = scene.view, scene.ids
    await visit.act(ruling(character=view.name(character), group=view.groups[group].name))


async def press(visit: Visit) -> None:
    scene = await Scene.of(visit)
    if visit.fields:
        aim = in_full(scene.view, scene.ids[0])
        await visit.act(do.Press(aim=aim, source=visit.fields["source"] or None))
        return
    source = TextBox("source", "Who attacks? (optional)", "A force, or another group", limit=40)
    await visit.ask("Pressure", scene.to("press", int(visit.values[0])), source)


async def expose(visit: Visit) -> None:
    scene = await Scene.of(visit, visit.values[0])
    view, (character, aim) = scene.view, scene.ids
    await visit.act(do.Expose(character=view.name(character), aim=in_full(view, aim)))


async def quash(visit: Visit) -> None:
    scene = await Scene.of(visit, visit.values[0])
    await visit.act(do.Quash(character=scene.view.name(scene.ids[0])))
