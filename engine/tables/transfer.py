"""A table as a file, to keep or to carry on with elsewhere. It holds no live seed or Discord id."""

import gzip
import json
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Annotated, Any, Literal, TypeVar

from pydantic import AfterValidator, FailFast, Field, ValidationError

from engine.core import text
from engine.core.arguments import Name
from engine.core.documents import read_json, size_of
from engine.core.events import Event, confidants
from engine.core.game import Game, GameState
from engine.core.model import Frozen
from engine.core.prose import Prose, literal, plain, quoted
from engine.core.refusal import Refusal
from engine.core.seats import GM, PUBLIC, Actor, SeatId, Viewer
from engine.store.models import Json, StepRow
from engine.tables import snapshots
from engine.tables.actions import Record
from engine.tables.calendar import Schedule, read_zone
from engine.tables.desk import dice, rewinding
from engine.tables.events.dice import DiceRolled
from engine.tables.events.people import Seated, Unseated
from engine.tables.events.running import Exported, Imported
from engine.tables.ledger import Ledger, Verdict, verify
from engine.tables.playable import check_playable
from engine.tables.reading import spelled
from engine.tables.settings import settings_of
from engine.tables.step import Step
from engine.tables.table import NEXT_WINDOW, Member, Person, Place, Seat, Sheet, Stage, Table
from engine.tables.tables import Tables

T = TypeVar("T")

VERSION = 1
MAX_FILE_BYTES = 10_000_000
MAX_UNPACKED_BYTES = 50_000_000
MAX_PART = 200_000

_FORMAT = "turnkeeper-table"
_LARGEST_PLAIN = 8_000_000
_NOT_RESUMABLE = "This export holds no secrets, so the game cannot be resumed from it."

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


_Remembered = tuple[SavedStep, list[SeatId]]
"""A step, and the seats that it told a secret."""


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


@dataclass(frozen=True)
class File:
    name: str
    data: bytes
    resumable: bool


async def export(tables: Tables, table_id: str, person: Person | None, *, secrets: bool) -> File:
    """With no person, it is whoever hosts the bot that asks."""
    table = await tables.get(table_id, person)
    actor = table.actor(person.id) if person else Actor.at(GM)
    if actor == Actor():
        raise Refusal("Only this table's players and GM may export it.")
    if secrets and not (actor.sees_all or (actor.is_gm and table.result)):
        if table.game.has_secrets:
            raise Refusal(
                "Only a GM who never held a seat may export secrets before the game is won.",
                "Export it without them.",
            )
        secrets = False
    if secrets and table.game.has_secrets and not table.is_over:

        async def announce(step: Step) -> Step:
            step.action = Record()
            step.events.append(Exported(by_host=person is None))
            return step

        table = (await tables.change(table_id, person, announce)).table
    document = await _document(tables, table, Viewer(sees_all=True) if secrets else PUBLIC)
    return File(*packed(f"{table.game.key}-{table.id}", document), document.resumable)


def packed(name: str, document: Frozen) -> tuple[str, bytes]:
    """A file's name and content: plain JSON, unless that is too large to upload."""
    data = document.model_dump_json(indent=1).encode()
    if len(data) <= _LARGEST_PLAIN:
        return f"{name}.json", data
    return f"{name}.json.gz", gzip.compress(document.model_dump_json().encode())


async def _document(tables: Tables, table: Table, viewer: Viewer) -> Export:
    game, history = table.game, await tables.history(table)
    stored = await tables.store.history.events(table.id)
    whole = viewer.sees_all or not game.has_secrets
    return Export(
        game=game.key,
        game_version=game.version,
        resumable=whole,
        note="" if whole else _NOT_RESUMABLE,
        description=plain(game.describe(table.view())),
        automatic_gm=table.row.automatic_gm,
        settings=table.row.settings,
        schedule=table.schedule,
        seats=[
            SavedSeat(name=s.name, computer=None if s.user_id else s.computer, vacated=s.vacated)
            for s in table.row.seats
        ],
        people=[member.name or "Player" for member in table.row.members],
        state=table.state().model_dump(mode="json") if whole else None,
        sheets=[
            SavedSheet(
                window=sheet.window,
                seat=sheet.seat,
                orders=[line | {"source": None} for line in sheet.orders],
            )
            for sheet in table.row.sheets
            if viewer.sees_all and sheet.open and sheet.orders
        ],
        history=[
            SavedStep(
                at=heading.at,
                verb=heading.verb,
                seat=heading.seat,
                events=[
                    event | {"instead_of": None} if event.get("instead_of") else event
                    for event in stored[heading.number]
                    if viewer.sees_all or event["audience"] is None
                ],
                undone=heading.number not in history.standing,
            )
            for heading in history.seen_by(viewer)
        ],
        ledger=await Ledger.of(table, tables.store),
    )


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
    with _reading(""):
        found = Export.model_validate(document)
    if found.state is None:
        raise Refusal(_NOT_RESUMABLE, "A GM who never held a seat can export it with them.")
    return found.model_copy(update={"ledger": Ledger(chapters=())})  # an import gets new dice


@contextmanager
def _reading(part: str) -> Iterator[None]:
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


async def import_table(tables: Tables, data: bytes, place: Place, gm: Person) -> Table:
    """A new table with new dice, whose people's seats are all open."""
    saved = await tables.workers.slow.run(read_export, data)
    if (game := tables.games.get(saved.game)) is None:
        raise Refusal(f"I do not know a game called {quoted(saved.game)}.")
    step = await tables.begin(game, place, gm)
    _furnish(step, saved)
    step.state = _state(game, saved)
    await check_playable(step, step.state)
    if game.result(step.state):
        raise Refusal("That game is over, so there is nothing to resume.")
    step.row.stage = Stage.PLAYING if step.state.started else Stage.LOBBY
    history, sheets = await tables.workers.slow.run(_past, step.table, step.state, saved)
    _remember(step, history, sheets)
    step.action = Record()
    step.events += [Imported(), *_seating_untold(step.table, history)]
    if step.state.started:
        dice.announce_seal(step)
    return await tables.found(step)


def _state(game: Game[Any, Any], saved: Export) -> GameState:
    with _reading("state"):
        document = json.dumps(saved.state).encode()
        state: GameState = snapshots.parse(game, saved.game_version, document)
    return state


def _furnish(step: Step, saved: Export) -> None:
    row, game = step.row, step.game
    with _reading("settings"):
        settings_of(game, saved.settings)
    row.settings, row.automatic_gm = saved.settings, saved.automatic_gm
    if saved.schedule:
        zone = read_zone(saved.schedule.zone)
        row.schedule = saved.schedule.model_dump(mode="json") | {"zone": zone}
    if sum(not seat.vacated for seat in saved.seats) > game.most_players:
        raise Refusal(f"That file has more players than {game.title} seats.")
    for number, seat in enumerate(saved.seats, 1):
        kind = seat.computer if seat.computer in (None, *game.computers) else game.computers[0]
        offered = kind is None and not seat.vacated
        place: dict[str, Any] = {"table_id": row.id, "number": number, "name": seat.name}
        row.seats.append(Seat(**place, computer=kind, vacated=seat.vacated, offered=offered))
    # Events know people by number, so those of the old table keep theirs.
    importer = row.members.pop()
    for number, name in enumerate(saved.people, 1):
        row.members.append(Member(table_id=row.id, number=number, user_id=-number, name=name))
    importer.number = len(row.members) + 1
    row.members.append(importer)


def _past(
    table: Table, state: GameState, saved: Export
) -> tuple[list[_Remembered], list[SavedSheet]]:
    """The history and the open sheets, once all of them have been put into words."""
    with _reading("history"):
        history = [_remembered(table, each) for each in saved.history]
    seats, sheets = [seat.number for seat in table.seats], []
    with _reading("sheets"):
        for sheet in {(each.window, each.seat): each for each in saved.sheets}.values():
            orders = snapshots.read_orders(table.game, sheet.orders)
            if sheet.seat in seats:
                view = table.game.view(state, Viewer(sheet.seat), table.roster)
                lines = [snapshots.write_order(o) for o in orders if spelled(table, o, view)]
                sheets.append(sheet.model_copy(update={"orders": lines}))
    return history, sheets


def _remembered(table: Table, past: SavedStep) -> _Remembered:
    events = [_made_safe(each) for each in snapshots.read_events(table.game, past.events)]
    for event in events:
        table.narrate(event)
    return past.model_copy(update={"events": snapshots.write_events(events)}), confidants(events)


def _remember(step: Step, history: list[_Remembered], sheets: list[SavedSheet]) -> None:
    """The history comes along to be read. It has no snapshots, so there is no rewinding into it."""
    row, shown = step.row, 0
    for number, (past, secret_to) in enumerate(history, 1):
        public = number == 1 or any(event["audience"] is None for event in past.events)
        shown += public
        last = StepRow(
            table_id=row.id,
            number=number,
            shown=shown,
            public=public,
            secret_to=secret_to,
            at=past.at,
            verb=past.verb,
            seat=past.seat,
            author_id=None,
            version=step.game.version,
            snapshot=b"",
            events=past.events,
            undoes=number if past.undone else None,
        )
        step.also_write.append(last)
        step.table, row.revision = replace(step.table, step=last), number
    for sheet in sheets:
        kept = Sheet(table_id=row.id, window=sheet.window, seat=sheet.seat, orders=sheet.orders)
        kept.open = sheet.window == NEXT_WINDOW  # or else it opens with its window
        row.sheets.append(kept)


def _seating_untold(table: Table, history: list[_Remembered]) -> list[Event]:
    """A rewind learns from the history who was seated, so that must agree with the seats."""
    told = rewinding.seated_after(past.events for past, _ in history)
    seated = {seat.number for seat in table.seats}
    gone = [Unseated(seat=seat, by_gm=False) for seat in sorted(told - seated)]
    return [*gone, *(Seated(seat=seat) for seat in sorted(seated - told))]


def _made_safe(event: Event) -> Event:
    """A roll's working is stored as Markdown, which a file could have filled with anything."""
    if isinstance(event, DiceRolled):
        return event.model_copy(update={"working": str(literal(plain(Prose(event.working))))})
    return event
