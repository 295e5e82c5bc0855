"""State and events as they are stored, and back."""

import json
import zlib
from collections.abc import Sequence
from typing import Any

from engine.core.events import Event
from engine.core.game import Game, S
from engine.core.refusal import Refusal
from engine.tables.events import TABLE_EVENTS


def freeze(state: S) -> bytes:
    return zlib.compress(state.model_dump_json().encode())


def thaw(game: Game[S, Any], version: int, snapshot: bytes) -> S:
    """Parse a stored state, upgraded step by step if an earlier release wrote it."""
    if version > game.version:
        raise Refusal("This game was saved by a newer Turnkeeper than the one that is running.")
    document = zlib.decompress(snapshot)
    for upgrade in game.upgrades[version - 1 :]:
        document = json.dumps(upgrade(json.loads(document))).encode()
    return game.state.model_validate_json(document)


def write_events(events: Sequence[Event]) -> list[dict[str, Any]]:
    return [{"event": type(event).__name__, **event.model_dump(mode="json")} for event in events]


def read_events(game: Game[Any, Any], stored: Sequence[dict[str, Any]]) -> list[Event]:
    kinds = {kind.__name__: kind for kind in (*TABLE_EVENTS, *game.events)}
    return [
        kinds[data["event"]].model_validate({k: v for k, v in data.items() if k != "event"})
        for data in stored
    ]
