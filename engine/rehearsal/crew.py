"""Worker processes for one run of games, which can be dismissed in the middle of a game."""

import multiprocessing
import os
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Self, TypeVar

T = TypeVar("T")

_WORTH_A_CREW = 5
"""Seconds of work. A new process takes about half as long to import the games."""
_JOBS_AHEAD = 16
"""For each process, so that one long game leaves no core idle."""


def all_cores() -> int:
    """Those that this process may use, which in a container can be fewer than the machine's."""
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class Crew(ProcessPoolExecutor):
    """Each process holds one end of a pipe, and exits when we close the other, or die."""

    def __init__(self, cores: int, niceness: int = 0) -> None:
        spawn = multiprocessing.get_context("spawn")
        theirs, self._lifeline = spawn.Pipe(duplex=False)
        self.cores = cores
        self._dismissing = threading.Lock()
        super().__init__(cores, spawn, _begin, (theirs, niceness))

    def in_order(self, job: Callable[[int], T], numbers: Iterable[int]) -> Iterator[T]:
        """Like `map`, but handing out only a few jobs ahead, so that a million take no room."""
        begun: deque[Future[T]] = deque()
        for number in numbers:
            begun.append(self.submit(job, number))
            if len(begun) >= self.cores * _JOBS_AHEAD:
                yield begun.popleft().result()
        while begun:
            yield begun.popleft().result()

    def dismiss(self) -> None:
        """End every process, without waiting for it. Unfinished jobs fail as a broken pool's do."""
        with self._dismissing:
            self.shutdown(wait=False)
            self._lifeline.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.dismiss()


def _begin(lifeline: Connection, niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent, which dismisses us
    threading.Thread(target=_exit_when_cut, args=(lifeline,), daemon=True).start()
    if sys.platform != "win32":
        os.nice(niceness)


def _exit_when_cut(lifeline: Connection) -> None:
    with suppress(EOFError, OSError):
        lifeline.recv()
    os._exit(0)


def in_order(job: Callable[[int], T], count: int, cores: int) -> Iterator[T]:
    """`job(0)`, `job(1)` and so on. A run too short to repay starting processes gets none."""
    start = time.monotonic()
    for number in range(count):
        spent = time.monotonic() - start
        if cores > 1 and number and spent > 1 and spent / number * (count - number) > _WORTH_A_CREW:
            with Crew(min(cores, count - number)) as crew:
                yield from crew.in_order(job, range(number, count))
            return
        yield job(number)
