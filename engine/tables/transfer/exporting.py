"""Writing a table out, with as much as whoever asks may know."""

from dataclasses import dataclass

from engine.core.prose import plain
from engine.core.refusal import Refusal
from engine.core.seats import GM, PUBLIC, Actor, Viewer
from engine.tables.actions import Record
from engine.tables.events.running import Exported
from engine.tables.ledger import Ledger
from engine.tables.step import Step
from engine.tables.table import Person, Table
from engine.tables.tables import Tables
from engine.tables.transfer.document import (
    NOT_RESUMABLE,
    Export,
    SavedSeat,
    SavedSheet,
    SavedStep,
    packed,
)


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


async def _document(tables: Tables, table: Table, viewer: Viewer) -> Export:
    game, history = table.game, await tables.history(table)
    stored = await tables.store.history.events(table.id)
    whole = viewer.sees_all or not game.has_secrets
    return Export(
        game=game.key,
        game_version=game.version,
        resumable=whole,
        note="" if whole else NOT_RESUMABLE,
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
