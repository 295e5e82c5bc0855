"""What the pages of the turn panel are made of."""

from collections.abc import Iterable
from dataclasses import dataclass

from discord import SelectOption

from cogs.cthulhu.lines import Line
from cogs.kit.controls import Address, Rows, option
from engine.core.prose import Prose, counted
from engine.games.cthulhu.atlas import REGION_OF, Territory
from engine.games.cthulhu.description import holding
from engine.games.cthulhu.options import Options
from engine.games.cthulhu.view import CthulhuView


@dataclass(frozen=True)
class Page:
    text: Prose
    rows: Rows
    near: Territory | None = None
    """What its picture is zoomed to, if it has one."""


@dataclass(frozen=True)
class Mover(Options):
    """A player who is to move, with controls that work until they have."""

    address: Address

    @property
    def do(self) -> Line:
        """For controls whose line is an action."""
        return Line(self.address.to("cthulhu.do"))

    @property
    def go(self) -> Line:
        """For controls whose line is a page's name and its arguments, with `|` between."""
        return Line(self.address.to("cthulhu.page"))


def places(view: CthulhuView, territories: Iterable[Territory]) -> list[SelectOption]:
    """The strongest first."""
    ranked = sorted(territories, key=lambda territory: -view.board[territory].units)
    return [option(t, t, f"{REGION_OF[t].name} · {holding(view, t)}") for t in ranked]


def numbers(values: Iterable[int], noun: str) -> list[SelectOption]:
    return [option(counted(each, noun), each) for each in values]
