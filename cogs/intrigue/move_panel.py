"""A member's private panel: where they stand, the Aims to tick, and each move with its odds."""

from collections.abc import Sequence

from discord import ButtonStyle

from cogs.intrigue.scene import Scene, overflow
from cogs.kit.controls import Item, Rows, TextBox, button, menu, option
from cogs.kit.visit import Visit
from engine.core.prose import Prose, counted, join, listed, percent, say
from engine.core.refusal import Refusal
from engine.games.intrigue import automatic_gm, checks, description, pace, plots
from engine.games.intrigue.events import Odds
from engine.games.intrigue.lookup import Place
from engine.games.intrigue.narration import aims_in_words
from engine.games.intrigue.options import Option, options_in, places_for
from engine.games.intrigue.resolution import reckon
from engine.games.intrigue.state import AimId, Role
from engine.games.intrigue.view import IntrigueView

_MOST_CALLS_SHOWN = 5


async def show(visit: Visit) -> None:
    scene = await Scene.of(visit)
    view, places = scene.view, places_for(scene.view, scene.actor)
    if not places:
        raise Refusal(
            "You have no character in any group.",
            "Join the table. In a campaign, make one with /intrigue character and ask the GM.",
        )
    chosen = [int(each) for value in visit.values for each in value.split(".")]
    ids = [*scene.ids, *chosen]
    free = (each for each in places if any(options_in(view, *each)))
    place = next((each for each in places if list(each) == ids[:2]), next(free, places[0]))
    group = view.groups[place[1]]
    # An emptied menu sends nothing, but still says whose panel it is.
    aims = [aim for aim in ids[2:] if aim in group.aims]
    if not scene.ids and pace.one_move(view):
        aims = group.by_need[: pace.most_aims(view, rally=False)]
    aims.sort(key=group.by_need.index)
    text = join([_text(view, place, aims), overflow(len(places), "members", "check")])
    await visit.panel(text, _controls(scene, places, place, aims))


def _options(view: IntrigueView, place: Place, aims: Sequence[AimId]) -> list[Option]:
    """Their own moves in this group, and the calls that they could answer in any."""
    character = place[0]
    own = [each for each in options_in(view, *place) if each.role is not Role.HELPER]
    anywhere = (each for g in view.groups_of(character) for each in options_in(view, character, g))
    calls = [each for each in anywhere if each.role is Role.HELPER]
    return [each.advancing(view, aims) for each in own] + calls[:_MOST_CALLS_SHOWN]


def _text(view: IntrigueView, place: Place, aims: Sequence[AimId]) -> Prose:
    character, group = place[0], view.groups[place[1]]
    reckoning = reckon(view, group, plots.pending(view, view.plots))
    fate = reckoning.fates[list(group.members).index(character)]
    ranking = (f"{view.name(c)}\xa0{group.members[c].influence}" for c in group.ranking[:8])
    options = _options(view, place, aims)
    unticked = not aims and any(each.role is not Role.HELPER for each in options)
    return join(
        [
            say("### {} in {}", view.name(character), group.name),
            say("-# {}", " · ".join(ranking)),
            say(
                "Influence **{}**, and **{}** if the turn ended now (Pressure {}, {}).\n",
                group.members[character].influence,
                fate.influence,
                reckoning.pressure,
                counted(len(reckoning.idle_aims), "idle Core Aim"),
            ),
            *(_explained(view, each) for each in options),
            unticked and Prose("**No Aim is ticked.** Each adds 1, and is then not idle."),
            not options and str(checks.obstacle(view, *place, None)),
            len(view.groups_of(character)) > 1
            and Prose("-# The first menu changes the group that you work for."),
            character in group.leaders
            and not group.aim_change
            and Prose("-# With the highest Influence, you may change an Aim: `/intrigue steer`."),
        ]
    )


def _explained(view: IntrigueView, move: Option) -> Prose:
    group, me = view.groups[move.group], move.character
    if move.role is Role.HELPER:
        party = [move.figure, *group.rallies[move.figure].helpers]
        return say(
            "🤝 **Help {}** in {}: {} that you gain, and {} too. {}",
            view.name(move.figure),
            group.name,
            _chance(checks.rally_odds(view, group, move.figure, me)),
            listed(map(view.name, party)),
            f"If it fails, you are spared Pressure {group.pressure}." * bool(group.pressure),
        )
    chance = _chance(checks.odds(view, group, me, move.aims))
    if move.role is None:
        return say("🎲 **Work alone**: {} that you gain, and nobody else.", chance)
    likely = automatic_gm.might_answer(view, move.group, me) if view.automatic_gm else []
    return say(
        "📣 **Call a Group Action**{}: {} before helpers, and it needs one. {}",
        say(" for {}", aims_in_words(group.aims[aim].name for aim in move.aims))
        if move.aims
        else "",
        chance,
        f"{listed(map(view.name, likely))} may answer." * bool(likely),
    )


def _chance(odds: Odds) -> Prose:
    return say("**{}** (2d6+{})", percent(odds.chance), odds.bonus)


def _controls(scene: Scene, places: Sequence[Place], place: Place, aims: Sequence[AimId]) -> Rows:
    view, group = scene.view, scene.view.groups[place[1]]
    options = _options(view, place, aims)
    own = [each for each in options if each.role is not Role.HELPER]
    calls = [each for each in options if each.role is Role.HELPER]
    memberships = (
        option(
            f"{view.name(c)} in {view.groups[g].name}",
            f"{c}.{g}",
            f"Influence {view.groups[g].members[c].influence}; "
            f"{description.headline(view, view.groups[g])}",
            chosen=(c, g) == place,
        )
        # Those who have yet to move come first, since a menu holds only so many.
        for c, g in sorted(places, key=lambda each: (each != place, each[0] in view.moved))
    )
    ticks = (
        option(
            aim.name,
            number,
            f"{aim.kind.capitalize()}, {description.progress(view, aim)}",
            chosen=number in aims,
        )
        for number, aim in group.aims.items()
    )
    most = pace.most_aims(view, rally=False)
    extras = [button("Secret act…", scene.to("secret", place[0]))]
    extras *= view.characters[place[0]].player is not None
    if place[0] in group.rallies:
        extras.insert(0, roll_button(scene, *place))
    return [
        [menu("Who, and where", scene.to("move"), memberships)] * (len(places) > 1),
        [menu("Tick the Aims that you advance", scene.to("move", *place), ticks, 0, most)]
        * bool(own),
        [_own_button(scene, each) for each in own],
        [help_button(scene, each) for each in calls],
        extras,
    ]


def _own_button(scene: Scene, move: Option) -> Item:
    ids = move.character, move.group, *move.aims
    if move.role is Role.FIGURE:
        return button("Call a Group Action", scene.to("rally", *ids), ButtonStyle.primary)
    odds = checks.odds(scene.view, scene.view.groups[move.group], move.character, move.aims)
    label = f"Work alone · {percent(odds.chance)}"
    return button(label, scene.to("check", *ids), ButtonStyle.primary)


def help_button(scene: Scene, move: Option, label: str = "") -> Item:
    view = scene.view
    odds = checks.rally_odds(view, view.groups[move.group], move.figure, move.character)
    return button(
        f"{label or 'Help ' + view.name(move.figure)} · {percent(odds.chance)}",
        scene.to("help", move.figure, move.group, move.character),
        ButtonStyle.success,
    )


def roll_button(scene: Scene, figure: int, number: int) -> Item:
    group = scene.view.groups[number]
    return button(
        f"{scene.view.name(figure)} rolls",
        scene.to("roll", figure, number),
        disabled=not group.rallies[figure].helpers,
    )


async def act(visit: Visit, role: Role | None) -> None:
    """Before a human GM a player first says how they helped; the automatic one needs no story."""
    scene = await Scene.of(visit)
    character, group, *aims = scene.ids
    if visit.fields or scene.view.automatic_gm:
        move = Option(character, group, role, tuple(aims))
        await visit.act(move.action(scene.view, visit.fields.get("how", "")))
        return
    question = "What do you ask the others to do?" if role else "How did you help?"
    title = f"{scene.view.name(character)} in {scene.view.groups[group].name}"
    await visit.ask(title, visit.address, TextBox("how", question, hint="The table sees this."))
