import asyncio

import pytest

from bot.scheduler import AT_ONCE, Scheduler
from db import classes, schema, timers
from db.database import Database
from db.timers import Job


@pytest.fixture
async def db(tmp_path):
    schema.prepare(tmp_path / "class.db", 0)
    db = Database(tmp_path / "class.db", "UTC", lambda: 100)
    await db.open()
    await db.run(lambda tx: [classes.at(tx, guild, 0) for guild in (1, 2)])
    yield db
    await db.close()


async def test_a_class_whose_jobs_hang_or_whose_timer_is_unreadable_holds_up_no_other(db):
    drawn, others = asyncio.Event(), 5000

    async def draw(ref):
        if ref == others:
            drawn.set()
        await asyncio.Event().wait()

    def owe(tx):
        for ref in range(2 * AT_ONCE):
            timers.put(tx, Job.BOARD, ref, 1, due=1)
        timers.put(tx, Job.BOARD, others, 2, due=2)
        tx.run("UPDATE timers SET due = 'soon' WHERE ref = 0")

    await db.run(owe)
    scheduler = Scheduler(db, lambda sleep: sleep)
    scheduler.jobs[Job.BOARD] = draw
    scheduler.go_online()
    running = asyncio.create_task(scheduler.run())
    await asyncio.wait([asyncio.create_task(drawn.wait())], timeout=20)
    running.cancel()
    await asyncio.wait([running])
    assert drawn.is_set()


async def test_a_timer_set_again_while_its_job_ran_is_kept(db):
    def set_twice(tx):
        timers.put(tx, Job.BOARD, 1, 1)
        [first] = timers.due_now(tx, 1)
        timers.put(tx, Job.BOARD, 1, 1)
        timers.done(tx, first)
        return timers.due_now(tx, 1)

    assert len(await db.run(set_twice)) == 1


async def test_a_failing_job_backs_off_to_half_a_minute(db):
    def fail(tx):
        timers.put(tx, Job.BOARD, 1, 1)
        [timer], waits = timers.due_now(tx, 1), []
        for _ in range(7):
            timers.failed(tx, timer)
            waits.append(timers.next_due(tx) - tx.now)
        return waits

    assert await db.run(fail) == [1, 2, 4, 8, 16, 30, 30]
