"""What can happen in Realms. Regions go by name, since events are told without the map."""

from typing import Literal

from engine.core.events import Event, Weight
from engine.core.seats import SeatId
from engine.games.realms.banners import Banner
from engine.games.realms.state import Standing

Items = tuple[tuple[str, int], ...]
"""Names with numbers: the parts of a cost or an income, or regions and what is in each."""

Means = Literal["force", "die", "dragon", "conversion"]


class MapDrawn(Event):
    weight = Weight.SEATING

    number: int


class Invented(Event):
    banner: Banner
    started: bool


class Withdrawn(Event):
    name: str


class Began(Event):
    weight = Weight.BOARD

    order: tuple[SeatId, ...]
    rounds: int
    coins: int


class RoundBegan(Event):
    weight = Weight.BOARD
    ends_round = True

    round: int
    rounds: int


class MarketOpened(Event):
    weight = Weight.BOARD
    illustrated = True

    seat: SeatId


class StandingChosen(Event):
    weight = Weight.TALK

    seat: SeatId
    retreat: Standing


class Scored(Event):
    weight = Weight.BOARD

    seat: SeatId
    income: Items


class Ended(Event):
    weight = Weight.BOARD
    ends_round = True
    illustrated = True

    coins: tuple[tuple[SeatId, int], ...]
    """The richest first."""
    tokens: tuple[tuple[SeatId, int], ...]
    winners: tuple[SeatId, ...]


class RealmEvent(Event):
    weight = Weight.BOARD

    seat: SeatId
    people: str


class Picked(RealmEvent):
    power: str
    text: str
    tokens: int
    paid: int
    found: int


class Abandoned(RealmEvent):
    regions: tuple[str, ...]


class Conquered(RealmEvent):
    region: str
    means: Means
    tokens: int
    cost: Items
    defenders: int
    loser: str | None
    """None for a lost tribe, or for nobody."""
    survivors: int


class Gambled(RealmEvent):
    region: str
    hand: int
    face: int
    cost: Items
    needed: int


class Frenzied(RealmEvent):
    weight = Weight.MOVE

    face: int


class Regrouped(RealmEvent):
    hand: int


class Recruited(RealmEvent):
    tokens: int


class Redeployed(RealmEvent):
    proposed: bool
    tokens: Items
    camps: Items
    fort: str | None
    heroes: tuple[str, ...]
    truce: SeatId | None
    aside: int


class Retreated(RealmEvent):
    tokens: Items
    camps: Items


class Declined(RealmEvent):
    regions: int


class Vanished(RealmEvent):
    pass


EVENTS: tuple[type[Event], ...] = (
    *(MapDrawn, Invented, Withdrawn, Began, RoundBegan, MarketOpened, StandingChosen),
    *(Scored, Ended, Picked, Abandoned, Conquered, Gambled, Frenzied, Regrouped, Recruited),
    *(Redeployed, Retreated, Declined, Vanished),
)
