"""Lists of orders as people type, paste and save them, read a line at a time."""

import csv
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import TypeVar

from engine.core import text
from engine.core.orders import NotAnOrder
from engine.core.refusal import Refusal

T = TypeVar("T")

MAX_ORDER_LINES = 300

_NOTE = re.compile(
    r'\d{0,3}[\s,;]*"?(?:to |note to |@)?(?:the )?gm"?\s*[:\t;,]\s*(.*)', re.IGNORECASE
)


def order_lines(typed: str) -> list[tuple[int, str]]:
    lines = [(n, line) for n, line in text.lines(typed) if line.strip('\t ,;"')]
    if len(lines) > MAX_ORDER_LINES:
        raise Refusal(f"That is {len(lines):,} lines of orders; the limit is {MAX_ORDER_LINES}.")
    return lines


def note_in(line: str) -> str | None:
    """The words of a line such as `gm: any text`."""
    found = _NOTE.match(line)
    if found is None:
        return None
    words = text.tidy(found[1]).rstrip(",; ")
    in_quotes = line[: found.start(1)].count('"') % 2 or re.fullmatch(r'".*"', words)
    return words.strip('"').replace('""', '"') if in_quotes else words


def read_line(line: str, read: Callable[[str], Sequence[T]]) -> Sequence[T]:
    """The orders on one line, which may hold several, or be one spread over a row of cells."""
    delimiter = next((mark for mark in "\t;," if mark in re.sub(r'"[^"]*"', "", line)), ",")
    cells = _cells(line, delimiter)
    if len(cells) > 1:
        with suppress(Refusal):
            return [order for cell in cells for order in read(cell)]
    refusals = []
    for form in dict.fromkeys(_forms(line, cells, delimiter)):
        try:
            return read(form)
        except Refusal as refusal:
            refusals.append(refusal)
    raise next((each for each in refusals if not isinstance(each, NotAnOrder)), refusals[0])


def _cells(line: str, delimiter: str) -> list[str]:
    row = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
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
