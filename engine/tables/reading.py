"""Reading what a player has sent: orders, moves, and words about their sheet."""

import re
from dataclasses import dataclass, field

from engine.core.actions import Action, read_action
from engine.core.marks import own_words
from engine.core.names import fold
from engine.core.order_lines import fault, note_in, order_lines, read_line
from engine.core.orders import NotAnOrder, Order
from engine.core.refusal import Refusal
from engine.core.seats import SeatId, Viewer
from engine.core.text import tidy
from engine.tables.notes import Note
from engine.tables.table import Table

_READY = dict.fromkeys(("ready", "im ready", "i am ready", "mark ready", "mark me ready"), True)
_READY |= dict.fromkeys(("not ready", "unready", "im not ready", "i am not ready"), False)
_SHOW = ("show", "orders", "show orders", "my orders", "show my orders", "list", "list orders")
_CLEAR = re.compile(r"clear( all)?( my)?( orders)?|(cancel|remove|delete) all( my)?( orders)?")
_STRIKE = re.compile(r"(?:remove|cancel|delete) (?:orders? |lines? )?(.+)")
_UNCLEAR = (
    "Line {} could be an order, or more of the words that begin on line {}, so nothing from there "
    "on was read. Send orders in a message of their own."
)


@dataclass
class Reading:
    orders: list[Order] = field(default_factory=list)
    actions: list[tuple[int, Action]] = field(default_factory=list)
    """Moves to be made at once, each with its line."""
    struck: list[str] = field(default_factory=list)
    """The keys of orders to take off."""
    clear: bool = False
    ready: bool | None = None
    show: bool = False
    faults: list[str] = field(default_factory=list)
    passed_over: list[str] = field(default_factory=list)
    """Lines that are not orders at all."""

    def add(self, later: "Reading") -> None:
        self.orders = ([] if later.clear else self.orders) + later.orders
        self.actions += later.actions
        self.struck += later.struck
        self.faults += later.faults
        self.passed_over += later.passed_over
        self.clear, self.show = self.clear or later.clear, self.show or later.show
        self.ready = self.ready if later.ready is None else later.ready

    @property
    def is_about_sheet(self) -> bool:
        return bool(self.orders or self.struck or self.clear) or self.ready is not None

    @property
    def is_small_talk(self) -> bool:
        return self == Reading(passed_over=self.passed_over)


def spelled(table: Table, order: Order, view: object) -> str:
    if isinstance(order, Note):
        return f"gm: {order.words}"
    assert table.game.sealed is not None
    return table.game.sealed.spell(order, view)


def read_dispatch(typed: str, table: Table, seat: SeatId) -> Reading:
    reading, reader, lines = Reading(), _Reader(table, seat), order_lines(typed)
    prose: Note | Action | None = None  # what the last line began, if its words may run on
    for number, line in lines:
        this = reader.read(number, line, alone=len(lines) == 1)
        if prose and this.passed_over:
            prose = _run_on(reading, prose, tidy(line))
        elif isinstance(prose, Action) and not (this.actions or note_in(line)):
            # A letter cannot be called back, and a line of it must not be filed as an order.
            began, _ = reading.actions.pop()
            reading.faults.append(_UNCLEAR.format(number, began))
            break
        else:
            reading.add(this)
            latest = [*this.orders, *(action for _, action in this.actions)][-1:]
            prose = next((e for e in latest if isinstance(e, Note | Action) and own_words(e)), None)
    return reading


def is_small_talk(typed: str, table: Table, seat: SeatId) -> bool:
    """As `read_dispatch` would find, but the first line that means anything settles it."""
    reader, lines = _Reader(table, seat), order_lines(typed)
    return all(reader.read(*line, alone=len(lines) == 1).is_small_talk for line in lines)


def _run_on(reading: Reading, prose: Note | Action, line: str) -> Note | Action:
    name, words = next(each for each in prose if each[1] in own_words(prose))
    joint = " " if isinstance(prose, Note) else "\n"
    longer = type(prose)(**dict(prose) | {name: f"{words}{joint}{line}"})
    if isinstance(longer, Note):
        reading.orders[-1] = longer
    else:
        reading.actions[-1] = reading.actions[-1][0], longer
    return longer


class _Reader:
    def __init__(self, table: Table, seat: SeatId) -> None:
        self._table, self._seat, self._view = table, seat, table.view(Viewer(seat))
        self._moves = {kind.verb: kind for kind in table.game.actions if kind.by_dm}

    def read(self, number: int, line: str, *, alone: bool) -> Reading:
        reading = Reading()
        try:
            self._read(number, line, reading, alone=alone)
        except NotAnOrder:
            reading.passed_over.append(tidy(line))
        except Refusal as refusal:
            reading.faults.append(fault(number, line, refusal))
        return reading

    def _read(self, number: int, line: str, reading: Reading, *, alone: bool) -> None:
        words, sealed = fold(line), self._table.game.sealed
        if kind := self._moves.get(words.partition(" ")[0]):
            reading.actions.append((number, read_action(tidy(line), [kind])))
        elif sealed is None:
            raise NotAnOrder("")
        elif (note := note_in(line)) is not None:
            reading.orders.append(self._note(note))
        elif words in _READY:
            reading.ready = _READY[words]
        elif words in _SHOW:
            reading.show |= alone  # above other lines it is only a title
        elif _CLEAR.fullmatch(words):
            reading.clear = True
        elif (strike := _STRIKE.fullmatch(words)) and (keys := self._named(strike[1])):
            reading.struck += keys
        else:
            try:
                good, bad = read_line(line, lambda x: sealed.read(x, self._view, self._seat))
            except NotAnOrder:
                if strike:
                    raise Refusal("You have no such order.", "Use its number: remove 2.") from None
                raise
            reading.orders += good
            reading.faults += [fault(number, line, each) for each in bad]

    def _note(self, words: str) -> Note:
        if not words:
            raise Refusal("The note is empty.", "Write it like: gm: we send grain to the refugees")
        return Note(words=words)

    def _named(self, typed: str) -> list[str]:
        """The filed orders that are meant, by their numbers or by enough of one's words."""
        filed = self._table.orders_of(self._seat)
        words = [word for word in typed.split() if word not in ("and", "the", "my")]
        if all(re.fullmatch(r"[0-9]{1,4}", word) for word in words):
            known = all(1 <= int(word) <= len(filed) for word in words)
            return [filed[int(word) - 1].key for word in words] if known else []
        fitting = [
            order.key
            for order in filed
            if set(words) <= set(fold(spelled(self._table, order, self._view)).split())
        ]
        if len(fitting) > 1:
            raise Refusal(f"That fits {len(fitting)} of your orders.", "Use its number: remove 2.")
        return fitting
