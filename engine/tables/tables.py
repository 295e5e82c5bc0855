"""The one path: lock the table, read its state afresh, apply, and commit it all at once."""

import asyncio
import logging
import random
import secrets
import time
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from typing import Any
from weakref import WeakValueDictionary

from engine.core.actions import Action
from engine.core.game import Game
from engine.core.prose import plain
from engine.core.refusal import Refusal
from engine.core.seats import GM, Actor, Viewer
from engine.core.text import tidy
from engine.games import GAMES
from engine.render.workers import Workers
from engine.store.database import open_database
from engine.store.models import SeedRow, StepRow, TableRow
from engine.store.store import Conflict, Saved, Store
from engine.tables import snapshots
from engine.tables.status import waiting_for
from engine.tables.step import Step
from engine.tables.table import Person, Place, Prompt, Table

log = logging.getLogger(__name__)

_MOST_ATTEMPTS = 5


class Stale(Refusal):
    """A button or a form whose moment has passed."""


class Locks:
    """A lock for each key, kept only while someone holds or awaits it."""

    def __init__(self) -> None:
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    def __getitem__(self, key: str) -> asyncio.Lock:
        return self._locks.setdefault(key, asyncio.Lock())


@dataclass
class Tables:
    store: Store
    workers: Workers
    games: Mapping[str, Game[Any, Any]] = field(default_factory=lambda: GAMES)
    clock: Callable[[], float] = time.time
    seed: str | None = None
    """Makes dice and computer players repeatable, for scripts and tests."""
    fixed_faces: list[int] = field(default_factory=list)
    """What the next dice will show, for scripts and tests."""
    _locks: Locks = field(default_factory=Locks, init=False)

    def now(self) -> int:
        return int(self.clock())

    async def get(self, table_id: str, asker: Person | None = None) -> Table:
        """Nothing crosses servers: from a DM, a table is there only for its own people."""
        saved = await self.store.table(table_id)
        table = self._table(saved) if saved else None
        if table and asker and asker.server_id != table.row.server_id:
            stranger = asker.server_id is not None or table.actor(asker.id) == Actor()
            table = None if stranger else table
        if table is None:
            raise Refusal("That table is not here any more.")
        return table

    async def in_channel(self, channel_id: int) -> Table | None:
        saved = await self.store.table_in(channel_id)
        return self._table(saved) if saved else None

    async def on_server(self, server_id: int) -> list[Table]:
        return [self._table(saved) for saved in await self.store.live_tables_on(server_id)]

    async def of_user(self, user_id: int) -> list[Table]:
        return [self._table(saved) for saved in await self.store.live_tables_of(user_id)]

    async def of_class(self, class_id: str) -> list[Table]:
        return [self._table(saved) for saved in await self.store.tables_of_class(class_id)]

    async def open(
        self,
        game: Game[Any, Any],
        place: Place,
        gm: Person,
        opening: Sequence[Action] = (),
        players: Sequence[Person] = (),
        class_id: str | None = None,
    ) -> Table:
        """A new table in its lobby, with the opener's first choices made and `players` seated."""
        step = self._step(self._blank(game, place, gm), gm, Actor(is_gm=True))
        step.row.class_id = class_id
        for player in players:
            await step.seat(player)
        for action in opening:
            await step.take(action)
        try:
            await self._commit(step, "open")
        except Conflict:
            raise Refusal(
                "There is already a table here.",
                "Open yours in another channel or a thread, or end this one with /table end.",
            ) from None
        return await self.get(step.row.id)

    async def act(
        self,
        table_id: str,
        person: Person,
        action: Action,
        prompt_id: str | None = None,
        entropy: str = "",
    ) -> Table:
        """Take a person's action. With a prompt's id it happens at most once."""
        async with self._locks[table_id]:
            for _ in range(_MOST_ATTEMPTS):
                table = await self.get(table_id, person)
                actor = table.actor(person.id)
                prompt = None if prompt_id is None else claim(table, actor, prompt_id)
                step = self._step(table, person, actor)
                await step.take(action, entropy)
                try:
                    await self._commit(step, action.verb, prompt)
                except Conflict:
                    continue
                return step.table
        raise Refusal("The table is very busy, and nothing was changed.", "Try again.")

    async def move_computer(self, table_id: str) -> bool:
        """Make one move for a computer player or the automatic GM, if one is due."""
        async with self._locks[table_id]:
            table = await self.get(table_id)
            prompt = next((prompt for prompt in table.prompts if prompt.for_computer), None)
            if prompt is None:
                return False
            awaited = table.game.awaited(table.state())
            default = next(each.default for each in awaited if each.seat == prompt.seat)
            try:
                await self._move(table, prompt.seat, await self._choice(table, prompt) or default)
            except Refusal:
                log.exception("A computer's move was refused at table %s", table_id)
                await self._move(await self.get(table_id), prompt.seat, default)
            return True

    async def _choice(self, table: Table, prompt: Prompt) -> Action | None:
        if prompt.seat == GM:
            return None
        kind, view = table.seat(prompt.seat).computer or "", table.view(Viewer(prompt.seat))
        chance = random.Random(self.seed and f"computer {self.seed} {table.row.revision}")
        lane = self.workers.slow if kind in table.game.slow_computers else self.workers.quick
        return await lane.run(table.game.choose, view, prompt.seat, kind, chance)

    async def _move(self, table: Table, seat: int, action: Action) -> None:
        step = self._step(table, None, Actor.at(seat))
        await step.take(action)
        try:
            await self._commit(step, action.verb, table.prompt_for(seat))
        except Conflict:
            log.info("Another process moved first at table %s", table.id)

    def _table(self, saved: Saved) -> Table:
        return Table(self.games[saved.table.game], saved.table, saved.step)

    def _step(self, table: Table, person: Person | None, actor: Actor) -> Step:
        return Step(table, person, actor, self.workers, self.fixed_faces)

    async def _commit(self, step: Step, verb: str, spent: Prompt | None = None) -> None:
        await self.store.commit(step.row, step.close(verb, self.now(), spent))
        del self.fixed_faces[: sum(draw.fixed for draw in step.dice.ledger)]

    def _blank(self, game: Game[Any, Any], place: Place, gm: Person) -> Table:
        table_id = secrets.token_hex(6)
        row = TableRow(
            id=table_id,
            game=game.key,
            server_id=place.server_id,
            channel_id=place.channel_id,
            place_name=place.name,
            opened_at=self.now(),
            gm_id=gm.id,
            gm_name=tidy(gm.name),
        )
        for number, hidden in enumerate((False, True)):
            secret = secrets.token_hex(32) if self.seed is None else f"{self.seed}/{number}"
            row.seeds.append(
                SeedRow(table_id=table_id, number=number, hidden=hidden, secret=secret)
            )
        nothing_yet = StepRow(
            table_id=table_id,
            number=0,
            at=self.now(),
            verb="",
            seat=GM,
            author_id=None,
            version=game.version,
            snapshot=snapshots.freeze(game.setup()),
            events=[],
        )
        return Table(game, row, nothing_yet)


def claim(table: Table, actor: Actor, prompt_id: str) -> Prompt:
    """The prompt behind a button, if it is still open and is this actor's."""
    prompt = next((prompt for prompt in table.prompts if prompt.id == prompt_id), None)
    if table.is_over:
        raise Stale("That button is from a game that is over.")
    if prompt is None:
        raise Stale(
            "That button has been used, or its moment has passed.", plain(waiting_for(table))
        )
    if not (actor.is_gm if prompt.seat == GM else actor.seat == prompt.seat):
        raise Refusal(f"That button is for {table.name_of(prompt.seat)}.")
    return prompt


@asynccontextmanager
async def open_tables(url: str, workers: Workers, **options: Any) -> AsyncIterator[Tables]:
    async with open_database(url) as database:
        yield Tables(Store(database), workers, **options)
