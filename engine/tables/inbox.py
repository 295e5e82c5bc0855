"""The GM's inbox: players' sealed notes and public stories, and their orders for a GM to read."""

from dataclasses import dataclass

from engine.core.events import Told
from engine.core.prose import Prose, join, say
from engine.core.refusal import Refusal
from engine.core.seats import GM, SeatId, Viewer
from engine.store.store import Store
from engine.tables import snapshots
from engine.tables.actions import FileStory, Narrate
from engine.tables.events.running import StoryFiled
from engine.tables.history import History
from engine.tables.notes import Note
from engine.tables.reading import spelled
from engine.tables.table import Person, Table


@dataclass(frozen=True)
class Item:
    at: int
    seat: SeatId
    words: str
    sealed_in: str | None = None
    """For a note, the title of its window."""


async def inbox(table: Table, person: Person, store: Store) -> list[Item]:
    """The oldest first. A GM who has held a seat gets the stories alone."""
    table.require_gm(person)
    history = await History.of(table, store)
    stories = [each for each in history.headings if each.verb in (Narrate.verb, FileStory.verb)]
    items = [
        Item(entry.heading.at, event.seat, event.words)
        for entry in await history.entries(stories, Viewer())
        for event in entry.events
        if isinstance(event, Told | StoryFiled) and event.seat != GM
    ]
    for sheet in await store.history.sheets(table.id) if table.actor(person.id).sees_all else ():
        items += [
            Item(sheet.filed_at or 0, sheet.seat, order.words, sheet.title or "the next turn")
            for order in snapshots.read_orders(table.game, sheet.orders)
            if isinstance(order, Note)
        ]
    return sorted(items, key=lambda item: item.at)


def sealed_orders(table: Table, person: Person, player: str | None) -> Prose:
    table.require_gm(person)
    if not table.actor(person.id).sees_all:
        raise Refusal("Only a GM who never held a seat may read sealed orders.")
    if table.window is None:
        raise Refusal("No sealed orders are being taken just now.")
    seats = [table.seat_called(player).number] if player else [s.seat for s in table.peoples_sheets]
    lines = [say("**{}**", table.window.title)]
    for seat in seats:
        sheet, orders = table.sheet(seat), table.orders_of(seat)
        view = table.view(Viewer(seat)) if orders else None
        state = "ready" if sheet and sheet.ready else "not ready" if orders else "nothing sent"
        lines.append(say("**{}** ({})", table.name_of(seat), state))
        lines += [say("- {}", spelled(table, order, view)) for order in orders]
    return join(lines)
