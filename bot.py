"""Builds the bot from its cogs. `python bot.py` is the same as `turnkeeper`."""

from cogs.cthulhu.commands import CthulhuCog
from cogs.dice import DiceCog
from cogs.faction.commands import FactionCog
from cogs.flock.commands import FlockCog
from cogs.gm import GmCog
from cogs.help import HelpCog
from cogs.imperium.commands import ImperiumCog
from cogs.intrigue.commands import IntrigueCog
from cogs.kit.client import ShardedTurnkeeper, Turnkeeper
from cogs.kit.door import Ration
from cogs.ledger import LedgerCog
from cogs.orders import OrdersCog
from cogs.realms.commands import RealmsCog
from cogs.servers import ServersCog
from cogs.table import TableCog
from engine.tables.tables import Shards, Tables

COGS = (
    FlockCog,
    IntrigueCog,
    FactionCog,
    CthulhuCog,
    RealmsCog,
    ImperiumCog,
    TableCog,
    OrdersCog,
    GmCog,
    DiceCog,
    LedgerCog,
    HelpCog,
    ServersCog,
)


def build_bot(
    tables: Tables, shards: Shards | None = None, ration: Ration | None = None
) -> Turnkeeper:
    if shards and shards.count > 1:
        return ShardedTurnkeeper(tables, COGS, shards, ration)
    return Turnkeeper(tables, COGS, ration=ration)


if __name__ == "__main__":
    from console.main import main

    main()
