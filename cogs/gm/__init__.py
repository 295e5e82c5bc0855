"""`/gm`: what only a table's GM may do. The engine checks the right, whatever Discord shows."""

from discord.ext import commands

from cogs.gm.clock import ClockDesk
from cogs.gm.dice import DiceDesk
from cogs.gm.overrides import OverrideDesk
from cogs.gm.rehearse import RehearsalDesk
from cogs.gm.rules import RuleDesk
from cogs.gm.seats import SeatDesk
from cogs.gm.standing_in import StandInDesk
from cogs.gm.talk import TalkDesk


class GmCog(
    RuleDesk,
    RehearsalDesk,
    OverrideDesk,
    StandInDesk,
    DiceDesk,
    SeatDesk,
    ClockDesk,
    TalkDesk,
    commands.GroupCog,
    name="gm",
    description="For this table's GM",
):
    pass
