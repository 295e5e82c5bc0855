"""Dice that keep the two games of a pair alike for as long as possible."""

import hashlib
from collections import Counter
from dataclasses import dataclass, field, replace

from engine.core.dice import Dice

_BITS = 128


@dataclass(frozen=True)
class PairedDice(Dice):
    """Each reason to roll has its own sequence, so one extra roll does not shift all the rest.

    A draw is a fraction of the die: what is high on a d8 in one game is high on a d6 in its twin.
    """

    seed: str
    drawn: Counter[str] = field(default_factory=Counter)

    def roll(self, sides: int, why: str) -> int:
        sequence = f"{self.seed}\n{why}"
        self.drawn[sequence] += 1
        draw = f"{sequence}\n{self.drawn[sequence]}".encode(errors="replace")
        fraction = int.from_bytes(hashlib.blake2b(draw, digest_size=_BITS // 8).digest())
        return (fraction * sides >> _BITS) + 1

    def stream(self, name: str, *, hidden: bool = False) -> Dice:
        return replace(self, seed=f"{self.seed}\n{name}")
