"""What can be done at any table, whatever its game."""

from engine.core.actions import Action, When, Who
from engine.core.arguments import Reference, Switch, Whole, Words
from engine.core.lobby import Join, Leave, Start


class TableAction(Action):
    who = Who.GM
    when = When.ALWAYS


class AddComputer(TableAction):
    """Seat a computer player."""

    verb = "computer"

    kind: Reference | None = None


class RemoveSeat(TableAction):
    """Take a player or a computer player off the table."""

    verb = "unseat"

    player: Reference


class SetRule(TableAction):
    """Change a house rule."""

    verb = "rule"

    name: Reference
    value: Words


class ResetRule(TableAction):
    """Put a house rule back to what the rulebook says."""

    verb = "reset"

    name: Reference


class Automate(TableAction):
    """Hand the running of the game to the automatic GM, or take it back."""

    verb = "automatic"

    on: Switch = True


class Pause(TableAction):
    """Stop all moves for now, or let them go on."""

    verb = "pause"
    when = When.PLAY

    on: Switch = True


class EndTable(TableAction):
    """End this table's game for good."""

    verb = "end"


class Narrate(TableAction):
    """Tell the table something in your own words."""

    verb = "narrate"
    who = Who.TABLE

    words: Words
    instead_of: Whole | None = None


class RollDice(TableAction):
    """Roll any dice, with the table's own checkable ones."""

    verb = "dice"
    who = Who.TABLE
    when = When.PLAY

    dice: Words


TABLE_ACTIONS: tuple[type[Action], ...] = (
    Join,
    Leave,
    Start,
    AddComputer,
    RemoveSeat,
    SetRule,
    ResetRule,
    Automate,
    Pause,
    EndTable,
    Narrate,
    RollDice,
)
