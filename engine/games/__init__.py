"""Every game that Turnkeeper can run, by key."""

from typing import Any

from engine.core.game import Game
from engine.games.cthulhu.game import CTHULHU
from engine.games.faction.game import FACTION
from engine.games.flock.game import FLOCK
from engine.games.imperium.game import IMPERIUM
from engine.games.intrigue.game import INTRIGUE
from engine.games.realms.game import REALMS

GAMES: dict[str, Game[Any, Any]] = {
    game.key: game for game in (FLOCK, INTRIGUE, FACTION, CTHULHU, REALMS, IMPERIUM)
}
