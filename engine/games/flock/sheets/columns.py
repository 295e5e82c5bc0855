"""The cells of a CSV edge list: where they part, and which column is which."""

import csv
import re
from collections.abc import Sequence

from engine.core import text
from engine.core.names import fold
from engine.core.refusal import Refusal
from engine.games.flock.sheets.lines import JOINER
from engine.games.flock.sheets.sheet import Row

Columns = Sequence[str | None]
"""For each column, the field of a row that it fills."""

_LONGEST_HEADING = 150
_PLAIN: Columns = ("a", "b", "strength", "a_ideology", "b_ideology")
_WITHOUT_STRENGTH: Columns = ("a", "b", "a_ideology", "b_ideology")
_THING = "(?:node|name|person|character|actor|vertex|id|label)"
_FIRST, _SECOND = "(?:source|src|from|first|a|1|u)", "(?:target|dst|to|second|b|2|v|destination)"
_BELIEF = "(?:ideology|ideologies|faction|belief|party|allegiance)"
_HEADINGS = {
    "a": f"(?!1$)(?:{_THING}?{_FIRST}|{_FIRST}{_THING}|who)s?",
    "b": f"(?!2$)(?:{_THING}?{_SECOND}|{_SECOND}{_THING}|linkedto|knows|friend|contact|whom)s?",
    "name": f"{_THING}s?",
    "strength": "(?:link|edge|tie)?(?:strength|weight|value|closeness)s?(?:19|1to9)?|w",
    "a_ideology": f"{_BELIEF}(?:of)?(?:{_THING}?{_FIRST})?|{_THING}?{_FIRST}{_BELIEF}",
    "b_ideology": f"{_BELIEF}(?:of)?{_THING}?{_SECOND}|{_THING}?{_SECOND}{_BELIEF}",
    "kind": "kind",
    "weaknesses": "weakness(?:es)?",
}


def heading(cell: str) -> str | None:
    """The field that a column with this heading fills."""
    if len(cell) > _LONGEST_HEADING:
        return None
    word = fold(re.sub(r"(?<=\w) ?[(\[][^()]{2,}[)\]]$", "", cell)).replace(" ", "")
    return next(
        (name for name, spelling in _HEADINGS.items() if re.fullmatch(spelling, word)), None
    )


def delimiter(lines: Sequence[str]) -> str | None:
    """What parts the cells, or None if the lines are typed links."""
    bare = [re.sub(r'"[^"]*"', '""', line) for line in lines]
    rows = {mark: sum(mark in line.strip(" ;") for line in bare) for mark in "\t;|,"}
    # A decimal comma can be in every row of a semicolon file, so a near tie goes to the others.
    mark = max(rows, key=lambda mark: rows[mark] * (0.7 if mark == "," else 1))
    typed = sum(_is_typed(line.strip(), mark) for line in bare)
    if rows[mark] > typed:
        return mark
    spaced = [line.split() for line in lines]
    if not typed and all(len(w) == 3 and text.number(w[2]) is not None for w in spaced):
        return None if re.search("[-:={]", "".join(lines)) else " "
    return None


def _is_typed(line: str, mark: str) -> bool:
    """A name may hold a comma, but a row that has three cells is a row."""
    first, *others = line.split(mark)
    return bool(
        JOINER.search(first) or (len(others) < 2 and (JOINER.search(line) or " = " in line))
    )


def cells(line: str, mark: str) -> list[str]:
    if mark == "|":
        line = line.strip().removeprefix("|")
    found = next(csv.reader([line], delimiter=mark, skipinitialspace=True))
    # Spreadsheets guard text that looks like a formula with an apostrophe, or with ="…".
    found = [re.sub(r"""^'(?=[-=+@])|^="(.*)"$""", r"\1", text.unadorned(cell)) for cell in found]
    return [
        "" if cell.lower() in ("-", "–", "—", "n/a", "#n/a", "null") else cell for cell in found
    ]


def header(row: Sequence[str]) -> Columns | None:
    """The columns that a row names, if it is a header. Columns that we do not know are ignored."""
    columns = [heading(cell) for cell in row]
    if "a" not in columns and "name" in columns:
        # Gephi writes both an id and a label; the links use the id, which comes first.
        columns[columns.index("name")] = "a"
    if "b" not in columns and "strength" in columns and columns.index("strength") == 2:
        columns[:2] = "a", "b"
    columns = [None if c == "name" or c in columns[:at] else c for at, c in enumerate(columns)]
    # `A,B,5` is a link between two nodes with dull names.
    if any(text.number(cell) is not None for cell in row):
        return None
    return columns if "a" in columns and sum(map(bool, columns)) > 1 else None


def unnamed_columns(rows: Sequence[Sequence[str]]) -> Columns:
    """The columns of a list without a header, after any empty ones on its left."""
    margin = 0
    while rows and all(len(row) > margin + 1 and not row[margin] for row in rows):
        margin += 1
    third = [row[margin + 2] for row in rows if any(row[margin + 2 :])]
    no_numbers = all(cell and text.number(cell) is None for cell in third)
    ideologies = no_numbers and any(any(row[margin + 3 :]) for row in rows)
    return [*[None] * margin, *(_WITHOUT_STRENGTH if ideologies else _PLAIN)]


def read_cells(row: Sequence[str], columns: Columns) -> Row:
    if any(row[len(columns) :]):
        raise Refusal(
            f"It has {len(row)} cells, where {len(columns)} at most were expected.",
            "Put double quotes around a name that has a comma in it.",
        )
    read = Row()
    for name, cell in zip(columns, row, strict=False):
        if name:
            setattr(read, name, cell)
    return read
