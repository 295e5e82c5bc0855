"""Dispatches: the DMs, files and forms in which players send their orders."""

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from engine.core.actions import Action
from engine.core.durations import HOUR, MINUTE
from engine.core.orders import Length, Order
from engine.core.refusal import Refusal, on_line
from engine.core.seats import NoSeat, SeatId
from engine.store.models import DispatchRow as Dispatch
from engine.tables import desk, sheets, snapshots
from engine.tables.accounts import account
from engine.tables.reading import Reading, read_dispatch
from engine.tables.receipts import Filing
from engine.tables.step import Step
from engine.tables.table import NEXT_WINDOW, Person, Stage, Table
from engine.tables.tables import Idle, Tables

__all__ = ["Dispatch", "Dispatches"]

_JUST_MISSED = {"slow": HOUR, "live": MINUTE // 2, "practice": 0}
"""For this long after a lock that caught someone out, their orders may be meant for that turn."""


class Dispatches:
    def __init__(self, tables: Tables) -> None:
        self._tables, self._people = tables, tables.store.people

    async def addressees(self, person: Person) -> list[Table]:
        """The tables that a DM from this person could be for."""
        return [
            table
            for table in await self._tables.of_user(person.id)
            if table.game.takes_dms and table.actor(person.id).seat is not None
        ]

    async def known(self, dispatch_id: int, person: Person) -> Dispatch | None:
        found = await self._people.dispatch(dispatch_id)
        return found if found and found.user_id == person.id else None

    async def hold(self, dispatch: Dispatch) -> None:
        """Keep one until its sender says which table it is for."""
        await self._people.save([dispatch])

    async def deliver(
        self, dispatch: Dispatch, table_id: str, person: Person, *, whole_list: bool = False
    ) -> Filing:
        """Read it, once only. As the `whole_list`, it takes the place of all earlier orders."""

        async def work(step: Step) -> tuple[Filing, Reading]:
            kept = await self._people.dispatch(dispatch.id) or replace(dispatch)
            if kept.table_id is not None:
                raise Refusal("Those orders have been read already.", "/orders shows yours.")
            filing = _begin(step, kept.id)
            reading = read_dispatch(kept.text, step.table, filing.seat)
            reading.clear |= whole_list
            kept.table_id = table_id
            if not reading.is_small_talk:
                step.also_write.append(kept)
            _apply(step, filing, reading, kept)
            return filing, reading

        filing, reading = await self._tables.change(table_id, person, work)
        await self._make_moves(filing, reading, dispatch, person)
        return filing

    async def resume(self, dispatch: Dispatch, person: Person) -> Filing:
        """Finish with one that the bot had read, but not answered, when it stopped."""
        table = await self._tables.get(dispatch.table_id or "", person)
        filing = Filing(table, table.seat_of(person.id), dispatch_id=dispatch.id)
        reading = read_dispatch(dispatch.text, table, filing.seat)
        _note(filing, reading)
        if dispatch.window is None:
            filing.late, filing.why_late = reading.orders, "No orders were being taken from you."
        await self._make_moves(filing, reading, dispatch, person)
        return filing

    async def answered(self, dispatch_id: int) -> None:
        await self._people.mark_answered(dispatch_id)

    async def _make_moves(
        self, filing: Filing, reading: Reading, dispatch: Dispatch, person: Person
    ) -> None:
        async def move(step: Step, position: int, action: Action) -> Step:
            kept = await self._people.dispatch(dispatch.id)
            if kept is None or kept.moves_made >= position:
                raise Idle
            kept.moves_made = position
            step.also_write.append(kept)
            await desk.take(step, action, str(dispatch.id))
            return step

        for position, (line, action) in enumerate(reading.actions, 1):
            work = partial(move, position=position, action=action)
            try:
                with suppress(Idle), on_line(line):
                    filing.table = (await self._tables.change(filing.table.id, person, work)).table
                    filing.moves.append(account(filing.table, filing.table.events()))
            except Refusal as refusal:
                filing.faults.append(str(refusal))

    async def edit(self, dispatch: Dispatch, text: str, person: Person) -> Filing:
        """Apply only what the edit changed, so that it brings back nothing replaced since."""

        async def work(step: Step) -> Filing:
            kept = await self._people.dispatch(dispatch.id) or dispatch
            filing = _begin(step, kept.id)
            old, new = (read_dispatch(t, step.table, filing.seat) for t in (kept.text, text))
            kept.text = text
            step.also_write.append(kept)
            # A slip held back its `clear` and its `ready`, which mending it lets through.
            clear = new.clear and (bool(old.faults) or not old.clear)
            afresh = clear or kept.window is None
            changes = Reading(
                orders=[order for order in new.orders if afresh or order not in old.orders],
                clear=clear,
                ready=new.ready if new.ready != old.ready or old.faults else None,
                faults=new.faults,
                passed_over=new.passed_over,
            )
            if [action for _, action in new.actions] != [action for _, action in old.actions]:
                changes.faults.append("An edit changes only orders. Send a move as a new message.")
            if _is_locked(step, kept, filing.seat):
                filing.late = changes.orders
                filing.why_late = "It is too late to edit that message: its orders have locked."
                filing.faults = changes.faults + [filing.why_late] * (not filing.late)
                return filing
            gone = {order.key for order in old.orders} - {order.key for order in new.orders}
            sheets.strike(step, filing.seat, gone, source=kept.id)
            if kept.window == NEXT_WINDOW:
                _file_somewhere(step, filing.seat, changes.orders, kept)
                changes.orders = []
            _apply(step, filing, changes, kept)
            filing.about_orders = step.game.sealed is not None
            return filing

        return await self._tables.change(dispatch.table_id or "", person, work)

    async def accept_late(self, dispatch: Dispatch, person: Person) -> Filing:
        """File what came too late, for the window that is open or else the next."""

        async def work(step: Step) -> Filing:
            kept = await self._people.dispatch(dispatch.id) or dispatch
            filing = _begin(step, kept.id)
            earlier = await step.store.history.sheets(step.row.id, kept.window or NEXT_WINDOW)
            lines = [line for each in earlier if each.seat == filing.seat for line in each.orders]
            counted = snapshots.read_orders(step.game, lines)
            reading = read_dispatch(kept.text, step.table, filing.seat)
            filing.faults = reading.faults
            _file_somewhere(
                step, filing.seat, [o for o in reading.orders if o not in counted], kept
            )
            step.also_write.append(kept)
            return filing

        return await self._tables.change(dispatch.table_id or "", person, work)

    async def amend(
        self,
        table_id: str,
        person: Person,
        orders: Sequence[Order] = (),
        struck: Collection[str] | None = (),
        ready: bool | None = None,
        expect: Callable[[Table], None] | None = None,
    ) -> Filing:
        """Change a sheet by button or menu. `struck` is None for every order."""

        async def work(step: Step) -> Filing:
            filing = _begin(step, None)
            if expect:
                expect(step.table)
            sheets.strike(step, filing.seat, struck)
            if sheets.file(step, filing.seat, orders):
                raise Refusal("That order is not being taken from you just now.")
            if ready is not None:
                sheets.mark_ready(step, filing.seat, ready=ready)
            return filing

        return await self._tables.change(table_id, person, work)


def _begin(step: Step, dispatch_id: int | None) -> Filing:
    table, seat = step.table, step.actor.seat
    if seat is None:
        raise NoSeat
    if table.is_over:
        raise Refusal("This game is over.")
    if table.stage is Stage.LOBBY:
        raise Refusal("The game has not started yet.", "Send your orders once it has.")
    return Filing(table, seat, table.orders_of(seat), dispatch_id=dispatch_id, at=step.now)


def _note(filing: Filing, reading: Reading) -> None:
    filing.faults, filing.passed_over = reading.faults, reading.passed_over
    only_moves = reading.actions and not reading.is_about_sheet
    filing.about_orders = filing.table.game.sealed is not None and not only_moves


def _apply(step: Step, filing: Filing, reading: Reading, dispatch: Dispatch) -> None:
    seat, window = filing.seat, step.table.window
    _note(filing, reading)
    if not reading.is_about_sheet:
        return
    if why := _why_late(step, seat, dispatch, has_orders=bool(reading.orders)):
        filing.late, filing.why_late = reading.orders, why
        filing.faults += [why] * (not reading.orders)
        return
    assert window is not None
    # A new list with a slip in it must not lose the order that the slip was meant to be.
    if reading.clear and reading.faults:
        filing.faults.append("So your earlier orders are all kept.")
    sheets.strike(step, seat, None if reading.clear and not reading.faults else reading.struck)
    filing.late = sheets.file(step, seat, reading.orders, dispatch.id)
    filing.why_late = f"{window.title} is only to {window.task}."
    dispatch.window = window.key
    if reading.ready and reading.faults:
        filing.faults.append("So you are not marked ready yet.")
    elif reading.ready is not None:
        sheets.mark_ready(step, seat, ready=reading.ready)


def _why_late(step: Step, seat: SeatId, dispatch: Dispatch, *, has_orders: bool) -> str:
    table, window = step.table, step.table.window
    if window is None or table.sheet(seat) is None:
        return "No orders are being taken from you just now."
    if dispatch.window == window.key:
        return ""
    caught_out_at = table.seat(seat).caught_out_at if has_orders else None
    just_missed = caught_out_at and step.now - caught_out_at < _JUST_MISSED[table.settings.pace]
    if dispatch.written_at < window.opened_at or (just_missed and window.length is Length.TURN):
        return f"The last orders have locked, and it is {window.title} now."
    return ""


def _is_locked(step: Step, dispatch: Dispatch, seat: SeatId) -> bool:
    if dispatch.window == NEXT_WINDOW:
        own = (sheet for sheet in step.row.sheets if sheet.open and sheet.seat == seat)
        return not any(line["source"] == dispatch.id for sheet in own for line in sheet.orders)
    window = step.table.window
    return dispatch.window is not None and (window is None or window.key != dispatch.window)


def _file_somewhere(step: Step, seat: SeatId, orders: Sequence[Order], dispatch: Dispatch) -> None:
    if later := sheets.file(step, seat, orders, dispatch.id):
        sheets.keep_for_next(step, seat, later, dispatch.id)
    dispatch.window = NEXT_WINDOW if later or not step.table.window else step.table.window.key
