"""Worker processes. A busy thread starves aiosqlite, so heavy work leaves the process."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import ParamSpec, Self, TypeVar

from engine.render import sprites

P = ParamSpec("P")
T = TypeVar("T")


def _begin() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the bot, which then stops us
    threading.Thread(target=_die_with_parent, daemon=True).start()


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _warm_up() -> None:
    sprites.text("0", 24)


class Lane:
    """One process, started when first needed, and again if it dies."""

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None

    def _started(self) -> ProcessPoolExecutor:
        if self._pool is None:
            self._pool = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _begin)
        return self._pool

    def warm_up(self) -> None:
        self._started().submit(_warm_up)

    async def run(self, job: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Jobs are pure functions, so one that was lost with its process is simply run again."""
        pool = self._started()
        try:
            return await asyncio.wrap_future(pool.submit(job, *args, **kwargs))
        except BrokenProcessPool:
            if self._pool is pool:
                self.close()
            return await asyncio.wrap_future(self._started().submit(job, *args, **kwargs))

    def close(self) -> None:
        if self._pool is not None:
            self._pool.shutdown(cancel_futures=True)
            self._pool = None


class Workers:
    """Two lanes, so that a big layout never keeps another table waiting for its picture."""

    def __init__(self) -> None:
        self.quick = Lane()
        """Pictures, computer moves and small layouts: a few hundredths of a second each."""
        self.slow = Lane()
        """Reading and laying out whole maps, and odds: up to several seconds each."""

    def warm_up(self) -> None:
        self.quick.warm_up()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.quick.close()
        self.slow.close()
