import threading
import time

import aiosqlite
import pytest

from engine.core.refusal import Refusal
from engine.store.database import open_database


async def test_a_failed_opening_leaves_no_thread_to_call_on_a_closed_loop(tmp_path, monkeypatch):
    # The driver logs before each job, so this slows its thread as a busy machine would.
    monkeypatch.setattr(aiosqlite.core.LOG, "debug", lambda *_: time.sleep(0.05))
    before = set(threading.enumerate())
    with pytest.raises(Refusal, match="cannot be opened"):
        async with open_database(str(tmp_path)):
            pass
    assert not [each for each in set(threading.enumerate()) - before if "connection" in each.name]
