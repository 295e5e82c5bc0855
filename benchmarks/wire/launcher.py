"""Pointing discord.py at the stand-in, in this process or in a real `turnkeeper run`."""

import asyncio
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from ipaddress import ip_address
from pathlib import Path
from typing import Self

from discord.asset import Asset
from discord.gateway import DiscordWebSocket
from discord.http import Route
from yarl import URL

from benchmarks.wire.rest import API
from benchmarks.wire.standin import StandIn
from benchmarks.wire.world import TOKEN
from console.settings import Settings

_PROJECT = Path(__file__).parents[2]
_PATIENCE = 180
"""Seconds to start or to stop, on however busy a machine."""


def on_loopback(address: str) -> URL:
    """Only a number will do: a name could lead anywhere."""
    url = URL(address)
    with suppress(ValueError):
        if url.scheme == "http" and ip_address(url.host or "").is_loopback:
            return url.origin()
    raise ValueError(f"{address} is not on loopback")


@contextmanager
def pointed_at(address: str) -> Iterator[None]:
    url = on_loopback(address)
    before = Route.BASE, DiscordWebSocket.DEFAULT_GATEWAY, Asset.BASE
    Route.BASE, Asset.BASE = f"{url}{API}", str(url)
    DiscordWebSocket.DEFAULT_GATEWAY = url.with_scheme("ws") / "gateway"
    try:
        yield
    finally:
        Route.BASE, DiscordWebSocket.DEFAULT_GATEWAY, Asset.BASE = before


class BotProcess:
    """`turnkeeper run` in a folder of its own, with these settings and none of the host's."""

    def __init__(self, discord: StandIn, folder: Path, **settings: str) -> None:
        self._discord, self._folder = discord, folder
        self.python = [sys.executable]
        """What runs it: add `-m cProfile` for a profile."""
        hosts = {name.upper() for name in Settings.model_fields}
        inherited = {name: value for name, value in os.environ.items() if name.upper() not in hosts}
        ours = {"DISCORD_TOKEN": TOKEN, "PYTHONPATH": str(_PROJECT)}
        self._environment = inherited | ours | settings
        named = settings.get("SHARD_IDS")
        self._shards = [*map(int, named.split(","))] if named else range(discord.gateway.shards)
        self._process: asyncio.subprocess.Process

    @property
    def pid(self) -> int:
        return self._process.pid

    @property
    def log(self) -> str:
        """All that it has printed, in every one of its lives."""
        return (self._folder / "bot.log").read_text()

    async def launch(self) -> None:
        self._folder.mkdir(parents=True, exist_ok=True)
        with (self._folder / "bot.log").open("ab") as log:
            self._process = await asyncio.create_subprocess_exec(
                *(*self.python, "-m", "benchmarks.wire", self._discord.url, "run"),
                cwd=self._folder,
                env=self._environment,
                stdout=log,
                stderr=log,
            )

    async def start(self) -> None:
        """Launch it, and wait until each of its shards has logged in."""
        logins = self._discord.gateway.logins
        before = logins.copy()
        await self.launch()

        def logged_in() -> bool:
            return all(logins[shard] > before[shard] for shard in self._shards)

        waits = [
            asyncio.create_task(self._discord.until(logged_in, 2 * _PATIENCE)),
            asyncio.create_task(self._process.wait()),
        ]
        try:
            await asyncio.wait(waits, timeout=_PATIENCE, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for wait in waits:
                wait.cancel()
            if not logged_in():
                await self.kill()
        if not logged_in():
            raise RuntimeError(f"The bot did not log in:\n{self.log}")

    async def exited(self) -> int:
        return await asyncio.wait_for(self._process.wait(), _PATIENCE)

    async def kill(self) -> int:
        return await self._signal(signal.SIGKILL)

    async def terminate(self) -> int:
        return await self._signal(signal.SIGTERM)

    async def _signal(self, number: int) -> int:
        with suppress(ProcessLookupError):
            self._process.send_signal(number)
        return await self.exited()

    async def __aenter__(self) -> Self:
        await self.start()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.kill()
