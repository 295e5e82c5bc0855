"""What a real process writes to its log when everything goes wrong at once."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

SECRETS = {
    "ORDER": "attack Bavaria at dawn",
    "TOKEN": "short.made.up",
    "OTHER_TOKEN": f"{'M' * 26}.{'G' * 6}.{'x' * 38}",
    "INTERACTION": "aW50ZXJhY3Rpb246MTIzOm1hZGUtdXA",
    "PASSWORD": "p@ss/w0rd",
}
MISHAPS = """
import asyncio, errno, gc, logging, os, sqlite3, warnings
from concurrent.futures import ProcessPoolExecutor
from types import SimpleNamespace
import aiosqlite, discord, pydantic
from console.logs import start_logging
from engine.core.refusal import Refusal

order, token, log = os.environ["ORDER"], os.environ["TOKEN"], logging.getLogger("cogs.test")
start_logging("DEBUG", [token])

class Tax(pydantic.BaseModel):
    rate: int

def refuse(*_):
    raise Refusal(f"I cannot read {order}")

def wrap():
    try:
        refuse()
    except Refusal as refusal:
        refusal.add_note(order)
        raise ExceptionGroup(order, [KeyError(order)]) from refusal

def in_a_worker():
    with ProcessPoolExecutor(1) as pool:
        pool.submit(refuse).result()

def discord_refuses():
    response = SimpleNamespace(status=400, reason="Bad Request")
    raise discord.HTTPException(response, {"code": 50035, "message": order})

def disk_is_full():
    raise OSError(errno.ENOSPC, "No space left on device")

def bad_query():
    sqlite3.connect(":memory:").execute("SELECT ? FROM nowhere", [order])

for mishap in (
    refuse, wrap, lambda: Tax(rate=order), in_a_worker, discord_refuses, disk_is_full, bad_query
):
    try:
        mishap()
    except Exception as error:
        log.exception("Bug at table %s", "abc123")
        log.debug("Waiting: %r", error)
        log.info(error)
        log.warning("%d is no number", error)

async def in_the_loop():
    async def forgotten():
        refuse()
    asyncio.create_task(forgotten())
    asyncio.get_running_loop().call_soon(refuse, order)
    async with aiosqlite.connect(":memory:") as connection:
        await connection.execute("SELECT ?", [order])
    gc.collect()

asyncio.run(in_the_loop())
Tax.model_construct(rate=order).model_dump()
logging.getLogger("discord.gateway").debug("WebSocket event: %s", {"content": order})
library = logging.getLogger("discord.http")
library.warning("Sent Bot %s, not %s", token, os.environ["OTHER_TOKEN"])
library.warning("POST /api/v10/interactions/1/%s/callback", os.environ["INTERACTION"])
library.warning("PATCH /api/v10/webhooks/1/%s?wait=1", os.environ["INTERACTION"])
log.info("Opening postgresql://keeper:%s@db/games", os.environ["PASSWORD"])
log.info("Opening postgresql://db/games?password=%s&sslmode=require", os.environ["PASSWORD"])
refuse()
"""


@pytest.fixture(scope="module")
def logged():
    environment = {k: v for k, v in os.environ.items() if k != "PYTHONWARNINGS"} | SECRETS
    command, root = [sys.executable, "-c", MISHAPS], Path(__file__).parents[2]
    ran = subprocess.run(command, env=environment, cwd=root, capture_output=True, text=True)
    assert (ran.returncode, ran.stdout) == (1, "")
    return ran.stderr


@pytest.mark.parametrize("secret", [*SECRETS.values(), "Bavaria", "w0rd"])
def test_no_secret_is_logged(logged, secret):
    assert secret not in logged


@pytest.mark.parametrize(
    "line",
    [
        "ERROR cogs.test: Bug at table abc123\nTraceback",
        "in refuse\nRefusal\nWhich led to:",
        "KeyError\nWhich led to:",
        "Traceback in a worker:\n  File",
        "DEBUG cogs.test: Waiting: 'ValidationError: int_parsing in Tax'",
        "HTTPException: status 400, code 50035",
        "OSError: No space left on device",
        "OperationalError: no such table: nowhere",
        "asyncio: Task exception was never retrieved\nTraceback",
        "asyncio: Exception in callback refuse\nTraceback",
        "UserWarning\n",
        "/interactions/1/[hidden]/callback",
        "postgresql://keeper:[hidden]@db/games",
        "CRITICAL console.logs: Turnkeeper has crashed\nTraceback",
    ],
)
def test_the_log_still_says_what_went_wrong_and_where(logged, line):
    assert line in logged
