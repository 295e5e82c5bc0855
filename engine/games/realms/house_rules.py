"""The numbers in the rules of Realms, as settings."""

from typing import Annotated, Literal

from pydantic import Field

from engine.core.house_rules import HouseRules


class RealmsRules(HouseRules):
    @classmethod
    def is_fixed_at_start(cls, name: str) -> bool:
        return name in ("coins", "first", "market")

    die: bool = Field(True, description="The reinforcement die. Off takes the luck out (W54).")
    rounds: Annotated[int, Field(ge=1, le=20)] | Literal["usual"] = Field(
        "usual", description="The game's length; usually 8 to 10, by the number of players (W2)."
    )
    coins: int = Field(5, ge=0, le=20, description="Coins that each player starts with (W9).")
    first: Literal["random", "joined"] = Field(
        "random", description="Who starts: anyone, or whoever joined first (W10)."
    )
    market: int = Field(6, ge=2, le=6, description="Pairings on offer (W11).")
    conquest: int = Field(2, ge=1, le=4, description="Tokens that an empty region costs (W26).")
