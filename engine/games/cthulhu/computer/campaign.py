"""The general's judgement: what a territory is worth, and what an army could go on to take."""

import math
from collections.abc import Collection
from functools import cache

from engine.games.cthulhu import invasion
from engine.games.cthulhu.atlas import NEIGHBOURS, REGION_OF, TERRAIN, Terrain, Territory
from engine.games.cthulhu.options import Options
from engine.games.cthulhu.troops import Commander

_LONGEST_MARCH = 14


class Campaign:
    """One look at the board, supposing that these commanders are in play."""

    def __init__(self, can: Options, commanders: Collection[Commander]) -> None:
        self.can, self.board, self.commanders = can, can.board, commanders
        self.years_left = max(0, can.view.rules.years - can.view.year)
        self.leader = max(can.view.rivals(can.seat), key=lambda seat: can.view.armies[seat].points)
        self.worth, self.onward = cache(self._worth), cache(self._onward)

    def _worth(self, territory: Territory) -> float:
        """In points, with a share of its region's bonus that grows as the region fills."""
        board, region = self.board, REGION_OF[territory]
        others = [t for t in region.territories if t != territory and t not in board.devastated]
        missing = sum(board[each].owner != self.can.seat for each in others)
        owner, bonus = board[territory].owner, region.bonus * (1 + self.years_left / 3)
        worth = 1 + bonus / math.pow(1 + missing, 1.5) + 1.5 * board[territory].station
        if owner is not None and board.ruler(region) == owner:
            worth += bonus / 2
        if territory in self.can.view.secrets_of(self.can.seat).scouts:
            worth += 3
        # Few rivals come to the sea or the Moon, so what is taken there tends to be kept.
        worth += 0.15 * self.years_left * (TERRAIN[territory] is not Terrain.LAND)
        return worth + 0.4 * (owner == self.leader) + (territory in self.can.view.turn.prospects)

    def cost(self, territory: Territory) -> float:
        """The units that taking it is likely to use up, with the one that must hold it."""
        force = self.board[territory]
        toughness = 1.7 if force.station else 0.85 + 0.35 * min(2, len(force.commanders))
        return 1 + force.units * toughness - 0.35 * (force.units == 1)

    def _onward(self, territory: Territory) -> list[Territory]:
        """What could be invaded from here, were it ours."""
        view = self.can.view
        return invasion.targets(self.board, view.turn, self.can.seat, territory, self.commanders)

    def march(self, start: Territory, units: float) -> float:
        """What an army would gain by leaving `start` and taking the best step each time."""
        here, taken, gain = start, {start}, 0.0
        while len(taken) < _LONGEST_MARCH:
            steps = [t for t in self.onward(here) if t not in taken and self.cost(t) <= units]
            if not steps:
                break
            here = max(steps, key=lambda step: self._promise(step, taken))
            taken.add(here)
            gain, units = gain + self.worth(here), units - self.cost(here)
        return gain

    def _promise(self, territory: Territory, taken: set[Territory]) -> float:
        leads_on = any(each not in taken for each in self.onward(territory))
        return self.worth(territory) / self.cost(territory) * (1 if leads_on else 0.5)

    def through(self, target: Territory, units: float) -> float:
        """What an army would gain by taking this territory and marching on."""
        return self.worth(target) + self.march(target, units - self.cost(target))

    def gain(self, territory: Territory, more: int) -> float:
        """What so many more MODs in a territory of ours would add."""
        spare = self.board[territory].units - 1
        return self.march(territory, spare + more) - self.march(territory, spare)

    def threat(self, territory: Territory) -> int:
        """The units of the strongest rival army next door."""
        rivals = self.can.view.rivals(self.can.seat)
        near = (self.board[each] for each in NEIGHBOURS[territory])
        return max((force.units for force in near if force.owner in rivals), default=0)
