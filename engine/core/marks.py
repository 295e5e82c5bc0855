"""Marks on a state's types, which tell the GM's desk how to show and guard each value.

`treasury: Annotated[float, Secret]`, or `NodeId = Annotated[int, Labels(node_names)]`.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any, get_args

from pydantic import BaseModel
from pydantic.fields import FieldInfo


class Secret:
    """Some player may not know this field or what is under it, so a GM who has sat may not."""


class Internal:
    """Bookkeeping, such as a place in the picture, which is not offered unless asked for."""


class OwnWords:
    """Prose in an action, an order or an event, which is erased if its author asks."""


@dataclass(frozen=True)
class Labels:
    """An id, as a key or a value, that people know by a name."""

    names: Callable[[Any, Any], Mapping[Any, str]]
    """From the state and the `Roster` to the name of every id. They must all be public."""


@dataclass(frozen=True)
class Written:
    """A value that is stored in a form which nobody would read or type, such as a bitboard."""

    show: Callable[[Any], str]
    read: Callable[[str], Any]


@cache
def holds_secrets(model: type[BaseModel]) -> bool:
    return any(part is Secret for part in nested(model))


def own_words(model: BaseModel) -> list[str]:
    values = (getattr(model, name) for name in _in_own_words(type(model)))
    return [words for words in values if isinstance(words, str) and words]


@cache
def _in_own_words(model: type[BaseModel]) -> list[str]:
    return [name for name, field in model.model_fields.items() if OwnWords in nested(field)]


def nested(kind: Any, seen: tuple[Any, ...] = ()) -> Iterator[Any]:
    """A type or a field, and every type, field and mark inside it."""
    yield kind
    if isinstance(kind, FieldInfo):
        inner = [kind.annotation, *kind.metadata]
    elif isinstance(kind, type) and issubclass(kind, BaseModel) and kind not in seen:
        inner, seen = list(kind.model_fields.values()), (*seen, kind)
    else:
        inner = list(get_args(kind))
    for each in inner:
        yield from nested(each, seen)
