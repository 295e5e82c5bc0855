"""Lists of orders as people type, paste and save them, read a line at a time."""

import csv
import re
from collections.abc import Callable, Iterator, Sequence
from itertools import zip_longest
from typing import TypeVar

from engine.core import text
from engine.core.names import fold
from engine.core.orders import NotAnOrder
from engine.core.prose import quoted
from engine.core.refusal import Refusal

T = TypeVar("T")

MAX_ORDER_LINES = 300
MAX_ORDER_CHARACTERS = 100_000
MAX_ORDER_CELLS = 3_000
"""Each may be tried as an order of its own."""

_VERB = {"order", "verb", "action", "command"}
_AMOUNT = {"amount", "count", "number", "quantity", "qty", "value", "gold"}
_REMARK = {"note", "comment", "remark", "reason", "why", "cost", "done", "checked"}
_TACKED_ON = re.compile(r"; *(?=gm *:|(?:not )?ready\W*$)", re.IGNORECASE)
_NOTE = re.compile(
    r'\d{0,3}[\s,;]*"?(?:to |note to |@)?(?:the )?gm"?\s*[:\t;,]\s*(.*)', re.IGNORECASE
)


def order_lines(typed: str) -> list[tuple[int, str]]:
    text.check_length(typed, MAX_ORDER_CHARACTERS)
    lines = [(n, line) for n, line in text.lines(typed) if line.strip('\t ,;"')]
    if len(lines) > MAX_ORDER_LINES:
        raise Refusal(f"That is {len(lines):,} lines of orders; the limit is {MAX_ORDER_LINES}.")
    cells = (cell for _, line in lines for cell in re.split("[\t,;]", line))
    if sum(bool(cell.strip()) for cell in cells) > MAX_ORDER_CELLS:
        raise Refusal(f"That is over the limit of {MAX_ORDER_CELLS:,} cells or items.")
    return [
        (number, part)
        for number, line in _by_columns(lines)
        for part in ([line] if note_in(line) else _TACKED_ON.split(line, maxsplit=1))
    ]


def _by_columns(lines: list[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    """Under a row of headings, the verb and the amount go first and remarks are left out."""
    delimiter, headings = ",", list[str]()
    for number, line in lines:
        cells = _row(line, delimiter if headings else _delimiter(line))
        if headings and len(cells) > 1:
            columns = sorted(
                (heading not in _VERB, heading not in _AMOUNT, at, cell)
                for at, (heading, cell) in enumerate(zip_longest(headings, cells, fillvalue=""))
                if cell and heading not in _REMARK
            )
            # A comma that no quotes protected may have cut a number or a note in two.
            line = line if len(cells) > len(headings) else "\t".join(c for *_, c in columns)
        elif len(cells) > 1 and not headings and not re.search(r"\d", line):
            found = [fold(cell).removesuffix("s") for cell in cells]
            if _VERB.intersection(found) and (_AMOUNT | _REMARK).intersection(found):
                delimiter, headings = _delimiter(line), found
                continue
        if line:
            yield number, line


def note_in(line: str) -> str | None:
    """The words of a line such as `gm: any text`."""
    found = _NOTE.match(line)
    if found is None:
        return None
    words = text.tidy(found[1]).rstrip(",; ")
    in_quotes = line[: found.start(1)].count('"') % 2 or re.fullmatch(r'".*"', words)
    return words.strip('"').replace('""', '"') if in_quotes else words


def read_line(line: str, read: Callable[[str], Sequence[T]]) -> tuple[list[T], list[Refusal]]:
    """A line may hold several orders, some of them bad, or one spread over a row of cells."""
    delimiter = _delimiter(line)
    cells = _cells(line, delimiter)
    apart = [_attempt(cell, read) for cell in cells] if len(cells) > 1 else []
    good = [order for each in apart if not isinstance(each, Refusal) for order in each]
    bad = [each for each in apart if isinstance(each, Refusal)]
    if apart and not bad:
        return good, []
    refusals = []
    for form in dict.fromkeys(_forms(line, cells, delimiter)):
        if not isinstance(whole := _attempt(form, read), Refusal):
            return list(whole), []
        refusals.append(whole)
    # A cell that is no order by itself is part of its neighbour, unless a ; was typed between.
    typed_list = delimiter == ";" and all(" " in cell for cell in cells)
    if good and (typed_list or not any(isinstance(each, NotAnOrder) for each in bad)):
        return good, bad
    raise next((each for each in refusals if not isinstance(each, NotAnOrder)), refusals[0])


def _attempt(typed: str, read: Callable[[str], Sequence[T]]) -> Sequence[T] | Refusal:
    try:
        return read(typed)
    except Refusal as refusal:
        return refusal


def fault(number: int, line: str, refusal: Refusal) -> str:
    return f"Line {number}, {quoted(text.tidy(line))}: {refusal}"


def _delimiter(line: str) -> str:
    return next((mark for mark in "\t;," if mark in re.sub(r'"[^"]*"', "", line)), ",")


def _row(line: str, delimiter: str) -> list[str]:
    return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))


def _cells(line: str, delimiter: str) -> list[str]:
    row = _row(line, delimiter)
    cells = [clean for cell in row if (clean := text.unadorned(cell).removeprefix("'"))]
    numbered = len(cells) > 1 and re.fullmatch(r"\d{1,3}[.)]?", cells[0])
    return cells[1:] if numbered else cells


def _forms(line: str, cells: list[str], delimiter: str) -> Iterator[str]:
    """The ways to take a line as one order, the likeliest first."""
    first, *rest = cells or [line]
    as_typed = text.tidy(line).strip(",; ")
    spread = " " not in first.strip(": ")
    if "\t" not in line and not line.lstrip().startswith('"') and not (spread and rest):
        yield as_typed
    listing = ", ".join(rest)
    if delimiter == ",":  # which may have cut a number such as 1,5 in two
        listing = re.sub(r"(?<=\d), (?=\d)", ",", listing)
    yield f"{first}{' ' if spread else ', '}{listing}".strip(", ")
    yield " ".join(cells) or as_typed
    yield as_typed
