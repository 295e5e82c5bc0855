"""The panel's pages for invading, purging, moving in and fortifying."""

from discord import ButtonStyle

from cogs.cthulhu.lines import amounts
from cogs.cthulhu.pages import Mover, Page, numbers, places
from cogs.kit.controls import MOST_OPTIONS, Item, option
from engine.core.actions import read_action
from engine.core.prose import Prose, counted, listed, percent, say
from engine.games.cthulhu import actions as do
from engine.games.cthulhu import combat, cults, invasion, odds, purging, reading
from engine.games.cthulhu.atlas import REGION_OF, Territory
from engine.games.cthulhu.cards import Timing
from engine.games.cthulhu.choices import Defend
from engine.games.cthulhu.description import holding
from engine.games.cthulhu.state import Attack, Conquest
from engine.games.cthulhu.view import CthulhuView

_TACTICS = {
    "All the dice, with any d8s": ",",
    "Two dice": ", dice=2",
    "One die": ", dice=1",
    "No d8s, so that commanders may stay behind": ", d8=none",
}


def prospects(view: CthulhuView, source: Territory, target: Territory, down_to: int = 1) -> str:
    attack = Attack(source=source, target=target, down_to=down_to)
    return _chance(view, attack) if view.board[target].units else "unopposed"


def _chance(view: CthulhuView, attack: Attack) -> str:
    chance = odds.invasion_chance(view.board[attack.source], view.board[attack.target], attack)
    return "too large to reckon" if chance is None else f"{percent(chance)} to win"


def _dice(pool: combat.Pool) -> str:
    return " + ".join(f"{pool.count(sides)}d{sides}" for sides in dict.fromkeys(pool))


def invade(me: Mover, source: Territory = "") -> Page:
    """One menu of invasions if they fit it, and otherwise their sources first."""
    view, board = me.view, me.board
    routes = [(here, there) for here, there in me.invasions if source in ("", here)]
    if len(routes) > MOST_OPTIONS:
        sources = places(view, dict.fromkeys(here for here, _ in routes))
        rows = me.go.menus("Invade from…", "invade|{}", sources)[:2]
    else:
        options = (
            option(
                f"{here} ({board[here].units}) → {there} ({board[there].units})",
                f"{here} to {there}",
                " · ".join(
                    [prospects(view, here, there), REGION_OF[there].name, holding(view, there)]
                ),
            )
            for here, there in routes
        )
        rows = me.go.menus("Invade…", "battle|{}", options)
    rows += me.go.menus("Purge a cult…", "purge|{}", places(view, me.purges))[:1]
    captures = f"Contested captures: {view.turn.captures} of the {invasion.CAPTURES_FOR_BONUS}"
    bonus = f" {captures} that earn a bonus." * (view.turn.captures < invasion.CAPTURES_FOR_BONUS)
    back = [me.go.button("Other territories", "invade")] * bool(source)
    return Page(say("**Invade** as often as you like.{}", bonus), [*rows, back], source or None)


def battle(me: Mover, route: str, tactics: str = "") -> Page:
    source, target = reading.route(route, None)
    view, ours, theirs = me.view, me.board[source], me.board[target]
    line, back = f"invade {source}, {target}", me.go.button("Back", "invade")
    if not theirs.units:
        text = say("**{}** is undefended. How many go from {}?", target, source)
        return Page(text, [*_how_many(me, f"{line}, move={{}}", 1, ours.units - 1), [back]], target)
    tactics = tactics.rstrip(",")
    typed = read_action(f"{line}, won{tactics}", [do.Invade])
    assert isinstance(typed, do.Invade)
    attack = invasion.read_attack(me.board, me.seat, view.turn, typed)
    text = say(
        "**{}** ({}) → **{}** ({})\n{} against {}: **{}** if you roll on, and no card is played.",
        *(source, str(ours), target, holding(view, target)),
        _dice(combat.attack_pool(ours, attack)),
        _dice(combat.defence_pool(theirs, Defend())),
        _chance(view, attack),
    )
    floors = (
        option(f"Down to {left}", left, _chance(view, attack.model_copy(update={"down_to": left})))
        for left in amounts(2, ours.units - 1)[:10]
    )
    other_dice = [
        option(label, value)
        for label, value in _TACTICS.items()
        if value != ", dice=2" or ours.units > 3
    ]
    rolls = [
        me.do.button("Until won", f"{line}, won{tactics}", ButtonStyle.danger),
        me.do.button("Until won, all move in", f"{line}, won, all{tactics}", ButtonStyle.danger),
        me.do.button("Roll once", f"{line}, once{tactics}", ButtonStyle.primary),
        back,
    ]
    rows = [
        *me.do.menus("Roll until I am down to…", f"{line}, {{}}{tactics}", floors),
        *me.go.menus("Other dice…", f"battle|{route}|{{}}", other_dice),
    ]
    return Page(text, [*rows, rolls], target)


def _how_many(me: Mover, line: str, fewest: int, most: int) -> list[list[Item]]:
    between = numbers(amounts(fewest + 1, most - 1), "unit")
    return [*me.do.menus("Some…", line, between), _extremes(me, line, fewest, most)]


def _extremes(me: Mover, line: str, fewest: int, most: int) -> list[Item]:
    every = me.do.button(f"Move {most}", line.format("all"), ButtonStyle.success)
    few = me.do.button(f"Move {fewest}", line.format("fewest"), ButtonStyle.primary)
    return [every, few] if fewest < most else [every]


def quick_moves(me: Mover, won: Conquest) -> list[Item]:
    fewest, _ = invasion.bounds(me.board, won)
    return _extremes(me, "move {}", fewest, me.board[won.source].units - 1)


def move_in(me: Mover, won: Conquest, going: str = "") -> Page:
    force, (fewest, obliged) = me.board[won.source], invasion.bounds(me.board, won)
    must = f" {listed(f'Your {each.rank}' for each in obliged)} must go." * bool(obliged)
    text = say("**Move into {}** from {} ({}).{}", won.target, won.source, str(force), must)
    line, most = "move {}", force.units - 1
    party = dict.fromkeys((*obliged, *reading.commanders(going)))
    if going and fewest <= force.mods + len(party):
        line, fewest = f"move {{}}, {', '.join(party)}", max(fewest, len(party))
        most = min(most, force.mods + len(party))
    room = force.units - 1 - len(obliged)
    free = [option(c.rank, c, chosen=c in party) for c in force.commanders if c not in obliged]
    rows = me.go.menus("Commanders who go too…", "home|{}", free if room else [], most=room)
    first = me.go.button("Purge the cult first", f"purge|{won.target}")
    rows += _how_many(me, line, fewest, most)
    return Page(text, [*rows, [first] * invasion.can_purge_first(me.board, won)])


def purge(me: Mover, territory: Territory) -> Page:
    view = me.view
    once, on = (
        purging.read_purge(me.board, me.seat, view.turn, do.Purge(territory=territory, until=until))
        for until in ("once", "won")
    )
    bonus = cults.doom(me.board, view.rules, "strength")
    text = say(
        "**Purge {}**: {} against 1d{}{}. Each lost roll costs a unit.\n"
        "One roll wins **{}** of the time, and rolling on **{}**.",
        *(territory, _dice(combat.attack_pool(me.board[once.source], once))),
        *(cults.defence_die(view.rules), f"+{bonus}" * bool(bonus)),
        *(percent(purging.chance(me.board, view.rules, each)) for each in (once, on)),
    )
    rolls = [
        me.do.button("Until won", f"purge {territory}, won", ButtonStyle.danger),
        me.do.button("Roll once", f"purge {territory}", ButtonStyle.primary),
        me.go.button("Back", "home" if view.turn.pending else "invade"),
    ]
    return Page(text, [rolls], territory)


def fortify(me: Mover, source: Territory = "", target: Territory = "") -> Page:
    view, back = me.view, [me.go.button("Back", "fortify")]
    if target:
        spare = me.board[source].units - 1
        text = say("How many go from **{}** to **{}**? MODs go first.", source, target)
        return Page(
            text, [*_how_many(me, f"fortify {source}, {target}, {{}}", 1, spare), back], target
        )
    if source:
        ends = places(view, me.board.connected(source))
        spare_units = counted(me.board[source].units - 1, "unit")
        text = say("**{}** can spare {}. Where to?", source, spare_units)
        return Page(text, [*me.go.menus("Fortify…", f"fortify|{source}|{{}}", ends), back], source)
    rows = me.go.menus("Fortify from…", "fortify|{}", places(view, me.fortifiers))
    again = [me.do.button(f"Play {c.title}", f"play {c.title}") for c in me.cards(Timing.TURN_END)]
    offer = "**Fortify** once if you like. It ends your invasions." if rows else "That is all."
    return Page(Prose(offer), [*rows, again])
