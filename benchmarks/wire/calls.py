"""One request from the bot, and how a method is marked as the one that answers it."""

import json
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

from benchmarks.wire.errors import Json

F = TypeVar("F", bound=Callable[..., Any])
File = tuple[str, bytes]


@dataclass
class Call:
    method: str
    route: str
    path: str
    names: Mapping[str, str]
    """What stood in the route's blanks, and the query."""
    body: Any = None
    files: list[File] = field(default_factory=list, repr=False)
    status: int | None = None
    """That of the response, once there is one."""

    def id(self, name: str) -> int:
        return int(self.names[name])

    def read(self, content_type: str, data: bytes) -> None:
        """aiohttp's own reader takes a picture in small pieces, at many times the cost."""
        if not content_type.startswith("multipart/"):
            self.body = json.loads(data) if data else {}
            return
        boundary = content_type.partition("boundary=")[2].strip('"')
        for part in data.split(f"--{boundary}".encode())[1:-1]:
            head, _, content = part.removesuffix(b"\r\n").partition(b"\r\n\r\n")
            if name := re.search(rb'filename="(.*?)"', head):
                self.files.append((name[1].decode(), content))
            else:
                self.body = json.loads(content)


Answer = Json | list[Json] | None


def route(method: str, path: str) -> Callable[[F], F]:
    def mark(answer: F) -> F:
        answer.__dict__["route"] = method, path
        return answer

    return mark
