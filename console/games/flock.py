"""`check flock-map`: what is understood of a map that someone wrote."""

import json
import sys
from pathlib import Path

from console.files import read_text
from engine.core.prose import counted
from engine.games.flock.sheets import read_sheet


def check_map(file: Path, as_json: bool) -> None:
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
