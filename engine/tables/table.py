"""A table as it stood when it was read, and the people who come to it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from engine.core.dice import Seed
from engine.core.events import Event, Telling
from engine.core.game import Game, GameState, Result
from engine.core.house_rules import HouseRules
from engine.core.seats import GM, PUBLIC, Actor, Roster, SeatId, Viewer
from engine.store.models import PromptRow as Prompt
from engine.store.models import SeatRow as Seat
from engine.store.models import Stage, StepRow, TableRow
from engine.tables import events, snapshots

__all__ = ["Person", "Place", "Prompt", "Seat", "Stage", "Table"]


@dataclass(frozen=True)
class Person:
    id: int
    name: str
    server_id: int | None = None
    """Where they are speaking from; None in a DM."""
    manages_server: bool = False


@dataclass(frozen=True)
class Place:
    server_id: int
    channel_id: int
    name: str


@dataclass(frozen=True)
class Table:
    game: Game[Any, Any]
    row: TableRow
    step: StepRow

    @property
    def id(self) -> str:
        return self.row.id

    @property
    def place(self) -> Place:
        return Place(self.row.server_id, self.row.channel_id, self.row.place_name)

    @property
    def stage(self) -> Stage:
        return self.row.stage

    @property
    def is_over(self) -> bool:
        return self.row.stage is Stage.OVER

    @property
    def seats(self) -> list[Seat]:
        return [seat for seat in self.row.seats if not seat.vacated]

    @property
    def roster(self) -> Roster:
        return Roster({seat.number: seat.name for seat in self.row.seats}, self.row.automatic_gm)

    @property
    def prompts(self) -> Sequence[Prompt]:
        return self.row.prompts

    @property
    def open_to_people(self) -> list[Prompt]:
        """The prompts that a person can answer now."""
        if self.stage is Stage.PLAYING:
            return [p for p in self.prompts if not (self.row.paused or self.is_computer(p.seat))]
        return list(self.prompts)

    @property
    def rules(self) -> HouseRules:
        return self.state().rules

    @property
    def result(self) -> Result | None:
        return self.game.result(self.state())

    @property
    def seed_hash(self) -> str:
        return next(Seed(seed.secret).hash for seed in self.row.seeds[::-1] if not seed.hidden)

    def state(self) -> GameState:
        """The whole truth, parsed afresh. Whatever is shown to people comes from `view`."""
        state: GameState = snapshots.thaw(self.game, self.step.version, self.step.snapshot)
        return state

    def events(self, viewer: Viewer = PUBLIC) -> list[Event]:
        """What this viewer may know of the step that led here."""
        every = snapshots.read_events(self.game, self.step.events)
        return [event for event in every if event.visible_to(viewer)]

    def view(self, viewer: Viewer = PUBLIC) -> Any:
        return self.game.view(self.state(), viewer, self.roster)

    def narrate(self, event: Event) -> Telling:
        narrate = events.narrate if isinstance(event, events.TABLE_EVENTS) else self.game.narrate
        return narrate(event, self.roster)

    def actor(self, user_id: int) -> Actor:
        seat = next((seat.number for seat in self.seats if seat.user_id == user_id), None)
        return Actor(seat, is_gm=user_id == self.row.gm_id)

    def viewer(self, user_id: int) -> Viewer:
        actor, has_sat = self.actor(user_id), any(s.user_id == user_id for s in self.row.seats)
        return Viewer(actor.seat, sees_all=actor.is_gm and not has_sat)

    def seat(self, number: SeatId) -> Seat:
        return next(seat for seat in self.row.seats if seat.number == number)

    def name_of(self, seat: SeatId) -> str:
        if seat != GM:
            return self.seat(seat).name
        return "GM" if self.row.gm_name == "GM" else f"{self.row.gm_name} (GM)"

    def user_at(self, seat: SeatId) -> int | None:
        return self.row.gm_id if seat == GM else self.seat(seat).user_id

    def is_computer(self, seat: SeatId) -> bool:
        return self.row.automatic_gm if seat == GM else self.seat(seat).computer is not None

    def prompt_for(self, seat: SeatId | None) -> Prompt | None:
        return next((prompt for prompt in self.prompts if prompt.seat == seat), None)
