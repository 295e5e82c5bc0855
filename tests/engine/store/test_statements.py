"""Statements without a session, which must mean what they would with one."""

import asyncio
import sqlite3
import threading
from contextlib import closing

import pytest
from sqlalchemy import bindparam, insert, select, update

from engine.store.database import open_database
from engine.store.direct import Direct
from engine.store.models import FactRow, ProfileRow, table_of
from engine.store.statements import Batch, Conflict
from tests.databases import query

FACTS, PROFILES = table_of(FactRow), table_of(ProfileRow)
CHANGE = update(FACTS).filter_by(key=bindparam("at"))
VALUES = select(FACTS.c.value).order_by(FACTS.c.key)


def adding(*keys):
    return Batch(insert(FACTS), [{"key": key, "value": key.upper()} for key in keys])


async def test_values_are_stored_and_read_as_a_session_would(database):
    habits = {"zone": "Asia/Tōkyō", "quiet": [22, 7], "away": None}
    async with open_database(database) as opened:
        await opened.change(insert(PROFILES), user_id=2**62, habits=habits)
        await opened.note(insert(FACTS), key="odd", value="a\0b\ud800c")
        assert await opened.look(select(PROFILES)) == [(2**62, habits)]
        async with opened.read() as session:
            assert (await session.get(ProfileRow, 2**62)).habits == habits
            assert (await session.get(FactRow, "odd")).value == "ab?c"


async def test_a_query_keeps_its_own_values_beside_those_it_is_given(database):
    some = VALUES.where(FACTS.c.key.in_(["a", "b", "c"]), FACTS.c.key != bindparam("but"))
    async with open_database(database) as opened:
        await opened.commit([adding(*"abcd")])
        assert await opened.look(some, but="a") == [("B",), ("C",)]
        assert await opened.look(some, but="c") == [("A",), ("B",)]


@pytest.mark.parametrize(
    "beaten",
    [adding("a"), Batch(CHANGE, [{"at": "gone", "value": ""}], is_guard=True)],
    ids=["a key that is taken", "a guard that matches nothing"],
)
async def test_a_conflict_writes_nothing_and_spoils_no_later_commit(database, beaten):
    async with open_database(database) as opened:
        await opened.commit([adding("a")])
        with pytest.raises(Conflict):
            await opened.commit([adding("b"), beaten])
        await opened.commit([adding("c")])
        assert await opened.look(VALUES) == [("A",), ("C",)]


@pytest.fixture
def commits(monkeypatch):
    """How SQLite would flush each commit, and whether it was made on the event loop."""
    made, run = [], Direct.run

    def watched(self, on, sql, *rows):
        if sql == "COMMIT":
            (flushing,) = run(self, on, "PRAGMA synchronous").fetchone()
            made.append((flushing, threading.current_thread() is threading.main_thread()))
        return run(self, on, sql, *rows)

    monkeypatch.setattr(Direct, "run", watched)
    return made


async def test_a_commit_is_flushed_in_full_and_off_the_loop(tmp_path, commits):
    async with open_database(str(tmp_path / "a.db")) as opened:
        await opened.commit([adding("a")])
    assert commits == [(2, False)]


async def test_a_lock_is_waited_for_without_holding_up_the_loop(sqlite):
    async with open_database(sqlite) as opened:
        with closing(sqlite3.connect(sqlite)) as another:
            another.execute("BEGIN IMMEDIATE")
            writing = asyncio.create_task(opened.commit([adding("a")]))
            await asyncio.sleep(0.05)
            assert (writing.done(), await opened.look(VALUES)) == (False, [])
        await writing
    assert await query(sqlite, "SELECT value FROM facts") == [("A",)]


async def test_a_commit_that_is_cancelled_on_its_way_to_the_disk_ends_first(sqlite, monkeypatch):
    run, flushing, flushed = Direct.run, threading.Event(), threading.Event()

    def slowly(self, on, sql, *rows):
        if sql == "COMMIT":
            flushing.set()
            flushed.wait(60)
        return run(self, on, sql, *rows)

    monkeypatch.setattr(Direct, "run", slowly)
    async with open_database(sqlite) as opened:
        first = asyncio.create_task(opened.commit([adding("a")]))
        await asyncio.to_thread(flushing.wait, 60)
        second = asyncio.create_task(opened.commit([adding("b")]))
        for _ in range(2):
            first.cancel()
            await asyncio.sleep(0.02)
        flushed.set()
        await second
        assert first.cancelled()
        assert await opened.look(VALUES) == [("A",), ("B",)]
