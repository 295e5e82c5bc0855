"""The ways in which a request to Discord fails."""

from collections.abc import Awaitable, Callable
from enum import IntEnum
from http import HTTPStatus

import aiohttp
import discord

UNREACHABLE = (discord.HTTPException, aiohttp.ClientError, OSError, TimeoutError)
"""All of them; discord.py wraps only some."""


class Code(IntEnum):
    UNKNOWN_CHANNEL = 10003
    UNKNOWN_SERVER = 10004
    UNKNOWN_MEMBER = 10007
    UNKNOWN_MESSAGE = 10008
    UNKNOWN_USER = 10013
    UNKNOWN_WEBHOOK = 10015
    UNKNOWN_INTERACTION = 10062
    TOO_MANY_COMMANDS = 30032
    TOO_MANY_NEW_COMMANDS = 30034
    TOO_MANY_EDITS = 30046
    DMS_TOO_FAST = 40003
    ALREADY_ACKNOWLEDGED = 40060
    MISSING_PERMISSION = 50013
    EXPIRED_TOKEN = 50027
    THREAD_ARCHIVED = 50083
    THREAD_LOCKED = 160005
    TOO_MANY_THREADS = 160006
    AUTOMOD = 200000


EXPIRED = (Code.UNKNOWN_INTERACTION, Code.UNKNOWN_WEBHOOK, Code.EXPIRED_TOKEN)
THREAD_SHUT = (Code.THREAD_ARCHIVED, Code.THREAD_LOCKED, Code.TOO_MANY_THREADS)


def code_of(error: BaseException) -> int | None:
    return error.code if isinstance(error, discord.HTTPException) else None


def is_hiccup(error: BaseException) -> bool:
    """Whether it is one of the passing failures that discord.py does not try again."""
    if isinstance(error, discord.HTTPException):
        return error.status == HTTPStatus.SERVICE_UNAVAILABLE
    return isinstance(error, aiohttp.ClientError)


async def persist(request: Callable[[], Awaitable[object]]) -> None:
    """Make a request that is safe to repeat, and once more after a hiccup."""
    try:
        await request()
    except UNREACHABLE as error:
        if not is_hiccup(error):
            raise
        await request()
