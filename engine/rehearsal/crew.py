"""Worker processes for one run of games, which can be dismissed in the middle of a game."""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Self, TypeVar

T = TypeVar("T")

_LOWEST_PRIORITY = 19
_JOBS_AHEAD = 16
"""For each process, so that one long game leaves no core idle."""


def all_cores() -> int:
    """Those that this process may use, which in a container can be fewer than the machine's."""
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class Crew(ProcessPoolExecutor):
    """Each process holds one end of a pipe, and exits when we close the other, or die."""

    def __init__(self, cores: int, *, low_priority: bool = False) -> None:
        spawn = multiprocessing.get_context("spawn")
        theirs, self._lifeline = spawn.Pipe(duplex=False)
        super().__init__(cores, spawn, _begin, (theirs, low_priority))

    def dismiss(self) -> None:
        """End every process, without waiting for it."""
        self.shutdown(wait=False, cancel_futures=True)
        self._lifeline.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.dismiss()


def _begin(lifeline: Connection, low_priority: bool) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent, which dismisses us
    threading.Thread(target=_exit_when_cut, args=(lifeline,), daemon=True).start()
    if low_priority and sys.platform != "win32":
        os.nice(_LOWEST_PRIORITY)


def _exit_when_cut(lifeline: Connection) -> None:
    with suppress(EOFError, OSError):
        lifeline.recv()
    os._exit(0)


def in_order(job: Callable[[int], T], count: int, cores: int) -> Iterator[T]:
    """`job(0)`, `job(1)` and so on, in that order however many cores work on them."""
    cores = min(cores, count)
    if cores <= 1:
        yield from map(job, range(count))
        return
    with Crew(cores) as crew:
        begun: deque[Future[T]] = deque()
        for number in range(count):
            begun.append(crew.submit(job, number))
            if len(begun) >= cores * _JOBS_AHEAD:
                yield begun.popleft().result()
        while begun:
            yield begun.popleft().result()
