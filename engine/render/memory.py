"""A cache that is bounded in bytes, for a worker that draws for thousands of tables."""

from collections.abc import Callable
from functools import cache, wraps
from typing import ParamSpec, Protocol, TypeVar, cast

_AN_ENTRY = 1000
"""About what a key and the objects around an array take."""


class Sized(Protocol):
    @property
    def nbytes(self) -> int: ...


P = ParamSpec("P")
T = TypeVar("T", bound=Sized)


def kept(megabytes: float) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """Like `functools.cache`, but it starts afresh when full, which keeps a hit just as quick."""

    def decorate(make: Callable[P, T]) -> Callable[P, T]:
        held = 0

        @cache
        @wraps(make)
        def remembered(*args: P.args, **kwargs: P.kwargs) -> T:
            nonlocal held
            if held > megabytes * 1e6:
                remembered.cache_clear()
                held = 0
            made = make(*args, **kwargs)
            held += made.nbytes + _AN_ENTRY
            return made

        return cast(Callable[P, T], remembered)

    return decorate
