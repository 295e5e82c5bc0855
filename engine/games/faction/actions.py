"""What players and the GM can do in Faction."""

from engine.core.actions import Action, When, Who
from engine.core.arguments import Names, Reference, Words


class UseBoard(Action):
    """Deal the board and the cards from a code, so that other tables can play the same ones."""

    verb = "board"
    who = Who.GM
    when = When.LOBBY

    code: Words


class BuyPieces(Action):
    """Buy district pieces from the pool."""

    verb = "buy"

    pieces: Names


class BuyCard(Action):
    """Buy a face-up card and aim it, by two opposite corners of its area."""

    verb = "card"

    card: Reference
    at: Words


class Place(Action):
    """Draw a district by placing one of your pieces."""

    verb = "place"

    squares: Words


class Pass(Action):
    """Place nothing this turn. Two passes in a row end the game."""

    verb = "pass"


ACTIONS: tuple[type[Action], ...] = (UseBoard, BuyPieces, BuyCard, Place, Pass)
