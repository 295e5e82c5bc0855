import sqlite3
from contextlib import closing
from pathlib import Path

from engine.core.seats import PUBLIC
from engine.games.flock.actions import Pass
from engine.tables import actions as do
from engine.tables.ledger import Ledger, verify
from engine.tables.tables import open_tables
from tests.engine.tables.conftest import BO, GAIL


def restore(database):
    with closing(sqlite3.connect(database)) as connection:
        connection.executescript(Path(__file__).with_name("schema_0001.sql").read_text("utf-8"))


async def test_a_game_saved_before_an_upgrade_opens_whole_and_plays_on(database, workers):
    restore(database)
    async with open_tables(database, workers) as tables:
        flock, faction = await tables.in_channel(11), await tables.in_channel(12)
        history = await tables.history(flock)
        assert "by moonlight" in (await history.entries([history.step(3)], PUBLIC))[0].text
        assert (flock.actor(GAIL.id).sees_all, faction.actor(GAIL.id).sees_all) == (True, False)

        assert (await tables.act(flock.id, BO, Pass(), flock.prompts[0].id)).view().round == 2
        assert (await tables.act(flock.id, GAIL, do.Rewind(step=2))).view().round == 1
        ended = await tables.act(flock.id, GAIL, do.EndTable())
        verdict = verify(await Ledger.of(ended, tables.store))
        assert (verdict.checked > 3, verdict.faults) == (True, [])
        assert (await tables.act(faction.id, GAIL, do.Pause(on=False))).row.due_at
