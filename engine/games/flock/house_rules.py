"""The numbers in Flock's rules, as settings."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from engine.core.house_rules import HouseRules
from engine.core.refusal import Refusal


class FlockRules(HouseRules):
    goal: Annotated[int, Field(ge=1, le=100)] | Literal["two thirds"] = Field(
        "two thirds", description="Percent of the other nodes that the cult needs to win (F16)."
    )
    rounds: Annotated[int, Field(ge=1, le=200)] | Literal["auto", "off"] = Field(
        "auto", description="The last round. Auto suits the map and the number of players (F16)."
    )
    round_span: Literal["auto", "week", "fortnight", "month", "season", "year"] = Field(
        "auto", description="The time that a round stands for. Auto is the scenario's (F7)."
    )
    weaknesses: int = Field(
        3, ge=1, le=6, description="How many weaknesses each player knows how to exploit (F6)."
    )
    reach: int = Field(
        2, ge=1, le=9, description="How many links away the automatic GM allows a scene (F7)."
    )
    starting_links: int = Field(2, ge=0, le=6, description="Links that a player starts with (F7).")
    starting_strength: int = Field(2, ge=1, le=9, description="The strength of those links (F7).")
    clean_success: int = Field(
        10, ge=2, le=20, description="The lowest total that is a clean success (F9)."
    )
    partial_success: int = Field(
        7, ge=2, le=20, description="The lowest total that succeeds, with ripples (F9)."
    )
    win_over: int = Field(
        2, ge=0, le=9, description="What winning someone over adds to your link (F10)."
    )
    befriend: int = Field(3, ge=1, le=9, description="What befriending adds to your link (F10).")
    introduce: int = Field(3, ge=1, le=9, description="What an introduction adds to a link (F10).")
    drive_apart: int = Field(
        5, ge=1, le=9, description="What driving two apart takes from their link (F10)."
    )
    ripple: int = Field(1, ge=0, le=9, description="How much a ripple changes a link (F10).")
    backfire: int = Field(2, ge=0, le=9, description="How much a backfire changes a link (F10).")
    even_gap: int = Field(
        2, ge=1, le=9, description="How far apart two links must be to be evened out (F12)."
    )
    decay_die: int = Field(6, ge=2, le=20, description="The sides of the decay die (F13).")

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.partial_success > self.clean_success:
            raise Refusal(
                "partial_success cannot be above clean_success.", "Change the other first."
            )
        return self
