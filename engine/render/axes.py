"""What charts share: round numbers for an axis, and room for the names of lines."""

import math
from collections.abc import Sequence


def round_step(at_least: float) -> float:
    power = 10.0 ** math.floor(math.log10(at_least))
    return next(power * step for step in (1, 2, 5, 10) if power * step >= at_least)


def spread(levels: Sequence[float], row: float, top: float, bottom: float) -> list[float]:
    """Levels in order from the top, moved as little as will keep them a row apart."""
    apart: list[float] = []
    for level in levels:
        apart.append(max(level, apart[-1] + row if apart else top))
    return [min(y, bottom - row * (len(apart) - 1 - n)) for n, y in enumerate(apart)]
