"""`/gm`: what only a table's GM may do. The engine checks the right, whatever Discord shows."""

from discord.ext import commands

from cogs.gm.clock import ClockDesk
from cogs.gm.inbox import InboxDesk
from cogs.gm.overrides import OverrideDesk
from cogs.gm.rehearse import RehearsalDesk
from cogs.gm.rules import RuleDesk
from cogs.gm.seats import SeatDesk


class GmCog(
    RuleDesk,
    RehearsalDesk,
    OverrideDesk,
    SeatDesk,
    ClockDesk,
    InboxDesk,
    commands.GroupCog,
    name="gm",
    description="For this table's GM",
):
    pass
