"""Lengths of time, in seconds, as people write them."""

import re
from typing import Annotated, Any

from pydantic import BeforeValidator

from engine.core import text
from engine.core.prose import counted, quoted
from engine.core.refusal import Refusal

MINUTE, HOUR, DAY = 60, 3_600, 86_400

_UNITS = {"week": 7 * DAY, "day": DAY, "hour": HOUR, "minute": MINUTE, "second": 1}
_SHORT = {"wk": "week", "hr": "hour"}
_PART = re.compile(r"(\d{1,6}(?:[.,]\d{1,3})?|an?(?= )) ?([a-z]+)(?: and |,? ?)")


def seconds(typed: Any) -> Any:
    """`90m`, `1,5 h`, `a day` or `2 days 6 hours`."""
    if not isinstance(typed, str):
        return typed
    wanted = text.unadorned(typed[:100]).lower().strip("+. ")
    parts = [(size, _unit(unit)) for size, unit in _PART.findall(wanted)]
    if not parts or _PART.sub("", wanted) or not all(unit for _, unit in parts):
        raise Refusal(f"{quoted(typed)} is not a length of time.", "Write it like 90m, 12h or 2d.")
    return round(sum((text.number(re.sub("^an?", "1", n)) or 0) * unit for n, unit in parts))


def _unit(typed: str) -> int:
    stem = typed.removesuffix("s") or typed
    return next((s for unit, s in _UNITS.items() if unit.startswith(_SHORT.get(stem, stem))), 0)


def duration(length: int) -> str:
    """In words that `seconds` reads back."""
    parts = []
    for unit, size in list(_UNITS.items())[1:]:
        many, length = divmod(length, size)
        parts += [counted(many, unit)] * bool(many)
    return " ".join(parts) or "0 minutes"


class Lasts:
    """Marks a setting as a number of seconds."""


Duration = Annotated[int, BeforeValidator(seconds)]
