"""No server can keep the others waiting, and no job can take a worker down for good."""

import asyncio
import os
import time

import pytest

from engine.queues import FairQueue, on_behalf_of
from engine.render.workers import Lane, WorkerFailed, Workers


async def test_a_server_with_many_jobs_gets_every_other_turn():
    queue, served = FairQueue(), []

    async def job(server):
        on_behalf_of.set(server)
        async with queue.turn():
            await asyncio.sleep(0)
            served.append(server)

    await asyncio.gather(*map(job, [1] * 6 + [2, 2]))
    assert (served, queue.length) == ([1, 2, 1, 2, 1, 1, 1, 1], 0)


@pytest.mark.slow
async def test_a_job_that_crashes_its_worker_fails_alone():
    lane = Lane()
    jobs = lane.run(os._exit, 1), lane.run(abs, -2)
    crash, innocent = await asyncio.gather(*jobs, return_exceptions=True)
    lane.close()
    assert isinstance(crash, WorkerFailed)
    assert innocent == 2


@pytest.mark.slow
async def test_a_job_that_hangs_is_killed_and_the_next_gets_a_new_process():
    lane = Lane()
    hung = await lane.run(os.getpid)
    lane.patience = 0.1
    with pytest.raises(WorkerFailed, match="too long"):
        await lane.run(time.sleep, 600)
    lane.patience = 180
    assert await lane.run(os.getpid) != hung
    lane.close()
    with pytest.raises(ProcessLookupError):
        os.kill(hung, 0)


@pytest.mark.slow
async def test_quick_jobs_go_round_one_that_is_stuck():
    with Workers() as workers:
        stuck = asyncio.create_task(workers.quick.run(time.sleep, 600))
        await asyncio.sleep(0)
        assert await workers.quick.run(abs, -2) == 2
        assert not stuck.done()
        stuck.cancel()
