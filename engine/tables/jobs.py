"""What a step hands to a worker. Kept apart, so that a worker need not import the database."""

import random
from collections.abc import Mapping, Sequence
from typing import Any

from engine.core.actions import Action
from engine.core.dice import TableDice
from engine.core.events import Event
from engine.core.game import Context, Game, GameState
from engine.core.orders import Order
from engine.core.seats import Roster, SeatId, Viewer


def play(
    game: Game[Any, Any], state: GameState, action: Action, context: Context
) -> tuple[GameState, TableDice, list[Event]]:
    """Returns all that it changed, since in a worker it changes only copies."""
    events = game.play(state, action, context)
    assert isinstance(context.dice, TableDice)
    return state, context.dice, events


def choose_orders(
    game: Game[Any, Any],
    state: GameState,
    roster: Roster,
    computers: Mapping[SeatId, str],
    chance: random.Random,
) -> dict[SeatId, Sequence[Order]]:
    assert game.sealed is not None
    return {
        seat: game.sealed.choose(game.view(state, Viewer(seat), roster), seat, kind, chance)
        for seat, kind in computers.items()
    }
