"""The gateway: a session for each shard, with its numbered events kept for a resume."""

import asyncio
import json
import secrets
from collections import Counter, deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field

from aiohttp import WSMsgType, web
from discord import Intents

from benchmarks.wire.errors import Json
from benchmarks.wire.world import TOKEN, World

_DISPATCH, _HEARTBEAT, _IDENTIFY, _RESUME = 0, 1, 2, 6
_INVALID_SESSION, _HELLO, _HEARTBEAT_ACK = 9, 10, 11
_PRIVILEGED = Intents(members=True, presences=True, message_content=True).value
_MOST_SERVERS_A_SHARD, _MOST_REPLAYED = 2500, 5000


class Line:
    """One connection. Frames are queued, so that whatever people do needs no `await`."""

    def __init__(self, request: web.Request, socket: web.WebSocketResponse) -> None:
        self._request, self._socket = request, socket
        self._frames: asyncio.Queue[str | int] = asyncio.Queue()
        self.is_open = True

    def send(self, op: int, data: object = None, **more: object) -> None:
        self._frames.put_nowait(json.dumps({"op": op, "d": data, **more}))

    def close(self, code: int) -> None:
        self.is_open = False
        self._frames.put_nowait(code)

    def cut(self) -> None:
        self.is_open = False
        if self._request.transport:
            self._request.transport.abort()

    async def write(self) -> None:
        with suppress(ConnectionError):
            while isinstance(frame := await self._frames.get(), str):
                await self._socket.send_str(frame)
            await self._socket.close(code=frame)


@dataclass
class _Session:
    line: Line
    id: str = field(default_factory=lambda: secrets.token_hex(8))
    sequence: int = 0
    events: deque[tuple[int, str, Json]] = field(
        default_factory=lambda: deque(maxlen=_MOST_REPLAYED)
    )

    def dispatch(self, name: str, data: Json) -> None:
        self.sequence += 1
        self.events.append((self.sequence, name, data))
        if self.line.is_open:
            self.line.send(_DISPATCH, data, s=self.sequence, t=name)


class Gateway:
    def __init__(self, world: World, shards: int, changed: Callable[[], None]) -> None:
        self._world, self.shards, self._changed = world, shards, changed
        self.url = f"{world.url.replace('http', 'ws', 1)}/gateway"
        self._sessions: dict[int, _Session] = {}
        self._lines: set[Line] = set()
        self.logins: Counter[int] = Counter()
        self.resumes: Counter[int] = Counter()
        self.refusing: int | None = None
        """A close code with which to meet every login."""

    def line(self, shard: int = 0) -> Line | None:
        """The shard's connection, if it has one."""
        session = self._sessions.get(shard)
        return session.line if session and session.line.is_open else None

    def dispatch(self, shard: int, name: str, data: Json) -> None:
        """An event is kept for a resume, and lost if the bot logs in afresh."""
        if session := self._sessions.get(shard):
            session.dispatch(name, data)

    # Faults

    def drop(self, shard: int = 0) -> None:
        """Cut the connection without a word. The session can be resumed."""
        self._sessions[shard].line.cut()

    def close(self, code: int, shard: int = 0) -> None:
        self._sessions[shard].line.close(code)

    def invalidate(self, shard: int = 0) -> None:
        """End the session, so that the bot has to log in again."""
        self._sessions.pop(shard).line.send(_INVALID_SESSION, False)

    def repeat(self, shard: int = 0) -> None:
        """Send once more the latest thing that a person did."""
        for _, name, data in reversed(self._sessions[shard].events):
            if "token" in data or not data.get("author", {"bot": True})["bot"]:
                self.dispatch(shard, name, data)
                return

    def hang_up(self) -> None:
        for line in self._lines:
            line.cut()

    # The protocol

    async def serve(self, request: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        line = Line(request, socket)
        self._lines.add(line)
        writer = asyncio.create_task(line.write())
        line.send(_HELLO, {"heartbeat_interval": 41_250})
        try:
            async for frame in socket:
                if frame.type is WSMsgType.TEXT:
                    self._hear(line, frame.json())
        finally:
            line.close(1000)
            await writer
            self._lines.discard(line)
            self._changed()
        return socket

    def _hear(self, line: Line, frame: Json) -> None:
        if frame["op"] == _HEARTBEAT:
            # Not at once: discord.py notes the time of a heartbeat only after it has sent it.
            asyncio.get_running_loop().call_later(0.5, line.send, _HEARTBEAT_ACK)
        elif frame["op"] == _IDENTIFY:
            self._identify(line, frame["d"])
        elif frame["op"] == _RESUME:
            self._resume(line, frame["d"])
        self._changed()

    def _identify(self, line: Line, login: Json) -> None:
        shard, count = login.get("shard", (0, 1))
        servers = [server for server in self._world.servers.values() if server.shard == shard]
        objections = {
            4004: login["token"] != TOKEN,
            4010: count != self.shards,
            4011: len(servers) > _MOST_SERVERS_A_SHARD,
            4014: login["intents"] & _PRIVILEGED,
        }
        if code := self.refusing or next((code for code in objections if objections[code]), None):
            line.close(code)
            return
        self.logins[shard] += 1
        session = self._sessions[shard] = _Session(line)
        ready = {
            "v": 10,
            "user": self._world.bot.json(),
            "application": {"id": str(self._world.bot.id), "flags": 0},
            "guilds": [{"id": str(server.id), "unavailable": True} for server in servers],
            "session_id": session.id,
            "resume_gateway_url": self.url,
            "shard": [shard, count],
        }
        session.dispatch("READY", ready)
        for server in servers:
            session.dispatch("GUILD_CREATE", server.json())

    def _resume(self, line: Line, plea: Json) -> None:
        for shard, session in self._sessions.items():
            if session.id == plea["session_id"] and session.events[0][0] <= plea["seq"] + 1:
                self.resumes[shard] += 1
                session.line = line
                for number, name, data in session.events:
                    if number > plea["seq"]:
                        line.send(_DISPATCH, data, s=number, t=name)
                session.dispatch("RESUMED", {})
                return
        line.send(_INVALID_SESSION, False)
