"""The slash commands, as the real cogs declare them."""

from collections.abc import Iterator
from typing import Any

from bot import build_bot
from console.logs import start_logging
from engine.render.workers import Workers
from engine.store.database import Database
from engine.store.store import Store
from engine.tables.tables import Tables

_SUBCOMMAND, _GROUP = 1, 2


async def command_list() -> list[dict[str, Any]]:
    start_logging("WARNING")
    # Neither the database nor the workers open until they are used, and here they are not.
    bot = build_bot(Tables(Store(Database("unused.db")), Workers()))
    await bot.load_cogs()
    return bot.command_list()


def usages(commands: list[dict[str, Any]], parent: str = "/") -> Iterator[str]:
    for command in commands:
        name, options = parent + command["name"], command.get("options", [])
        if any(option["type"] in (_SUBCOMMAND, _GROUP) for option in options):
            yield from usages(options, f"{name} ")
        else:
            words = [
                each["name"] if each.get("required") else f"[{each['name']}]" for each in options
            ]
            yield f"{' '.join([name, *words])}\n    {command['description']}"
