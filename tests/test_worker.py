import asyncio
import glob
import os
import time

import psutil
import pytest

from bot.worker import TooMuch, Worker


class Reader:
    """Stands in for the database, and notes the order of its reads."""

    def __init__(self):
        self.order = []

    async def scan(self, work, *args):
        self.order.append(args[0])
        await asyncio.sleep(0)
        return args[0]


async def test_work_is_done_in_another_process_which_then_goes_and_never_sees_the_token(monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "secret")
    worker = Worker(None)
    assert not psutil.pid_exists(await worker.call(1, os.getpid))
    assert await worker.call(1, os.getenv, "DISCORD_TOKEN") is None


async def test_work_past_its_time_is_stopped(monkeypatch):
    monkeypatch.setattr("bot.worker.LONGEST_CALL", 0.5)
    with pytest.raises(TooMuch):
        await Worker(None).call(1, time.sleep, 30)


async def test_work_past_its_memory_is_stopped():
    with pytest.raises(TooMuch):
        await Worker(None).call(1, list, range(20_000_000))


async def test_a_fault_in_the_worker_is_not_taken_for_a_refusal():
    with pytest.raises(RuntimeError, match="ZeroDivisionError"):
        await Worker(None).call(1, divmod, 1, 0)


async def test_a_class_with_a_long_queue_takes_turns_with_others_and_shares_what_is_asked_twice():
    reader = Reader()
    worker = Worker(reader)
    asked = [(1, "a"), (1, "b"), (1, "c"), (1, "b"), (2, "z")]
    answers = await asyncio.gather(*(worker.scan(class_id, print, name) for class_id, name in asked))
    assert answers == ["a", "b", "c", "b", "z"]
    assert reader.order == ["a", "z", "b", "c"]


async def test_a_job_and_its_result_are_never_in_a_file_that_a_killed_bot_would_leave_behind(monkeypatch, tmp_path):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    assert await Worker(None).call(1, glob.glob, str(tmp_path / "*" / "*")) == []
