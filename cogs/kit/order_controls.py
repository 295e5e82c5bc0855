"""The controls for sealed orders, on posts and on receipts."""

import hashlib
from typing import TYPE_CHECKING

from discord import ButtonStyle

from cogs.kit.controls import Address, Item, Rows, button, menu, option
from engine.core.orders import Length, Order
from engine.core.seats import Viewer
from engine.tables import practice
from engine.tables.reading import spelled
from engine.tables.receipts import Filing
from engine.tables.table import Table

if TYPE_CHECKING:
    from cogs.kit.client import Turnkeeper


def window_tag(table: Table) -> str:
    """Ties a control to the open window, so that last turn's cannot touch this turn's orders."""
    key = table.window.key if table.window else ""
    return hashlib.sha256(key.encode()).hexdigest()[:6]


def order_tag(order: Order) -> str:
    return hashlib.sha256(order.key.encode()).hexdigest()[:12]


def orders_row(table: Table, *, typing_is_likely: bool = True) -> list[Item]:
    def to(name: str) -> Address:
        return Address(name, table.id, argument=window_tag(table))

    ready = button("Ready", to("ready"), ButtonStyle.success)
    mine = button("My orders", to("orders"))
    if not typing_is_likely:
        return [ready, button("Write orders…", to("write")), mine]
    coached = table.window and table.window.length is Length.TURN and practice.tip(table)
    return [
        *[button("Suggest orders", to("suggest orders"), ButtonStyle.primary)] * bool(coached),
        button("Write orders…", to("write"), ButtonStyle.primary),
        ready,
        mine,
    ]


def receipt_controls(client: "Turnkeeper", filing: Filing) -> Rows:
    table, sheet = filing.table, filing.table.sheet(filing.seat)

    def to(name: str, what: str) -> Address:
        return Address(name, table.id, argument=f"{window_tag(table)}:{what}")

    if filing.late:
        is_open = table.window and sheet and table.window.length is Length.TURN
        label = (
            f"File for {table.window.title}" if table.window and is_open else "Keep for next turn"
        )
        late = Address("late", table.id, argument=str(filing.dispatch_id))
        return [[button(label, late, ButtonStyle.primary)]]
    if sheet is None or not filing.about_orders or filing.locks_now:
        return []
    orders, view = table.orders_of(filing.seat), table.view(Viewer(filing.seat))
    lines = [
        option(f"{number}. {spelled(table, order, view)}", order_tag(order))
        for number, order in enumerate(orders, 1)
    ]
    ready = button("Ready", to("sheet", "ready"), ButtonStyle.success)
    return [
        [
            button("Add orders…", to("write", "add"), ButtonStyle.primary),
            button("Not ready", to("sheet", "unready")) if sheet.ready else ready,
            *[button("Edit the list…", to("write", "all"))] * bool(orders),
        ],
        [menu("Remove an order", to("sheet", "remove"), lines, most=len(lines))] if lines else [],
        *client.game_cogs[table.game.key].window_controls(table),
    ]
