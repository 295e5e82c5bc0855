"""The outbox: posts that were committed with their step, put into words one at a time."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from engine.core.events import Event, Told, Weight
from engine.core.game import Picture
from engine.core.prose import Prose, join, quote
from engine.core.seats import PUBLIC, Viewer
from engine.store.models import PostKind, PostRow
from engine.store.store import Claimed
from engine.tables.actions import Narrate
from engine.tables.status import status
from engine.tables.table import Prompt, Stage, Table
from engine.tables.tables import Tables

__all__ = ["Claimed", "Outbox", "Post", "PostKind", "PostRow", "account", "is_quiet", "story"]

CLAIM_SECONDS = 120
"""How long a process may take to send a post before another may try."""

_LONGEST_REST = 3600


@dataclass(frozen=True)
class Post:
    row: PostRow
    table: Table
    """With the state that the post is about, which need not be the latest."""
    text: Prose
    weight: Weight
    replaces: int | None = None
    """The message to edit, where there is one."""

    @property
    def kind(self) -> PostKind:
        return self.row.kind

    @property
    def recipient(self) -> int | None:
        """The user that it is a secret for."""
        return None if self.row.seat is None else self.table.user_at(self.row.seat)

    @property
    def prompts(self) -> Sequence[Prompt]:
        """What this step left people to do, and they have not yet done."""
        if not self.weight or self.row.seat is not None:
            return []
        step = self.table.step.number
        return [prompt for prompt in self.table.open_to_people if prompt.step <= step]


class Outbox:
    def __init__(self, tables: Tables) -> None:
        self._tables, self._store = tables, tables.store

    async def claim(self, table_id: str) -> PostRow | None:
        now = self._tables.now()
        return await self._store.claim_post(table_id, now, now + CLAIM_SECONDS)

    async def compose(self, row: PostRow) -> Post:
        table = await self._tables.get(row.table_id)
        if row.kind is PostKind.STATUS:
            return Post(row, table, status(table), Weight.BOARD, table.row.status_message_id)
        table = await self.at_step(table, row.step)
        if row.kind is PostKind.RETOLD:
            return await self._retold(row, table)
        viewer = PUBLIC if row.seat is None else Viewer(row.seat)
        events = [e for e in table.events(viewer) if row.seat is None or e.audience is not None]
        return Post(row, table, account(table, events), max(event.weight for event in events))

    async def at_step(self, table: Table, number: int) -> Table:
        if number == table.step.number:
            return table
        return replace(table, step=await self._store.step(table.id, number) or table.step)

    async def _retold(self, row: PostRow, table: Table) -> Post:
        told = next(event for event in table.events() if isinstance(event, Told))
        original = await self._store.public_post(table.id, told.instead_of or 0)
        if original is None or original.message_id is None:
            return Post(row, table, account(table, [told]), Weight.TALK)
        then = await self.at_step(table, original.step)
        text = account(then, then.events(), instead=told.words)
        return Post(row, then, text, Weight.MOVE, original.message_id)

    async def retelling(self, row: PostRow) -> Prose:
        """A rewritten story by itself, for when it cannot take the place of the old one."""
        table = await self.at_step(await self._tables.get(row.table_id), row.step)
        return account(table, table.events())

    async def story_so_far(self, table: Table, number: int) -> str:
        """A step's fiction as the table now reads it: the GM's last version, or else the bot's."""
        for step in reversed(await self._store.steps_since(table.id, number, Narrate.verb)):
            for event in replace(table, step=step).events():
                if isinstance(event, Told) and event.instead_of == number:
                    return event.words
        return story(await self.at_step(table, number))

    async def picture(self, table: Table, viewer: Viewer = PUBLIC) -> Picture:
        return await self._tables.workers.quick.run(table.game.draw, table.view(viewer))

    async def sent(self, row: PostRow, message_id: int | None) -> None:
        if row.kind is PostKind.STATUS:
            await self._store.status_shown(row, message_id)
        else:
            await self._store.update_post(row.id, pending=False, message_id=message_id)

    async def postpone(self, row: PostRow) -> None:
        """Keep a post for later. Each failure doubles the rest, but any new step tries at once."""
        rest = min(_LONGEST_REST, 15 * 2 ** min(row.attempts, 10))
        await self._store.update_post(row.id, claimed_until=0, retry_at=self._tables.now() + rest)

    async def abandon(self, row: PostRow) -> None:
        """Give up on a post that can never be sent, so that it does not hold up the rest."""
        await self._store.update_post(row.id, pending=False)


def is_quiet(table: Table, events: Sequence[Event]) -> bool:
    """Whether the lobby message shows all that there is to show of these events."""
    return table.stage is Stage.LOBBY and all(event.weight is Weight.SEATING for event in events)


def _parts(table: Table, events: Sequence[Event]) -> list[tuple[list[Prose], list[str]]]:
    """The facts and the fiction of each part of a post."""
    narration = table.rules.narration
    parts: list[tuple[list[Prose], list[str]]] = []
    for telling in map(table.narrate, events):
        if telling.new_part or not parts:
            parts.append(([], []))
        parts[-1][0].append(telling.fact)
        if telling.fiction and narration:
            parts[-1][1].append(telling.fiction)
    return parts


def story(table: Table) -> str:
    """The bot's fiction for the table's step, as the GM is offered it to rewrite."""
    return "\n".join(" ".join(lines) for _, lines in _parts(table, table.events()) if lines)


def account(table: Table, events: Sequence[Event], instead: str = "") -> Prose:
    """Events in words: each part's facts and then its fiction, or the GM's words `instead`."""
    parts = _parts(table, events)
    fiction = [" ".join(lines) for _, lines in parts]
    if instead:
        last = max((at for at, told in enumerate(fiction) if told), default=0)
        fiction = [instead if at == last else "" for at in range(len(parts))]
    told = (join([*facts, quote(line)]) for (facts, _), line in zip(parts, fiction, strict=True))
    return join((Prose(part.rstrip()) for part in told), "\n\n")
