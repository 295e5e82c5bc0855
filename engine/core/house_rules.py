"""House rules: typed settings, each with a default, a range and a description."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal, Self, get_args, get_origin

from annotated_types import Ge, Le
from pydantic import Field, ValidationError
from pydantic.fields import FieldInfo

from engine.core import text
from engine.core.arguments import switch
from engine.core.model import Frozen
from engine.core.names import candidates, match
from engine.core.prose import listed, quoted
from engine.core.refusal import Refusal


@dataclass(frozen=True)
class HouseRule:
    """One setting as people read and type it."""

    name: str
    value: str
    default: str
    description: str
    words: tuple[str, ...]
    bounds: tuple[float, float] | None

    @property
    def allowed(self) -> str:
        numbers = ["{:g} to {:g}".format(*self.bounds)] if self.bounds else []
        return listed([*numbers, *self.words], "or")


class HouseRules(Frozen):
    """A game adds its own fields: switches, bounded numbers, fixed words, or a mix of those two."""

    narration: bool = Field(
        True, description="Whether the bot writes fiction. Tables on voice may not want it."
    )

    @classmethod
    def is_fixed_at_start(cls, name: str) -> bool:
        """Whether a game is dealt by this rule, and so could not follow a later change of it."""
        return False

    def described(self) -> dict[str, HouseRule]:
        """Every rule by name, the game's own first."""
        fields = sorted(
            type(self).model_fields.items(), key=lambda item: item[0] in HouseRules.model_fields
        )
        return {name: _describe(name, field, getattr(self, name)) for name, field in fields}

    def find(self, typed: str) -> HouseRule:
        return match(typed, self.described(), "house rule")

    def changed(self, typed_name: str, typed_value: str) -> Self:
        """These rules with one changed, from what someone typed."""
        rule = self.find(typed_name)
        try:
            return self.model_validate(dict(self) | {rule.name: _read(rule, typed_value)})
        except ValidationError:
            raise Refusal(
                f"{rule.name} cannot be {quoted(typed_value)}.", f"It takes {rule.allowed}."
            ) from None


def _read(rule: HouseRule, typed: str) -> Any:
    if rule.words == ("on", "off"):
        try:
            return switch(typed)
        except Refusal:
            return None
    if rule.bounds and (value := text.number(typed)) is not None:
        return value
    words = candidates(typed, {word: word for word in rule.words})
    return next(iter(words)) if len(words) == 1 else None


def _describe(name: str, field: FieldInfo, value: object) -> HouseRule:
    parts = list(_parts(field))
    words = [word for part in parts if get_origin(part) is Literal for word in get_args(part)]
    low = [part.ge for part in parts if isinstance(part, Ge)]
    high = [part.le for part in parts if isinstance(part, Le)]
    return HouseRule(
        name=name,
        value=_shown(value),
        default=_shown(field.default),
        description=field.description or "",
        words=("on", "off") if field.annotation is bool else tuple(words),
        bounds=(float(str(low[0])), float(str(high[0]))) if low and high else None,
    )


def _parts(kind: Any) -> Iterator[Any]:
    """A type, and every type and constraint nested in it."""
    yield kind
    inner = [kind.annotation, *kind.metadata] if isinstance(kind, FieldInfo) else get_args(kind)
    for each in inner:
        yield from _parts(each)


def _shown(value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return f"{value:g}" if isinstance(value, float) else str(value)
