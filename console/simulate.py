"""Many games between computer players, and how they came out."""

import logging
import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from rich.console import Console
from rich.progress import track

from engine.core.game import Game
from engine.core.playout import Playout
from engine.core.prose import counted
from engine.core.refusal import Refusal

log = logging.getLogger(__name__)


@dataclass
class Tally:
    games: int = 0
    finished: int = 0
    errors: int = 0
    wins: Counter[str] = field(default_factory=Counter)
    """For each kind of computer player, the games in which one of that kind won."""

    def in_words(self, most_moves: int) -> str:
        lines = [
            f"{counted(self.games, 'game')}: {self.finished:,} finished, "
            f"{counted(self.errors, 'error')}."
        ]
        if unfinished := self.games - self.finished - self.errors:
            lines.append(f"Stopped at the limit of {most_moves:,} moves: {unfinished:,}.")
        for kind, wins in self.wins.items():
            low, high = wilson_interval(wins, self.games)
            lines.append(
                f"{kind} won {wins:,} ({wins / self.games:.1%}; "
                f"95% interval {low:.1%} to {high:.1%})."
            )
        return "\n".join(lines)


def wilson_interval(successes: float, trials: int) -> tuple[float, float]:
    z_squared = 1.96**2
    centre = successes + z_squared / 2
    spread = math.sqrt(z_squared * (successes * (trials - successes) / trials + z_squared / 4))
    return max(0, centre - spread) / (trials + z_squared), (centre + spread) / (trials + z_squared)


def simulate(
    game: Game[Any, Any],
    games: int,
    computers: Sequence[str],
    seed: str,
    house_rules: Mapping[str, str],
    scenario: str | None,
) -> Tally:
    if not game.fewest_players <= len(computers) <= game.most_players:
        raise Refusal(f"{game.title} takes {game.fewest_players} to {game.most_players} players.")
    # A bad rule or scenario is the caller's to hear of, once; any later refusal is a bug.
    Playout(game, computers, seed, house_rules, scenario).finish(most=0)

    tally = Tally(games, wins=Counter(dict.fromkeys(computers, 0)))
    stderr = Console(stderr=True)
    for number in track(range(games), "Playing", console=stderr, transient=stderr.is_terminal):
        playout = Playout(game, computers, f"{seed}/{number}", house_rules, scenario)
        try:
            result = game.result(playout.finish())
        except Exception:
            log.exception("Game %s of seed %s failed", number, seed)
            tally.errors += 1
            continue
        if result:
            tally.finished += 1
            tally.wins.update({playout.computers[seat] for seat in result.winners})
    return tally
