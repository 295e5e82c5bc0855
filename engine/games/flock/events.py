"""What can happen in Flock."""

from enum import StrEnum

from engine.core.events import Event, Weight
from engine.core.model import Frozen
from engine.core.seats import SeatId
from engine.games.flock.state import Aim, Degree, Kind
from engine.games.flock.web import Cause

Party = str | SeatId
"""A node's name, or the seat of a cultist who goes by their player's name."""


class MapEvent(Event):
    weight = Weight.BOARD


class MapLoaded(MapEvent):
    scenario: str | None
    nodes: int
    links: int
    added: bool = False


class Notice(Event):
    weight = Weight.TALK

    text: str


class NodeAdded(MapEvent):
    name: str
    ideology: str
    cause: Cause


class NodeRemoved(MapEvent):
    name: str
    cause: Cause


class NodeDescribed(MapEvent):
    name: str
    kind: Kind
    weaknesses: tuple[str, ...]


class Renamed(MapEvent):
    before: Party
    after: str


class IdeologyListed(MapEvent):
    name: str
    listed: bool


class LinkChanged(MapEvent):
    a: Party
    b: Party
    before: int
    after: int
    cause: Cause


class IdeologyChanged(MapEvent):
    name: str
    before: str
    after: str
    god: str
    cause: Cause


class CultistArrived(Event):
    weight = Weight.SEATING

    cultist: Party
    contacts: tuple[Party, ...]
    weaknesses: tuple[str, ...]


class CultistMoved(MapEvent):
    """A cultist came or went in mid-game."""

    cultist: Party
    arrived: bool


class WeaknessesPicked(Event):
    weight = Weight.SEATING

    cultist: Party
    weaknesses: tuple[str, ...]


class Began(MapEvent):
    scenario: str | None
    god: str
    needed: int
    of: int
    last_round: int | None
    span: str = "round"


class RoundBegan(Event):
    ends_round = True

    round: int
    last_round: int | None
    span: str


class SceneEvent(Event):
    cultist: Party
    aim: Aim
    target: str
    other: str | None
    weaknesses: tuple[str, ...]


class SceneOpened(SceneEvent):
    pass


class SceneRolled(SceneEvent):
    faces: tuple[int, int]
    degree: Degree
    told_by_bot: bool


class Ruled(Event):
    accepted: tuple[str, ...]
    struck: tuple[str, ...]
    by_bot: bool
    chances: tuple[float, float, float]


class TurnedAway(Event):
    cultist: Party
    target: str


class Passed(Event):
    cultist: Party


class StepBegan(MapEvent):
    node: str
    links: int
    by_bot: bool


class Shift(Frozen):
    """One link of the stepped node, by its far end."""

    to: Party
    before: int
    after: int
    die: int | None = None


class EvenedOut(MapEvent):
    node: str
    moves: tuple[tuple[Shift, Shift], ...]


class Decayed(MapEvent):
    node: str
    links: tuple[Shift, ...]


class Reason(StrEnum):
    """Which part of F14 decided."""

    COUNT = "count"
    STRONGEST = "strongest"
    KEPT = "kept"
    DIE = "die"
    ALONE = "alone"


class Conformed(MapEvent):
    node: str
    before: str
    after: str
    god: str
    reason: Reason
    neighbours: tuple[tuple[str, int], ...]
    """How many of them hold each ideology, commonest first."""
    tied: tuple[str, ...] = ()
    die: int | None = None


class Ended(MapEvent):
    won: bool
    scenario: str | None
    god: str
    converts: int
    needed: int


EVENTS = (
    MapLoaded,
    Notice,
    NodeAdded,
    NodeRemoved,
    NodeDescribed,
    Renamed,
    IdeologyListed,
    LinkChanged,
    IdeologyChanged,
    CultistArrived,
    CultistMoved,
    WeaknessesPicked,
    Began,
    RoundBegan,
    SceneOpened,
    SceneRolled,
    Ruled,
    TurnedAway,
    Passed,
    StepBegan,
    EvenedOut,
    Decayed,
    Conformed,
    Ended,
)
