"""The numbers in Faction's rules and its variants, as settings."""

from typing import Literal

from pydantic import Field

from engine.core.house_rules import HouseRules
from engine.games.faction.squares import WIDEST


class FactionRules(HouseRules):
    quick: bool = Field(
        False, description="The quick game: no money, no cards, one pool (P17). Set in the lobby."
    )
    size: int = Field(
        8, ge=8, le=WIDEST, description="Squares along the board's side (P18). Set in the lobby."
    )
    voters: float = Field(
        37.5, ge=10, le=50, description="Percent of squares for each party (P1). Set in the lobby."
    )
    money: int = Field(
        10, ge=1, le=30, description="Each player's millions (P2). Set in the lobby."
    )
    first: Literal["die", "circles", "diamonds"] = Field(
        "die", description="Who starts; Circles joined first (P3). Set in the lobby."
    )
    pieces: Literal["tetrominoes", "standard", "more"] = Field(
        "standard", description="The pool: 4 squares, 4 and 5, or 3 to 5 (P18). Set in the lobby."
    )
    pieces_per_buy: int = Field(
        2, ge=1, le=3, description="Pieces in one purchase (P8). Set in the lobby."
    )
    piece_price: int = Field(
        1, ge=1, le=5, description="Millions for one purchase of pieces (P8). Set in the lobby."
    )
    face_up: int = Field(3, ge=1, le=3, description="Cards on offer (P5). Set in the lobby.")
    discount: int = Field(
        0, ge=0, le=4, description="Millions off every card, down to 1 (P18). Set in the lobby."
    )
    hints: bool = Field(True, description="Whether hints are given in a game between two people.")
