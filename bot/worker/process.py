"""Running one job in a process of its own, within limits, so that its memory is given back as soon as it is done."""

import asyncio
import os
import pickle
import signal
import sys
import time
from collections.abc import Callable
from pathlib import Path
from subprocess import PIPE, Popen, TimeoutExpired
from tempfile import TemporaryDirectory, TemporaryFile
from typing import IO, TypeVar, cast

import psutil

from bot.rules.refusal import Refusal

T = TypeVar("T")

MOST_MEMORY = 150 * 2**20
LONGEST_WAIT = 600  # Discord takes a reply for fifteen minutes
_WATCH_EVERY = 0.02


class TooMuch(Refusal):
    """The job went past its processor time or its memory."""

    def __str__(self) -> str:
        return "That is more than I can work through at once. Try a shorter period."


class Overloaded(Refusal):
    """The job kept to its limits, but the computer starved it or killed it."""

    def __str__(self) -> str:
        return (
            "The computer that runs Math Club is too busy, or too short of memory, to finish that. "
            "There is nothing wrong with what you asked. Try again once other programs on it have been closed."
        )


class WorkerProcess:
    def __init__(self, scratch: Path, seconds: float, *, urgent: bool = False) -> None:
        """`seconds` is processor time, so that a busy computer makes no job too big."""
        self._scratch, self._seconds, self._urgent = scratch, seconds, urgent
        self._wanted = True

    async def run(self, job: Callable[[], T]) -> T:
        try:
            outcome = await asyncio.to_thread(self._run, job)
        finally:
            self._wanted = False
        if isinstance(outcome, Exception):
            raise outcome
        return cast(T, outcome)

    def _run(self, job: Callable[[], object]) -> object:
        self._scratch.mkdir(mode=0o700, exist_ok=True)
        # Not pipes: collecting a workbook from one copies it many times.
        with (
            TemporaryDirectory(dir=self._scratch) as scratch,
            TemporaryFile(dir=scratch) as asked,
            TemporaryFile(dir=scratch) as answered,
        ):
            pickle.dump((os.getpid(), scratch, self._seconds, self._urgent), asked)
            pickle.dump(job, asked)
            asked.seek(0)
            self._work(scratch, asked, answered)
            answered.seek(0)
            return pickle.load(answered)

    def _work(self, scratch: str, asked: IO[bytes], answered: IO[bytes]) -> None:
        environment = os.environ | dict.fromkeys(("TMPDIR", "SQLITE_TMPDIR", "TMP"), scratch)
        environment.pop("DISCORD_TOKEN", None)
        command = [sys.executable, "-P", "-m", "bot.worker.main"]
        with Popen(command, stdin=asked, stdout=answered, stderr=PIPE, env=environment) as process:
            try:
                errors = self._watch(process)
            finally:
                process.kill()
        if process.returncode == -signal.SIGABRT:  # a library asked for more memory than there is
            raise TooMuch
        if process.returncode < 0:
            raise Overloaded
        if process.returncode:
            raise RuntimeError(f"The worker failed:\n{errors.decode(errors='replace')}")

    def _watch(self, process: Popen[bytes]) -> bytes:
        """Returns what it complained of. Only Linux can be told to cap a process's memory, so we look for ourselves."""
        watched = psutil.Process(process.pid)
        deadline = time.perf_counter() + LONGEST_WAIT
        while self._wanted and time.perf_counter() < deadline:
            try:
                return process.communicate(timeout=_WATCH_EVERY)[1]
            except TimeoutExpired:
                seconds, memory = _used_by(watched)
                if seconds > self._seconds or memory > MOST_MEMORY:
                    raise TooMuch from None
        raise Overloaded


def _used_by(process: psutil.Process) -> tuple[float, int]:
    """Processor time and memory."""
    try:
        # In a Windows virtual environment, python.exe only launches the real one.
        family = [process, *process.children()] if psutil.WINDOWS else [process]
        times = [member.cpu_times() for member in family]
        return sum(used.user + used.system for used in times), sum(member.memory_info().rss for member in family)
    except psutil.NoSuchProcess:
        return 0, 0
