"""The kinds of argument that several of the GM's commands take."""

from collections.abc import Iterable
from typing import Annotated

from cogs.kit.suggestions import Asking, Suggested, for_gm
from engine.core.durations import DAY, HOUR, MINUTE, duration
from engine.core.house_rules import HouseRule

REASON = "Why. The table is told"

LENGTHS = [
    duration(length)
    for length in (2 * MINUTE, 10 * MINUTE, HOUR, 6 * HOUR, 12 * HOUR, DAY, 2 * DAY, 7 * DAY)
]


def _players(asking: Asking) -> Iterable[str]:
    return [seat.name for seat in asking.table.seats]


def likely_values(rule: HouseRule) -> list[str]:
    low, high = map(int, rule.bounds or (1, 0))
    numbers = LENGTHS if rule.is_duration else map(str, range(low, min(high, low + 1_000) + 1))
    return [rule.value, *rule.words, *numbers]


Player = Annotated[str, Suggested(for_gm(_players))]
