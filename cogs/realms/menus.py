"""The menus and buttons under a post, for each thing that a player can be asked."""

from collections.abc import Iterable, Mapping

from discord import ButtonStyle, SelectOption

from cogs.kit.controls import MOST_OPTIONS, Address, Item, button, menu, option
from engine.core.prose import counted
from engine.games.realms import conquest, knacks, reach, redeployment, turns
from engine.games.realms.description import ground, occupants, offer, pairing_text, terms
from engine.games.realms.reach import Target
from engine.games.realms.view import RealmsView

Rows = list[list[Item]]


def picking(view: RealmsView, here: Address) -> Rows:
    pairings = (
        option(f"{n + 1}. {each.title}: {terms(view, n)}", n + 1, pairing_text(view, each))
        for n, each in enumerate(view.market)
    )
    market = button("The market", Address("realms.market", here.table_id))
    return [[menu("Pick a people…", here.to("realms.pick"), pairings)], [market, _peoples(here)]]


def conquering(view: RealmsView, here: Address) -> Rows:
    (realm, campaign), hand = view.marching, reach.in_hand(view)
    targets = sorted(reach.targets(view), key=lambda t: (t.cost, view.board.names[t.region]))
    options = [_target(view, each) for each in targets]
    placeholder = f"Conquer… ({counted(hand, 'token')} in hand)"
    moves = {
        ("Roll first", "realms.frenzy"): knacks.may_frenzy(view),
        ("Dragon…", "realms.dragon"): targets and knacks.may_send_dragon(view),
        ("Convert…", "realms.convert"): knacks.convertible(view),
        ("Second wave", "realms.regroup"): knacks.may_regroup(view),
        ("Type several…", "realms.several"): any(each.cost < hand for each in targets),
    }
    others = {
        ("Decline…", "realms.decline"): turns.may_decline(view),
        ("Abandon…", "realms.abandon"): conquest.may_abandon(view) and view.held(realm),
    }
    can_pay = any(each.cost <= hand for each in targets)
    style = ButtonStyle.secondary if can_pay else ButtonStyle.success
    stop = button("Stop and redeploy", here.to("realms.stop"), style)
    return [
        *of_regions(placeholder, here.to("realms.conquer"), options),
        _offered(moves, here, ButtonStyle.primary),
        [stop, *_offered(others, here), *_undo(view, here) * campaign.readied, _peoples(here)],
    ]


def _target(view: RealmsView, target: Target) -> SelectOption:
    name, chancy = view.board.names[target.region], conquest.last_chance(view, target) > 0
    sign = "🎲" if chancy else "⚔️" if target.cost <= reach.in_hand(view) else "✖️"
    return option(
        f"{sign} {name}: {offer(view, target)}",
        f"{'roll' if chancy else 'conquer'} {name}",
        f"{reach.itemised(target.items)} · {_about(view, target.region)}",
    )


def redeploying(view: RealmsView, here: Address) -> Rows:
    realm, campaign = view.marching
    held, change = view.held(realm), here.to("realms.arrange")
    label = "Accept and go on" if realm.declined else "Accept and end turn"
    buttons = [button(label, here.to("realms.end"), ButtonStyle.success)]
    buttons += [button("Change…", change, ButtonStyle.primary)] * (len(held) > 1)
    buttons += [button("Accept and decline…", here.to("realms.decline"))] * turns.may_decline(view)
    rows = [buttons + _undo(view, here)]
    if len(sites := redeployment.fort_sites(view)) > 1:
        elsewhere = regions(view, (at for at in sites if at != campaign.fort))
        rows.append([menu("Build the fort elsewhere…", here.to("realms.mark", "fort"), elsewhere)])
    if 0 < (heroes := sum(each.hero for each in held.values())) < len(held):
        posts = here.to("realms.mark", "heroes")
        rows.append(
            [menu("Post the heroes elsewhere…", posts, regions(view, held), heroes, heroes)]
        )
    if rivals := [view.names[seat] for seat in knacks.open_to_truce(view) if seat != realm.truce]:
        names = (option(name, name) for name in rivals)
        rows.append([menu("Bind another to the truce…", here.to("realms.mark", "truce"), names)])
    return rows


def retreating(name: str, here: Address) -> list[Item]:
    return [
        button(f"Accept ({name})", here.to("realms.accept"), ButtonStyle.success),
        button("Change…", here.to("realms.retreat"), ButtonStyle.primary),
        button("Always accept", here.to("realms.standing")),
    ]


def of_regions(
    placeholder: str, to: Address, options: list[SelectOption], *, several: bool = False
) -> Rows:
    """The larger maps have more regions than one menu holds."""
    most = MOST_OPTIONS if several else 1
    return [
        [menu("More regions…" if at else placeholder, to.to(to.name, at), options[at:], most=most)]
        for at in range(0, len(options), MOST_OPTIONS)
    ]


def regions(view: RealmsView, some: Iterable[int]) -> list[SelectOption]:
    names = view.board.names
    in_order = sorted(some, key=names.__getitem__)
    return [option(names[at], names[at], _about(view, at)) for at in in_order]


def _about(view: RealmsView, region: int) -> str:
    return f"{ground(view, region)}; {occupants(view, region)}"


def _offered(
    moves: Mapping[tuple[str, str], object],
    here: Address,
    style: ButtonStyle = ButtonStyle.secondary,
) -> list[Item]:
    return [button(label, here.to(name), style) for (label, name), may in moves.items() if may]


def _undo(view: RealmsView, here: Address) -> list[Item]:
    return [button("Take back", here.to("undo"))] * (not view.marching[1].rolled)


def _peoples(here: Address) -> Item:
    return button("Powers and my coins", Address("realms.peoples", here.table_id))
