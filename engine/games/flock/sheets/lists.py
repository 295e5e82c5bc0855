"""A map written as a list, typed or saved from a spreadsheet, with whatever stands above it."""

import re
from collections.abc import Collection, Iterator

from engine.core import text
from engine.core.names import fold
from engine.core.prose import quoted
from engine.core.refusal import Refusal, on_line
from engine.games.flock.sheets import columns
from engine.games.flock.sheets.lines import JOINER, read_line
from engine.games.flock.sheets.sheet import LINK_EXAMPLE, Row

_MOST_TITLE_LINES = 5
_ASIDE = re.compile(r'"?(#+ |#$|#\w+:|//|%)|"?sep=.?"?$', re.IGNORECASE)
_STRAY_STRENGTH = re.compile(r" \d(?:\W|$)")
_SYNTAX = re.compile(r"[,={}>]")

Line = tuple[int, str]


def read_list(written: str, known: Collection[str]) -> tuple[list[Row], list[str]]:
    """The rows of a list, and notices about lines that were passed over."""
    lines = [line for line in _records(written) if not _ASIDE.match(line[1].strip())]
    lines = [(number, line) for number, line in lines if line.strip('\t;|, "')]
    mark = columns.delimiter([line for _, line in lines])
    notices: list[str] = []
    rows = list(_from_cells(lines, mark, known, notices)) if mark else _from_typed(lines, known)
    for _ in range(_MOST_TITLE_LINES):
        if len(rows) < 2 or not _is_title(rows, known):
            break
        notices.append(f"Line {rows.pop(0).line} was taken for a title.")
    names = {fold(name) for row in rows if row.strength for name in row.names}
    names |= {*known, *(fold(row.a) for row in rows if row.b)}
    for row in rows:
        with on_line(row.line):
            _check(row, names, typed=mark is None)
    return rows, notices


def _records(written: str) -> Iterator[Line]:
    """The lines, with a quoted cell that holds line breaks put back together."""
    lines = text.lines(written)
    for number, line in lines:
        while line.count('"') % 2 and re.search(r'(?:^|[\t;,]) ?"(?:[^"]|"")*$', line):
            following = next(lines, None)
            if following is None or len(line) > text.MAX_LINE_LENGTH:
                raise Refusal(f"Line {number}: a double quote is never closed.")
            line += " " + following[1]
        yield number, line


def _from_typed(lines: list[Line], known: Collection[str]) -> list[Row]:
    # A first reading finds the names that are beyond doubt, which then settle the others.
    first = [read_line(text.tidy(line), known) for _, line in lines]
    sure = {*known, *(fold(row.a) for row in first if row.b or row.a_ideology)}
    sure |= {fold(row.b) for row in first if row.strength and row.b[-1].isdigit()}
    rows = [read_line(text.tidy(line), sure) for _, line in lines]
    for row, (number, line) in zip(rows, lines, strict=True):
        row.line = number
        row.could_be_title = "=" not in line and not (row.b and _STRAY_STRENGTH.search(row.b))
    return rows


def _from_cells(
    lines: list[Line], mark: str, known: Collection[str], notices: list[str]
) -> Iterator[Row]:
    if sum(line.count(mark) for _, line in lines) > text.MAX_CELLS:
        raise Refusal(f"That is over the limit of {text.MAX_CELLS:,} cells.")
    table = [(number, line, columns.cells(line, mark)) for number, line in lines]
    headers = [_header(cells, table) for _, _, cells in table]
    first_header = next((at for at, each in enumerate(headers[: _MOST_TITLE_LINES + 1]) if each), 0)
    layout = columns.unnamed_columns([cells for _, _, cells in table])
    fourth = layout.index("a_ideology")
    if not any(headers) and any(any(cells[fourth:]) for _, _, cells in table):
        notices.append(f"There is no header, so column {fourth + 1} was taken for ideologies.")
    for at, (number, line, cells) in enumerate(table):
        filled = [cell for cell in cells if cell]
        if header := headers[at]:
            layout = header
            continue
        if not filled or (at < first_header and not _looks_like_link(cells)):
            continue
        with on_line(number):
            typed = len(cells) == 1 or (len(filled) == 1 and JOINER.search(line))
            row = read_line(filled[0], known) if typed else columns.read_cells(cells, layout)
        row.line = number
        if fold(row.a) not in ("total", "totals", "sum") or row.b:
            yield row


def _header(cells: list[str], table: list[tuple[int, str, list[str]]]) -> columns.Columns | None:
    """`Person 1,Person 2` is a header only if those do not turn up again as nodes."""
    header = columns.header(cells)
    if header and set(header) <= {"a", "b", None}:
        others = (cell for _, _, row in table if row != cells for cell in row)
        return header if set(filter(None, cells)).isdisjoint(others) else None
    return header


def _looks_like_link(cells: list[str]) -> bool:
    return len(cells) > 2 and all(cells[:2]) and text.number(cells[2]) is not None


def _is_title(rows: list[Row], known: Collection[str]) -> bool:
    """A first line is a title if it is unlike the rest and shares no name with them."""
    first, *rest = rows
    elsewhere = {*known, *(fold(name) for row in rest for name in row.names)}
    if not first.could_be_title or elsewhere & set(map(fold, first.names)):
        return False
    links = [row for row in rest if row.b]
    if not first.b:
        described = first.a_ideology and not rest[0].b and rest[0].a_ideology
        return bool(links) and not (described or first.kind or first.weaknesses)
    numbered = bool(links) and all(text.number(row.strength) is not None for row in links[-3:])
    return numbered and text.number(first.strength) is None


def _check(row: Row, names: set[str], *, typed: bool) -> None:
    if not row.b and (row.strength or not (row.a_ideology or row.kind or row.weaknesses)):
        if typed or not row.a:
            raise Refusal(f"I cannot read {quoted(row.a)} as a link.", LINK_EXAMPLE)
        raise Refusal(f"{quoted(row.a)} is linked to nobody.", "Name the other end of the link.")
    doubtful = [row.a_ideology, *([] if row.strength else [row.b or row.a])] if typed else []
    for part in (part for part in doubtful if fold(part) not in names):
        if _SYNTAX.search(part) or (part == row.a_ideology and _STRAY_STRENGTH.search(part)):
            raise Refusal(f"I cannot read {quoted(part)} as one name.", LINK_EXAMPLE)
    if row.strength or fold(row.b) in names:
        return
    if text.number(row.b) is not None and text.number(row.a) is None:
        raise Refusal(f"{quoted(row.a)} is linked to nobody.", "Name the other end of the link.")
    if typed and re.search(r" \d\W", f"{row.b} " if row.b_ideology else row.b):
        raise Refusal("The strength must come last.", LINK_EXAMPLE)
    # `Mayor - Press five` would otherwise make a node called "Press five".
    stem, _, last = row.b.rpartition(" ")
    if typed and fold(stem) in names:
        raise Refusal(f"The strength {quoted(last)} is not a number.", LINK_EXAMPLE)
