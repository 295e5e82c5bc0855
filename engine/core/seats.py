"""Who is at a table, as far as a game may know: seat numbers, never Discord ids."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Final

SeatId = int
"""Players' seats count from 1, in the order they joined, and pass to nobody else when left."""

GM: Final[SeatId] = 0


@dataclass(frozen=True)
class Actor:
    """Whoever is acting. One person can both hold a seat and be the GM."""

    seat: SeatId | None = None
    is_gm: bool = False

    @property
    def acting_seat(self) -> SeatId:
        """Their seat, or the GM's if they hold none."""
        return GM if self.seat is None else self.seat

    @classmethod
    def at(cls, seat: SeatId) -> "Actor":
        return cls(is_gm=True) if seat == GM else cls(seat)


@dataclass(frozen=True)
class Viewer:
    """Whoever is looking. Only a GM who never held a seat sees all."""

    seat: SeatId | None = None
    sees_all: bool = False


PUBLIC: Final = Viewer()


@dataclass(frozen=True)
class Roster:
    """What a game is told about its table. It is not stored with the state, nor undone with it."""

    names: Mapping[SeatId, str]
    automatic_gm: bool
