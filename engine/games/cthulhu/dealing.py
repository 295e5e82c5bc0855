"""Setting up: devastation, neutrals, and the opening board, dealt or drafted (B9 to B18)."""

from collections import Counter
from itertools import cycle, islice

from engine.core.dice import Dice
from engine.core.events import Event
from engine.core.refusal import Refusal
from engine.core.seats import SeatId
from engine.games.cthulhu import actions as do
from engine.games.cthulhu import bidding, cults, turn
from engine.games.cthulhu import events as happened
from engine.games.cthulhu.atlas import NEIGHBOURS, Terrain, Territory, find_territory
from engine.games.cthulhu.board import Board
from engine.games.cthulhu.state import Cthulhu, Phase
from engine.games.cthulhu.troops import EMPTY, Commander, Force, Troops

MODS_AT_A_TIME = 3

_STARTING_MODS = {2: 30, 3: 35, 4: 30, 5: 25}
_NEUTRAL_TERRITORIES = {Terrain.LAND: 16, Terrain.WATER: 6, Terrain.LUNAR: 6}


def start(state: Cthulhu, dice: Dice) -> list[Event]:
    seats, rules = list(state.players), state.rules
    if len(seats) < 2:
        raise Refusal("Cthulhu 2210 needs two to five players.", "Add a computer player.", "B1")
    events = devastate(state, dice.sample(unclaimed(state.board), rules.devastated, "devastation"))
    if len(seats) == 2:
        events.append(_place_neutrals(state.board, dice))
    first, rolls = bidding.highest_roller(seats, dice)
    state.queue = seats[seats.index(first) :] + seats[: seats.index(first)]
    mods = _STARTING_MODS[len(seats)] if rules.starting_mods == "usual" else rules.starting_mods
    for position, seat in enumerate(state.queue, 1):
        player = state.players[seat]
        player.energy, player.reserve, player.position = rules.starting_energy, mods, position
    state.phase = Phase.CLAIMING
    return events + rolls + (_deal(state, mods, dice) if rules.setup == "dealt" else [])


def devastate(state: Cthulhu, territories: list[Territory]) -> list[Event]:
    state.board.devastated = territories
    state.territory_decks[Terrain.LAND] = state.board.habitable(Terrain.LAND)
    return [happened.Devastated(territories=tuple(territories))] if territories else []


def unclaimed(board: Board) -> list[Territory]:
    return [each for each in board.habitable(Terrain.LAND) if board[each] == EMPTY]


def heartland(board: Board, seat: SeatId) -> Territory:
    """The territory with most of its owner's units in and around it."""

    def support(territory: Territory) -> int:
        around = (territory, *NEIGHBOURS[territory])
        return sum(board[each].units for each in around if board[each].owner == seat)

    return max(board.held(seat, Terrain.LAND), key=support)


def _place_neutrals(board: Board, dice: Dice) -> Event:
    drawn = [
        territory
        for terrain, count in _NEUTRAL_TERRITORIES.items()
        for territory in dice.sample(board.habitable(terrain), count, "neutral MODs")
    ]
    board.forces |= dict.fromkeys(drawn, Force(mods=3))
    return happened.NeutralsPlaced(territories=tuple(drawn))


def _deal(state: Cthulhu, mods: int, dice: Dice) -> list[Event]:
    """The land goes round at random, and each player's MODs go evenly over their share."""
    board, land, bases = state.board, unclaimed(state.board), {}
    shuffled = dice.sample(land, len(land), "deal")
    for index, seat in enumerate(state.queue):
        share = shuffled[index :: len(state.queue)]
        for territory, count in Counter(islice(cycle(share), mods)).items():
            board.forces[territory] = Force(owner=seat, mods=count)
        bases[seat] = heartland(board, seat)
        _found(board, bases[seat], dict.fromkeys((Commander.LAND, Commander.DIPLOMAT), bases[seat]))
        state.players[seat].reserve = 0
    dealt = happened.Dealt(mods=mods, bases=bases)
    return [dealt, *cults.found(state, dice), *bidding.open_year(state)]


def _found(board: Board, station: Territory, posts: dict[Commander, Territory]) -> None:
    board.build(station)
    for commander, territory in posts.items():
        board.add(territory, Troops(commanders=(commander,)))


def claim(state: Cthulhu, typed: str) -> list[Event]:
    territory, seat = find_territory(typed), state.mover
    if territory not in unclaimed(state.board):
        raise Refusal(f"{territory} is not free land.", "Claim empty, undevastated land.", "B13")
    state.board.forces[territory] = Force(owner=seat, mods=1)
    state.players[seat].reserve -= 1
    state.queue.append(state.queue.pop(0))
    return [happened.Claimed(seat=seat, territory=territory)]


def reinforce(state: Cthulhu, typed: str) -> list[Event]:
    events = turn.place(state, typed, min(MODS_AT_A_TIME, state.players[state.mover].reserve))
    state.queue.append(state.queue.pop(0))
    return events


def base(state: Cthulhu, action: do.Base) -> list[Event]:
    board, seat = state.board, state.mover
    station, land, diplomat = (
        board.find_held(seat, typed or action.station, "B15", Terrain.LAND)
        for typed in (action.station, action.land, action.diplomat)
    )
    posts = {Commander.LAND: land, Commander.DIPLOMAT: diplomat}
    _found(board, station, posts)
    state.queue.pop(0)
    return [happened.Based(seat=seat, station=station, commanders=posts)]


def settle(state: Cthulhu, dice: Dice) -> list[Event]:
    """Pass over whoever has nothing to place, and move on when nobody has."""
    events: list[Event] = []
    if state.phase is not Phase.BASING:
        state.queue = [seat for seat in state.queue if state.players[seat].reserve]
    if state.phase is Phase.CLAIMING and not (state.queue and unclaimed(state.board)):
        state.phase, events = Phase.REINFORCING, cults.found(state, dice)
    if state.phase is Phase.REINFORCING and not state.queue:
        state.phase, state.queue = Phase.BASING, state.living
    if state.phase is Phase.BASING and not state.queue:
        events += bidding.open_year(state)
    return events
