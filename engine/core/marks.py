"""Marks on a state's types, which tell the GM's desk how to show and guard each value.

`treasury: Annotated[float, Secret]`, or `NodeId = Annotated[int, Labels(node_names)]`.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any


class Secret:
    """Some player may not know this field or what is under it, so a GM who has sat may not."""


class Internal:
    """Bookkeeping that no GM would want to change, such as a place in the picture."""


@dataclass(frozen=True)
class Labels:
    """An id, as a key or a value, that people know by a name."""

    names: Callable[[Any, Any], Mapping[Any, str]]
    """From the state and the `Roster` to the name of every id. They must all be public."""
