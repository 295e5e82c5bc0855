"""Failures to order, for requests that match a pattern."""

import asyncio
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from typing import Literal

from benchmarks.wire.errors import Rejection, SlowDown

Moment = Literal["before", "after"]
"""Whether a request has taken effect when the fault strikes."""


@dataclass
class Fault:
    method: str
    path: str
    rejection: Rejection | None
    reset: Moment | None
    stall: Moment | None
    times: int | None
    struck: int = 0
    lifted: asyncio.Event = field(default_factory=asyncio.Event)

    def lift(self) -> None:
        """Strike no more, and let go of the requests that it has stalled."""
        self.lifted.set()

    def awaits(self, method: str, path: str) -> bool:
        spent = self.struck == self.times or self.lifted.is_set()
        return not spent and fnmatchcase(method, self.method) and fnmatchcase(path, self.path)


class Faults:
    def __init__(self) -> None:
        self._planned: list[Fault] = []

    def inject(
        self,
        method: str,
        path: str,
        *,
        status: int = 0,
        code: int = 0,
        retry_after: float | None = None,
        reset: Moment | None = None,
        stall: Moment | None = None,
        times: int | None = 1,
    ) -> Fault:
        """Fail the next requests that match; `*` matches anything, and `times=None` never ends.

        A `code` brings its usual status. `retry_after` makes a 429 that says how long to wait; a
        429 without it is one from Cloudflare, which discord.py does not retry.
        """
        rejection = Rejection(code, status=status) if status or code else None
        if retry_after is not None:
            rejection = SlowDown(retry_after, code=code)
        self._planned.append(Fault(method, path, rejection, reset, stall, times))
        return self._planned[-1]

    def strike(self, method: str, path: str) -> Fault | None:
        fault = next((each for each in self._planned if each.awaits(method, path)), None)
        if fault:
            fault.struck += 1
        return fault

    def clear(self) -> None:
        while self._planned:
            self._planned.pop().lift()
