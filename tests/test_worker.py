import asyncio
import os
import subprocess
import sys
import time
from contextlib import suppress
from types import SimpleNamespace

import psutil
import pytest

from bot.worker.process import Overloaded, TooMuch
from bot.worker.queues import Worker
from db import files


@pytest.fixture
def worker(tmp_path):
    return Worker(SimpleNamespace(path=tmp_path / "mathclub.db"))


class Reader:
    """Stands in for the database, and notes the order of its reads."""

    def __init__(self):
        self.order = []

    async def scan(self, work, *args):
        self.order.append(args[0])
        await asyncio.sleep(0)
        return args[0]


async def test_work_is_done_in_another_process_which_then_goes_and_never_sees_the_token(worker, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "secret")
    assert not psutil.pid_exists(await worker.call(1, os.getpid))
    assert await worker.call(1, os.getenv, "DISCORD_TOKEN") is None


async def test_work_is_limited_by_processor_time_and_not_by_how_long_it_waits(worker, monkeypatch):
    monkeypatch.setattr("bot.worker.queues.LONGEST_CALL", 1)
    assert await worker.call(1, time.sleep, 1.5) is None
    with pytest.raises(TooMuch):
        await worker.call(1, sum, range(10**15))


async def test_work_that_is_starved_or_killed_is_blamed_on_the_computer(worker, monkeypatch):
    with pytest.raises(Overloaded, match="too busy"):
        await worker.call(1, exec, "import psutil; psutil.Process().kill()")
    monkeypatch.setattr("bot.worker.process.LONGEST_WAIT", 0.2)
    with pytest.raises(Overloaded):
        await worker.call(1, time.sleep, 600)


async def test_only_what_no_class_is_waiting_for_gives_way(worker):
    ours = os.nice(0)
    assert await worker.call_at_once(os.nice, 0) == ours
    assert await worker.call(1, os.nice, 0) == max(ours, 5)


async def test_work_past_its_memory_is_stopped(worker):
    with pytest.raises(TooMuch):
        await worker.call(1, list, range(20_000_000))


async def test_a_fault_in_the_worker_is_not_taken_for_a_refusal(worker):
    with pytest.raises(RuntimeError, match="ZeroDivisionError"):
        await worker.call(1, divmod, 1, 0)


async def test_a_class_with_a_long_queue_takes_turns_with_others_and_shares_what_is_asked_twice():
    reader = Reader()
    worker = Worker(reader)
    asked = [(1, "a"), (1, "b"), (1, "c"), (1, "b"), (2, "z")]
    answers = await asyncio.gather(*(worker.scan(class_id, print, name) for class_id, name in asked))
    assert answers == ["a", "b", "c", "b", "z"]
    assert reader.order == ["a", "z", "b", "c"]


async def test_no_scan_or_report_waits_for_an_export_however_many_classes_are_exporting(monkeypatch):
    exporting = asyncio.Event()

    async def read(self, work, args, kw):
        if work == "workbook":
            await exporting.wait()
        return work

    monkeypatch.setattr(Worker, "_read", read)
    worker = Worker(Reader())
    exports = asyncio.gather(*(worker.export(class_id, "workbook") for class_id in range(1, 6)))
    async with asyncio.timeout(30):
        assert await asyncio.gather(worker.scan(1, print, "stats"), worker.read(1, "report")) == ["stats", "report"]
    exporting.set()
    assert await exports == ["workbook"] * 5


BOT = """
import asyncio, pathlib, sys, types
from bot.worker.queues import Worker
job = "import os, tempfile, time; tempfile.mkstemp(prefix='Ada-'); time.sleep(600)"
asyncio.run(Worker(types.SimpleNamespace(path=pathlib.Path(sys.argv[1]))).call(1, exec, job))
"""


@pytest.mark.parametrize("worker_too", [False, True])
def test_a_killed_bot_leaves_no_worker_running_and_no_names_lying_about(tmp_path, worker_too):
    database = tmp_path / "mathclub.db"
    with subprocess.Popen([sys.executable, "-c", BOT, database]) as bot:
        while not list(tmp_path.rglob("Ada-*")):
            assert bot.poll() is None
            time.sleep(0.05)
        [child] = psutil.Process(bot.pid).children()
        if worker_too:
            child.suspend()
        bot.kill()
    if worker_too:
        child.kill()
        with files.exclusive(database):  # as the next start does
            pass
    with suppress(psutil.NoSuchProcess):
        for _ in range(1200):
            if child.status() == psutil.STATUS_ZOMBIE:
                break
            time.sleep(0.05)
        else:
            pytest.fail("The worker is still running")
    assert not list(tmp_path.rglob("Ada-*"))
