"""One step in the making. It changes only copies; nothing is real until `Tables` commits it."""

import hashlib
import secrets
from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from typing import Any

from engine.core.actions import Action, Who
from engine.core.dice import ImpossibleFace, Seed, TableDice
from engine.core.events import Event, Told
from engine.core.game import Context, Game, GameState, permit
from engine.core.lobby import Join, Leave, Start
from engine.core.names import MAX_NAME_LENGTH, fold, match
from engine.core.prose import counted
from engine.core.refusal import Refusal
from engine.core.seats import GM, Actor, SeatId
from engine.core.text import tidy
from engine.notation.parser import parse
from engine.notation.rolling import roll
from engine.render.workers import Workers
from engine.store.models import (
    PostKind,
    PostRow,
    PromptRow,
    RollRow,
    Row,
    SeatRow,
    Stage,
    StepRow,
)
from engine.tables import actions as do
from engine.tables import events as happened
from engine.tables import snapshots
from engine.tables.table import Person, Table

MOST_UNATTENDED_STEPS = 100
"""Computers rest after this many steps with no person's, so they cannot flood a channel."""


class Step:
    def __init__(
        self,
        table: Table,
        person: Person | None,
        actor: Actor,
        workers: Workers,
        fixed_faces: Sequence[int] = (),
    ) -> None:
        self.table, self.row, self.game = table, table.row, table.game
        self.person, self.actor, self._workers = person, actor, workers
        self.state = table.state()
        self.events: list[Event] = []
        self._seed_rows = {seed.hidden: seed for seed in self.row.seeds}
        seeds = {
            hidden: Seed(seed.secret, list(seed.salts), dict(seed.counters))
            for hidden, seed in self._seed_rows.items()
        }
        self.dice = TableDice(seeds[False], seeds[True], list(fixed_faces))

    async def take(self, action: Action, entropy: str = "") -> None:
        """Do what the action says, or refuse. `entropy` is anything that the host cannot choose."""
        if self.table.is_over:
            raise Refusal("This game is over.")
        moderating = isinstance(action, do.EndTable) and self.person and self.person.manages_server
        if not moderating:
            permit(action, self.actor, started=self.state.started, gm_name=self.row.gm_name)
        drawn = len(self.dice.ledger)
        try:
            await self._take(action, entropy)
        except Refusal as refusal:
            if len(self.dice.ledger) > drawn and not isinstance(refusal, ImpossibleFace):
                raise RuntimeError(
                    "A refusal came after a draw, which it could betray."
                ) from refusal
            raise
        if self.state.needs_layout() and self.game.lay_out:
            lane = self._workers.slow if action.heavy else self._workers.quick
            self.state = await lane.run(self.game.lay_out, self.state)

    async def _take(self, action: Action, entropy: str) -> None:
        match action:
            case Join():
                self._salt(entropy + action.salt)
                assert self.person is not None
                await self.seat(self.person)
            case do.AddComputer():
                await self._sit(self._seat_for_computer(action.kind))
            case Leave():
                await self._stand(self.actor.acting_seat, by_gm=False)
            case do.RemoveSeat():
                seats = {seat.name: seat.number for seat in self.table.seats}
                await self._stand(match(action.player, seats, "player"), by_gm=True)
            case Start():
                await self._start(entropy)
            case do.SetRule():
                self._set_rule(action.name, action.value)
            case do.ResetRule():
                self._set_rule(action.name, self.state.rules.find(action.name).default)
            case do.Automate():
                self._automate(action.on)
            case do.Pause():
                self._pause(action.on)
            case do.Narrate():
                self._narrate(action)
            case do.RollDice():
                self._roll(action.dice)
            case do.EndTable():
                self.row.stage = Stage.OVER
                self.events.append(happened.TableEnded(by_gm=self.actor.is_gm))
            case _ if self.row.paused and action.who is Who.PLAYER:
                raise Refusal("The GM has paused the game.", "Try again when it resumes.")
            case _ if isinstance(action, tuple(self.game.actions)):
                await self._play(action, self.actor)
            case _:
                raise Refusal(f"That is not a move in {self.game.title}, the game at this table.")

    async def _play(self, action: Action, actor: Actor) -> None:
        job = self.game, self.state, action, Context(actor, self.table.roster, self.dice)
        played = await self._workers.slow.run(_play, *job) if action.heavy else _play(*job)
        self.state, self.dice, events = played
        self.events += events

    async def seat(self, person: Person) -> None:
        if self.table.actor(person.id).seat is not None:
            raise Refusal("You already have a seat at this table.")
        # Someone who comes back gets their old number, and so no second turn in the round.
        before = next((seat for seat in self.row.seats if seat.user_id == person.id), None)
        await self._sit(before or self._new_seat(person.name, user_id=person.id))

    def _seat_for_computer(self, typed: str | None) -> SeatRow:
        kinds = {kind: kind for kind in self.game.computers}
        kind = match(typed, kinds, "computer player") if typed else self.game.computers[0]
        return self._new_seat("Computer", computer=kind)

    def _new_seat(self, name: str, **holder: Any) -> SeatRow:
        name = tidy(name)[: MAX_NAME_LENGTH - 8].strip() or "Player"
        taken = {fold(seat.name) for seat in self.table.seats}
        names = (name if n == 1 else f"{name} {n}" for n in count(1))
        free = next(each for each in names if fold(each) not in taken)
        seat = SeatRow(table_id=self.row.id, number=len(self.row.seats) + 1, name=free, **holder)
        seat.vacated = True
        self.row.seats.append(seat)
        return seat

    async def _sit(self, seat: SeatRow) -> None:
        if len(self.table.seats) >= self.game.most_players:
            raise Refusal(f"The table is full: {self.game.title} seats {self.game.most_players}.")
        seat.vacated = False
        self.events.append(happened.Seated(seat=seat.number))
        await self._play(Join(), Actor(seat.number))

    async def _stand(self, seat: SeatId, *, by_gm: bool) -> None:
        self.events.append(happened.Unseated(seat=seat, by_gm=by_gm))
        await self._play(Leave(), Actor(seat))
        self.table.seat(seat).vacated = True

    async def _start(self, entropy: str) -> None:
        if len(self.table.seats) < self.game.fewest_players:
            needed = counted(self.game.fewest_players, "player")
            raise Refusal(
                f"{self.game.title} needs at least {needed}.", "Join, or add a computer player."
            )
        self._salt(entropy)
        seed = self.dice.open_seed
        self.events.append(happened.DiceSealed(hash=seed.hash, salts=tuple(seed.salts)))
        await self._play(Start(), self.actor)
        self.row.stage = Stage.PLAYING

    def _salt(self, entropy: str) -> None:
        """Mix in what the host could not know when it chose the seeds. The start seals them."""
        if self.row.stage is Stage.LOBBY:
            salt = hashlib.sha256(entropy.encode()).hexdigest()[:8]
            for seed in (self.dice.open_seed, self.dice.hidden_seed):
                seed.salts = [*seed.salts, salt]

    def _set_rule(self, name: str, value: str) -> None:
        before = self.state.rules.find(name)
        if self.state.started and self.state.rules.is_fixed_at_start(before.name):
            raise Refusal(f"{before.name} can be changed only before the game starts.")
        self.state.rules = self.state.rules.changed(name, value)
        after = self.state.rules.find(name)
        if after.value == before.value:
            raise Refusal(f"{before.name} is {before.value} already.")
        self.events.append(
            happened.RuleChanged(name=before.name, before=before.value, after=after.value)
        )

    def _automate(self, on: bool) -> None:
        if on == self.row.automatic_gm:
            raise Refusal(f"{'The automatic GM is' if on else 'You are'} running the game already.")
        self.row.automatic_gm = on
        self.events.append(happened.Automated(on=on))

    def _pause(self, on: bool) -> None:
        if on == self.row.paused:
            raise Refusal("The game is paused already." if on else "The game is not paused.")
        self.row.paused = on
        self.events.append(happened.Paused(on=on))

    def _narrate(self, action: do.Narrate) -> None:
        if not action.words:
            raise Refusal("There is nothing to tell.")
        if action.instead_of is not None:
            if not self.actor.is_gm:
                raise Refusal("Only this table's GM may rewrite the story.")
            if not 1 <= action.instead_of <= self.row.revision:
                raise Refusal("There is no such step to rewrite.")
        as_gm = self.actor.is_gm and (action.instead_of or not self.row.automatic_gm)
        seat = GM if as_gm else self.actor.acting_seat
        self.events.append(Told(seat=seat, words=action.words, instead_of=action.instead_of))

    def _roll(self, typed: str) -> None:
        expression = parse(typed)
        working = roll(expression, self.dice.stream("free")).shown()
        self.events.append(
            happened.DiceRolled(
                seat=self.actor.acting_seat, working=working, comment=expression.comment
            )
        )

    def close(self, verb: str, now: int, spent: PromptRow | None = None) -> list[Row]:
        """Bring the table's row up to date, and return the new rows that go with it."""
        row = self.row
        row.revision += 1
        row.unattended = 0 if self.person else row.unattended + 1
        if self.game.result(self.state):
            row.stage = Stage.OVER
        if row.stage is Stage.OVER and self.state.started:
            self.events.append(happened.DiceRevealed(seed=self.dice.open_seed.secret))
        for hidden, seed in ((False, self.dice.open_seed), (True, self.dice.hidden_seed)):
            self._seed_rows[hidden].salts = list(seed.salts)
            self._seed_rows[hidden].counters = seed.counters
        row.prompts = self._prompts([prompt for prompt in row.prompts if prompt is not spent])
        step = StepRow(
            table_id=row.id,
            number=row.revision,
            at=now,
            verb=verb,
            seat=self.actor.acting_seat,
            author_id=self.person.id if self.person else None,
            version=self.game.version,
            snapshot=snapshots.freeze(self.state),
            events=snapshots.write_events(self.events),
        )
        self.table = replace(self.table, step=step)
        return [step, *self._rolls(), *self._posts()]

    def _prompts(self, standing: list[PromptRow]) -> list[PromptRow]:
        """What is awaited now. A decision that is still open keeps its prompt, and its buttons."""
        row = self.row
        if row.stage is Stage.PLAYING:
            owed = [(each.seat, each.moment, each.task) for each in self.game.awaited(self.state)]
        else:
            owed = [(GM, "lobby", "start the game")] if row.stage is Stage.LOBBY else []
        kept = {(prompt.seat, prompt.moment): prompt for prompt in standing}
        prompts = [
            kept.get((seat, moment))
            or PromptRow(
                table_id=row.id,
                id=secrets.token_hex(4),
                step=row.revision,
                seat=seat,
                moment=moment,
                task=task,
            )
            for seat, moment, task in owed
        ]
        resting = row.paused or row.unattended >= MOST_UNATTENDED_STEPS
        awake = row.stage is Stage.PLAYING and not resting
        for prompt in prompts:
            prompt.for_computer = awake and self.table.is_computer(prompt.seat)
        return prompts

    def _rolls(self) -> list[Row]:
        return [
            RollRow(
                table_id=self.row.id,
                seed=self._seed_rows[draw.hidden].number,
                step=self.row.revision,
                position=position,
                **{name: value for name, value in vars(draw).items() if name != "hidden"},
            )
            for position, draw in enumerate(self.dice.ledger)
        ]

    def _posts(self) -> list[Row]:
        """A secret step makes no public post, and does not even touch the status message."""

        def post(kind: PostKind, seat: SeatId | None = None) -> PostRow:
            return PostRow(table_id=self.row.id, kind=kind, step=self.row.revision, seat=seat)

        if self.row.revision == 1:
            return [post(PostKind.STATUS)]
        if any(isinstance(event, Told) and event.instead_of for event in self.events):
            return [post(PostKind.RETOLD)]
        confidants = {seat for event in self.events for seat in event.audience or ()}
        posts: list[Row] = [
            post(PostKind.STEP, seat)
            for seat in sorted(confidants)
            if not self.table.is_computer(seat)
        ]
        if public := [event for event in self.events if event.audience is None]:
            posts.insert(0, post(PostKind.STEP))
        if any(event.weight for event in public):
            posts.append(post(PostKind.STATUS))
        return posts


def _play(
    game: Game[Any, Any], state: GameState, action: Action, context: Context
) -> tuple[GameState, TableDice, list[Event]]:
    """Returns all that it changed, since in a worker it changes only copies."""
    events = game.play(state, action, context)
    assert isinstance(context.dice, TableDice)
    return state, context.dice, events
