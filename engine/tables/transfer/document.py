"""What an exported table holds, and how its file is packed and read."""

import gzip
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Literal, TypeVar

from pydantic import AfterValidator, FailFast, Field, ValidationError

from engine.core import text
from engine.core.arguments import Name
from engine.core.documents import read_json, size_of
from engine.core.model import Frozen
from engine.core.prose import quoted
from engine.core.refusal import Refusal
from engine.store.models import Json
from engine.tables.calendar import Schedule
from engine.tables.ledger import Ledger, Verdict, verify

T = TypeVar("T")

VERSION = 1
MAX_FILE_BYTES = 10_000_000
MAX_UNPACKED_BYTES = 50_000_000
MAX_PART = 200_000

_FORMAT = "turnkeeper-table"
_LARGEST_PLAIN = 8_000_000
NOT_RESUMABLE = "This export holds no secrets, so the game cannot be resumed from it."

Number = Annotated[int, Field(ge=0, lt=2**31)]


def _modest(part: T) -> T:
    """What a game's own models will read. They list every fault, which takes memory."""
    if size_of(part) > MAX_PART:
        raise ValueError(f"it is over the limit of {MAX_PART:,} values")
    return part


Parts = Annotated[list[Json], FailFast(), AfterValidator(_modest)]


class SavedSeat(Frozen):
    name: Name
    computer: str | None
    vacated: bool


class SavedStep(Frozen):
    at: Annotated[int, Field(ge=0, lt=2**40)]
    verb: Annotated[str, Field(max_length=40)]
    seat: Number
    events: Parts
    undone: bool = False


class SavedSheet(Frozen):
    window: Annotated[str, Field(max_length=200)]
    seat: Number
    orders: Parts


class Export(Frozen):
    format: Literal["turnkeeper-table"] = "turnkeeper-table"
    version: int = VERSION
    game: str
    game_version: Annotated[int, Field(ge=1)]
    resumable: bool
    note: str = ""
    description: str
    """The position in words, as everyone sees it."""
    automatic_gm: bool
    settings: Json
    schedule: Schedule | None
    seats: Annotated[list[SavedSeat], Field(max_length=1_000), FailFast()]
    people: Annotated[list[Name], Field(max_length=2_000), FailFast()]
    state: Annotated[Json | None, AfterValidator(_modest)]
    sheets: Annotated[list[SavedSheet], Field(max_length=2_000), FailFast()]
    history: Annotated[list[SavedStep], Field(max_length=50_000), FailFast()]
    ledger: Ledger


def packed(name: str, document: Frozen) -> tuple[str, bytes]:
    """A file's name and content: plain JSON, unless that is too large to upload."""
    data = document.model_dump_json(indent=1).encode()
    if len(data) <= _LARGEST_PLAIN:
        return f"{name}.json", data
    return f"{name}.json.gz", gzip.compress(document.model_dump_json().encode())


def unpack(data: bytes) -> str:
    text.check_file_size(len(data), MAX_FILE_BYTES)
    if data.startswith(b"\x1f\x8b"):
        try:
            data = zlib.decompressobj(wbits=31).decompress(data, MAX_UNPACKED_BYTES + 1)
        except zlib.error:
            raise Refusal("That file is damaged: it does not unpack.") from None
        if len(data) > MAX_UNPACKED_BYTES:
            raise Refusal(f"That file unpacks to over {MAX_UNPACKED_BYTES // 10**6} MB.")
    return text.decode(data, MAX_UNPACKED_BYTES)


def verify_file(data: bytes) -> Verdict:
    return verify(Ledger.read(unpack(data)))


def read_export(data: bytes) -> Export:
    try:
        document = read_json(unpack(data))
    except ValueError as error:
        raise Refusal(f"That file is not JSON ({error}).", "Make one with /table export.") from None
    if not isinstance(document, dict) or document.get("format") != _FORMAT:
        raise Refusal("That file is not an exported table.", "Make one with /table export.")
    if isinstance(version := document.get("version"), int) and version > VERSION:
        raise Refusal("That file was exported by a newer Turnkeeper.", "Upgrade this one.")
    with reading(""):
        found = Export.model_validate(document)
    if found.state is None:
        raise Refusal(NOT_RESUMABLE, "A GM who never held a seat can export it with them.")
    return found.model_copy(update={"ledger": Ledger(chapters=())})  # an import gets new dice


@contextmanager
def reading(part: str) -> Iterator[None]:
    """A file's values pass through a game's own code, which may raise anything at a wrong one."""
    try:
        yield
    except Refusal:
        raise
    except ValidationError as error:
        fault = error.errors()[0]
        where = ".".join(filter(None, [part, *map(str, fault["loc"])]))
        raise Refusal(f"That file is damaged at {quoted(where)}: {fault['msg']}.") from None
    except Exception:
        raise Refusal(f"That file is damaged: its {part or 'outline'} cannot be read.") from None
