"""What is understood of the files that people write."""

import json
import sys
from collections.abc import Callable
from pathlib import Path

from console.files import read_bytes, read_text
from engine.core.order_lines import fault, note_in, order_lines, read_line
from engine.core.orders import NotAnOrder
from engine.core.prose import counted, quoted
from engine.core.refusal import Refusal
from engine.core.text import tidy
from engine.core.workbooks import as_text
from engine.games.flock.sheets import read_sheet
from engine.games.imperium.orders import standard_spelling


def flock_map(file: Path, as_json: bool) -> None:
    sheet = read_sheet(read_text(file))
    for notice in sheet.notices:
        print(notice, file=sys.stderr)
    if as_json:
        nodes = [{"name": node.name, "ideology": node.ideology} for node in sheet.nodes.values()]
        print(json.dumps({"nodes": nodes, "links": [link._asdict() for link in sheet.links]}))
        return
    print(f"# {counted(len(sheet.nodes), 'node')}, {counted(len(sheet.links), 'link')}")
    for link in sheet.links:
        print(f"{link.a} - {link.b} {link.strength}")
    for node in sheet.nodes.values():
        if node.ideology:
            print(f"{node.name} = {node.ideology}")


def orders(file: Path, as_json: bool) -> None:
    """Imperium's orders, read as a DM is, but with no table to look names up in."""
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


KINDS: dict[str, Callable[[Path, bool], None]] = {"flock-map": flock_map, "orders": orders}
