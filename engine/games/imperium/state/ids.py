"""How the parts of the state refer to each other, and what seasons are called."""

from typing import Annotated

from pydantic import Field

from engine.core.marks import Labels

NationId = Annotated[
    int, Labels(lambda state, _: {each.id: each.name for each in state.nations.values()})
]
"""Never used twice, and not a seat's number: NPCs have no seat, and a player may start again."""

Amount = Annotated[float, Field(ge=0)]
Percent = Annotated[float, Field(ge=0, le=100)]
Seasons = Annotated[int, Field(ge=0, le=100_000)]

_SEASONS = ("Winter", "Spring", "Summer", "Autumn")
_FIRST_YEAR = 2222


def season_name(number: int) -> str:
    """Season 1 is Winter 2222 (N1)."""
    years, season = divmod(number - 1, len(_SEASONS))
    return f"{_SEASONS[season]} {_FIRST_YEAR + years}"
