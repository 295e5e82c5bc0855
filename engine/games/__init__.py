"""Every game that Turnkeeper can run. docs/adding-a-game.md says how to add one."""

from importlib import import_module
from typing import Any

from engine.core.game import Game

KEYS = ("flock", "intrigue", "faction", "cthulhu", "realms", "imperium")
"""The game `flock` is `FLOCK` in `flock/game.py`, and its cog is `FlockCog` in `cogs/flock`."""

GAMES: dict[str, Game[Any, Any]] = {
    key: getattr(import_module(f"{__name__}.{key}.game"), key.upper()) for key in KEYS
}
