"""What is worth charting in each game. It is read from a view, so it gives no secret away."""

from collections.abc import Iterator
from typing import NamedTuple

from engine.games.cthulhu.view import CthulhuView
from engine.games.faction.view import FactionView
from engine.games.flock.view import FlockView
from engine.games.imperium.view import ImperiumView
from engine.games.intrigue.view import IntrigueView
from engine.games.realms.view import RealmsView
from engine.render.theme import BLUE, EMBLEMS, ORANGE


class Tally(NamedTuple):
    chart: str
    line: str
    value: float
    colour: str
    """As on the map."""


def tallies(view: object) -> list[Tally]:
    match view:
        case FlockView():
            return [*_flock(view)]
        case IntrigueView():
            return [*_intrigue(view)]
        case FactionView():
            return [*_faction(view)]
        case CthulhuView():
            return [*_cthulhu(view)]
        case RealmsView():
            return [*_realms(view)]
        case ImperiumView():
            return [*_imperium(view)]
    return []


def _colour(number: int) -> str:
    return EMBLEMS[number % len(EMBLEMS)].colour


def _flock(view: FlockView) -> Iterator[Tally]:
    for ideology, name in view.ideologies.items():
        holders = sum(view.web.holds[node] == ideology for node in view.web.society)
        yield Tally("Who believes what", name, holders, _colour(ideology))


def _intrigue(view: IntrigueView) -> Iterator[Tally]:
    for group in view.living_groups.values():
        for place, (character, member) in enumerate(group.members.items()):
            chart = f"Influence in {group.name}"
            yield Tally(chart, view.name(character), member.influence, _colour(place))


def _faction(view: FactionView) -> Iterator[Tally]:
    for side, colour in enumerate((BLUE, ORANGE)):
        yield Tally("Districts won", view.names[side], view.score[side], colour)


def _cthulhu(view: CthulhuView) -> Iterator[Tally]:
    for place, (seat, army) in enumerate(view.armies.items()):
        yield Tally("Points", army.name, army.points, _colour(place))
        yield Tally("Units", army.name, view.board.units(seat), _colour(place))
    yield Tally("Cult markers", "The cults", len(view.board.cults), _colour(7))


def _realms(view: RealmsView) -> Iterator[Tally]:
    for place, seat in enumerate(sorted(view.seats)):
        regions = sum(len(view.held(realm)) for realm in view.realms_of(seat))
        yield Tally("Regions held", view.names[seat], regions, _colour(place))
        if seat in view.coins:
            yield Tally("Coins", view.names[seat], view.coins[seat], _colour(place))


def _imperium(view: ImperiumView) -> Iterator[Tally]:
    for nation in view.states:
        yield Tally("GNI", nation.name, round(nation.gni), nation.colour)
        yield Tally("Provinces held", nation.name, len(view.held_by(nation)), nation.colour)
