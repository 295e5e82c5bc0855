"""`check orders`: Imperium's orders, read as a DM is, but with no table to look names up in."""

import json
import sys
from pathlib import Path

from console.files import read_bytes
from engine.core.order_lines import fault, note_in, order_lines, read_line
from engine.core.orders import NotAnOrder
from engine.core.prose import quoted
from engine.core.refusal import Refusal
from engine.core.text import tidy
from engine.core.workbooks import as_text
from engine.games.imperium.orders import standard_spelling


def check_orders(file: Path, as_json: bool) -> None:
    found: list[str] = []
    faults, passed_over = [], []
    for number, line in order_lines(as_text(read_bytes(file))):
        try:
            note = note_in(line)
            good, bad = ([f"gm: {note}"], []) if note else read_line(line, standard_spelling)
        except NotAnOrder:
            passed_over.append(f"Line {number}, {quoted(tidy(line))}, is not an order.")
        except Refusal as refusal:
            faults.append(fault(number, line, refusal))
        else:
            found += good
            faults += [fault(number, line, each) for each in bad]
    if faults or (passed_over and not found):
        raise Refusal("\n".join(faults or passed_over))
    for notice in passed_over:
        print(notice, file=sys.stderr)
    print(json.dumps({"orders": found}) if as_json else "\n".join(found))
