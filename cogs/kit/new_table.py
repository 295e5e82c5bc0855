"""What every game's `/GAME new` has in common."""

from typing import Any

from discord import app_commands

from engine.core.game import Game

COMPUTERS_HELP = "How many computer players to seat"
GM_HELP = "Who runs the game"
GM_CHOICES = [
    app_commands.Choice(name="Me", value="me"),
    app_commands.Choice(name="The automatic GM", value="automatic"),
]


def description(game: Game[Any, Any]) -> str:
    return f"Open a table for {game.title} in this channel or thread"
