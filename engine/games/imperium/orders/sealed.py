"""Imperium's orders, as the table's shared machinery for sealed orders wants them."""

from collections.abc import Sequence

from engine.core.orders import Order
from engine.core.seats import SeatId
from engine.games.imperium.orders import reading
from engine.games.imperium.orders.order import Decree
from engine.games.imperium.view import ImperiumView


def read(line: str, view: ImperiumView, seat: SeatId) -> Sequence[Order]:
    orders = reading.read(line, view)
    view.played_by(seat)
    return orders


def spell(order: Order, view: ImperiumView) -> str:
    assert isinstance(order, Decree)
    return order.spell(view)
