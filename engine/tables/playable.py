"""Refusing a state that came from outside the rules, unless the game could go on from it."""

from collections.abc import Collection
from typing import Any

from engine.core.game import BrokenInvariant, Game, GameState
from engine.core.playout import Playout
from engine.core.refusal import Refusal
from engine.core.seats import GM, PUBLIC, Roster, SeatId, Viewer
from engine.tables.step import Step

_MOVES_TRIED = 3


def check_invariants(game: Game[Any, Any], state: GameState) -> None:
    try:
        game.check(state)
    except BrokenInvariant as broken:
        raise Refusal(f"That would break the game, in which {broken}.") from None


async def check_playable(step: Step, state: GameState) -> None:
    """Invariants can miss something, so a copy is also shown and played on for a few moves."""
    seats = [seat.number for seat in step.table.seats]
    await step.means.workers.slow.run(try_out, step.game, state, step.table.roster, seats)


def try_out(
    game: Game[Any, Any], state: GameState, roster: Roster, seats: Collection[SeatId]
) -> None:
    try:
        check_invariants(game, state)
    except (LookupError, TypeError, ValueError):
        raise Refusal("The game could not go on from that.") from None
    try:
        window = game.window(state)
        owing = {each.seat for each in game.awaited(state)} | set(window.seats if window else ())
        for viewer in (PUBLIC, Viewer(sees_all=True)):
            view = game.view(state, viewer, roster)
            game.summarise(view)
            game.describe(view)
        if strangers := owing - {GM, *seats}:
            raise LookupError(strangers)
        if state.started:
            playout = Playout.resumed(game, state.model_copy(deep=True), roster, seats)
            for seat, action in playout.further_moves(_MOVES_TRIED):
                playout.play(seat, action)
    except Exception:  # whatever it is, it is the state's fault and no bug
        raise Refusal("The game could not go on from that.") from None
