"""Erasing a user's identity and words, while the games that they played in stay playable."""

from collections.abc import Collection
from contextlib import suppress
from functools import cache
from typing import Any

from pydantic import BaseModel

from engine.core.events import Event, Told
from engine.core.game import BrokenInvariant
from engine.core.marks import nested, own_words
from engine.core.seats import GM
from engine.store.models import StepRow
from engine.tables import snapshots
from engine.tables.actions import Record
from engine.tables.desk import rights, seating
from engine.tables.events.people import GaveUpSeat
from engine.tables.events.running import Automated
from engine.tables.step import Step
from engine.tables.table import Member, Table
from engine.tables.tables import Tables

ERASED = "[erased]"
NAMELESS = "Former player"

_AT_A_TIME = 50


async def forget(tables: Tables, user_id: int) -> list[Table]:
    """Returns the tables that knew them."""
    known = await tables.that_know(user_id)
    for table in known:
        await tables.change(table.id, None, lambda step: _forget_at(step, user_id))
    await tables.store.people.forget(user_id, NAMELESS)
    await tables.shelf.forget(user_id)
    return known


async def _forget_at(step: Step, user_id: int) -> None:
    table, row = step.table, step.row
    member = table.member(user_id)
    assert member is not None
    words = await _words_of(step, member)
    await _erase_history(step, user_id, words)
    step.state = _erased_state(table, step.state, snapshots.found_in(table.step, words))

    if not table.is_over:
        await _step_down(step, member)
    for seat in row.seats:
        took_over = seat.user_id not in (None, user_id)
        if seat.number in member.seats_held and not took_over:
            seat.user_id, seat.name = None, f"{NAMELESS} {seat.number}"
    if row.gm_id == user_id:
        row.gm_id, row.gm_name = 0, "nobody"
    member.user_id, member.name = table.alias(user_id), NAMELESS
    member.co_gm = member.waiting = member.unread = False
    member.seen_at = member.back_from = None


async def _step_down(step: Step, member: Member) -> None:
    table, row = step.table, step.row
    if (seat := table.actor(member.user_id).seat) is not None:
        step.events.append(GaveUpSeat(member=member.number, how="leaves the game"))
        await seating.release(step, table.seat(seat))
    if row.gm_id == member.user_id:
        if heir := next((each for each in row.members if each.co_gm), None):
            rights.crown(step, heir)
        else:
            row.automatic_gm = True
            step.events.append(Automated(on=True))
    step.action = Record() if step.events else None


async def _words_of(step: Step, member: Member) -> set[str]:
    """Everything that they wrote, which the game may have copied elsewhere."""
    words: set[str] = set()
    history = await step.history()
    for heading in (each for each in history.headings if each.author_id == member.user_id):
        made = await step.store.history.step(step.row.id, heading.number)
        assert made is not None
        words.update((made.action or {}).get("words", ()))
        for event in snapshots.read_events(step.game, made.events):
            # A GM's step, such as a lock, may pass on what others wrote.
            if not isinstance(event, Told) or event.seat in (GM, *member.seats_held):
                words.update(own_words(event))
    open_sheets = {(sheet.window, sheet.seat): sheet for sheet in step.row.sheets}
    for stored in await step.store.history.sheets(step.row.id):
        if stored.seat in member.seats_held:
            sheet = open_sheets.get((stored.window, stored.seat), stored)
            orders = snapshots.read_orders(step.game, sheet.orders)
            own = {text for order in orders for text in own_words(order)}
            sheet.orders = [snapshots.write_order(_erased(order, own)) for order in orders]
            words |= own
            step.also_write.append(sheet)
    return words


async def _erase_history(step: Step, user_id: int, words: Collection[str]) -> None:
    after = 0
    while rows := await step.store.history.steps(step.row.id, after, _AT_A_TIME):
        after = rows[-1].number
        step.also_write += [row for row in rows if _erase(step.table, row, user_id, words)]


def _erase(table: Table, row: StepRow, user_id: int, words: Collection[str]) -> bool:
    """Whether the row changed."""
    before = row.author_id, row.events, row.action, row.snapshot
    if row.author_id == user_id:
        row.author_id = None
    if words := snapshots.found_in(row, words):
        events: list[Event] = snapshots.read_events(table.game, row.events)
        row.events = snapshots.write_events([_erased(event, words) for event in events])
        row.action = row.action and row.action | {
            "words": _erased(row.action["words"], words),
            "moves": [
                m | {"arguments": _erased(m["arguments"], words)} for m in row.action["moves"]
            ],
        }
        if row.snapshot:
            state = snapshots.thaw(table.game, row.version, row.snapshot)
            row.snapshot = snapshots.freeze(_erased_state(table, state, words))
            row.version = table.game.version
    return before != (row.author_id, row.events, row.action, row.snapshot)


def _erased_state(table: Table, state: Any, words: Collection[str]) -> Any:
    """Words that only happen to match an id of the game's are not the user's, and stay."""
    for text in words:
        with suppress(BrokenInvariant, LookupError):
            table.game.check(erased := _erased(state, {text}))
            state = erased
    return state


def _erased(value: Any, words: Collection[str]) -> Any:
    if isinstance(value, BaseModel):
        fields = _free_fields(type(value))
        return value.model_copy(update={n: _erased(getattr(value, n), words) for n in fields})
    if isinstance(value, dict):
        return {key: _erased(item, words) for key, item in value.items()}
    if type(value) in (list, tuple):
        return type(value)(_erased(item, words) for item in value)
    return ERASED if type(value) is str and value in words else value


@cache
def _free_fields(model: type[BaseModel]) -> list[str]:
    """Those that can hold any text, and not only one of a few fixed words."""
    return [
        name
        for name, field in model.model_fields.items()
        if any(part is str or hasattr(part, "model_fields") for part in nested(field))
    ]
