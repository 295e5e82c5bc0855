"""What is to be played, and what came of playing it once."""

import traceback
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from engine.core.game import Game
from engine.core.playout import Playout
from engine.core.refusal import Refusal
from engine.core.seats import SeatId


@dataclass(frozen=True)
class Outcome:
    finished: bool = False
    winners: tuple[SeatId, ...] = ()
    figures: Mapping[str, float] = field(default_factory=dict)
    """As they stood at the end, or at the limit of moves: a long game is never left out."""
    error: str = ""
    """The traceback, if the game broke."""


@dataclass(frozen=True)
class Setup:
    """A new game between these kinds of computer player."""

    game: Game[Any, Any]
    computers: Sequence[str]
    house_rules: Mapping[str, str] = field(default_factory=dict)
    scenario: str | None = None

    @property
    def seats(self) -> dict[SeatId, str]:
        """The kind of computer player in each."""
        return dict(enumerate(self.computers, 1))

    def begun(self, seed: str) -> Playout[Any, Any]:
        playout = Playout(self.game, self.computers, seed, self.house_rules, self.scenario)
        playout.finish(most=0)
        return playout

    def check(self) -> None:
        """A bad rule or scenario is the caller's to hear of, once; any later refusal is a bug."""
        game = self.game
        if not game.fewest_players <= len(self.computers) <= game.most_players:
            raise Refusal(
                f"{game.title} takes {game.fewest_players} to {game.most_players} players."
            )
        self.begun("check")

    def play(self, seed: str) -> Outcome:
        try:
            state = self.begun(seed).play_on()
            result = self.game.result(state)
            figures = self.game.figures(state) if self.game.figures else {}
        except Exception:
            return Outcome(error=traceback.format_exc())
        return Outcome(result is not None, result.winners if result else (), figures)


def play_each(setups: Sequence[Setup], seed: str, number: int) -> list[Outcome]:
    """One game of each setup, all from the same seed, which is what pairs them."""
    return [setup.play(f"{seed}/{number}") for setup in setups]
