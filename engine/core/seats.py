"""Who is at a table, as far as a game may know: seat numbers, never Discord ids."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Final

from engine.core.marks import Labels
from engine.core.refusal import Refusal

SeatId = Annotated[int, Labels(lambda _, roster: roster.names)]
"""Players' seats count from 1, in the order they joined, and pass to nobody else when left."""

GM: Final[SeatId] = 0


class NoSeat(Refusal):
    def __init__(self, *_: str) -> None:
        super().__init__("You have no seat at this table.", "Join it first.")


class NotGm(Refusal):
    def __init__(self, gm_name: str = "") -> None:
        super().__init__("Only this table's GM may do that.", gm_name and f"Ask {gm_name}.")
        self.args = (gm_name,)  # from which it is made again when it comes back from a worker


@dataclass(frozen=True)
class Actor:
    """Whoever is acting. One person can both hold a seat and be the GM."""

    seat: SeatId | None = None
    is_gm: bool = False
    sees_all: bool = False
    """Whether they are a GM who never held a seat, and so may be told anything."""

    @property
    def acting_seat(self) -> SeatId:
        """Their seat, or the GM's if they hold none."""
        return GM if self.seat is None else self.seat

    @classmethod
    def at(cls, seat: SeatId) -> "Actor":
        return cls(is_gm=True, sees_all=True) if seat == GM else cls(seat)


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
    live: bool = False
    """Whether everyone is playing at once, and not over days."""
