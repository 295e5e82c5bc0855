"""Controls whose custom id is a line of text, such as `invade Egypt, {}`.

A menu's choice takes the place of `{}`. Territories are stored by number, to fit the id's limit,
and whatever follows `~` is there only to keep a message's ids apart.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from discord import ButtonStyle, SelectOption

from cogs.kit.controls import MOST_OPTIONS, Address, Item, button, menu
from cogs.kit.visit import Visit
from engine.games.cthulhu.atlas import TERRITORIES

_TERRITORY = re.compile("|".join(sorted(TERRITORIES, key=len, reverse=True)))
_MOST_MENUS = 3


@dataclass(frozen=True)
class Line:
    """Makes the controls that lead to one handler, at one table and prompt."""

    address: Address
    before: str = ""
    """What every line starts with."""

    def _to(self, line: str) -> Address:
        packed = _TERRITORY.sub(lambda found: f"#{TERRITORIES.index(found[0])}", line)
        return self.address.to(self.address.name, self.before + packed)

    def button(self, label: str, line: str, style: ButtonStyle = ButtonStyle.secondary) -> Item:
        return button(label, self._to(line), style)

    def menus(
        self,
        placeholder: str,
        line: str,
        options: Iterable[SelectOption],
        fewest: int = 1,
        most: int = 1,
    ) -> list[list[Item]]:
        """A row for every 25 options, and none for none."""
        every = list(options)[: _MOST_MENUS * MOST_OPTIONS]
        parts = [
            every[start : start + MOST_OPTIONS] for start in range(0, len(every), MOST_OPTIONS)
        ]
        unique = f"{line}~{placeholder[:2]}"
        return [
            [menu("More…" if n else placeholder, self._to(f"{unique}{n}"), part, fewest, most)]
            for n, part in enumerate(parts)
        ]


def line_of(visit: Visit) -> str:
    packed = visit.address.argument.partition("~")[0]
    line = re.sub(r"#(\d+)", lambda found: TERRITORIES[int(found[1])], packed)
    return line.replace("{}", ", ".join(visit.values))


def amounts(fewest: int, most: int) -> list[int]:
    """As many numbers as a menu holds: all of them, or the small ones and a spread of the rest."""
    if most - fewest < MOST_OPTIONS:
        return list(range(fewest, most + 1))
    small = fewest + 10
    return [*range(fewest, small), *(small + (most - small) * n // 14 for n in range(15))]
