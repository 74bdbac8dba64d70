"""Sleeps until the earliest stored timer, and runs its job. One failing job never stops the others."""

import asyncio
import inspect
import logging
import math
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar

from bot.rules.refusal import Refusal
from bot.transactions.matches import recovery
from bot.transactions.matches.recovery import Outage
from db import Database, NotSaved, Tx, timers
from db.timers import Job, Timer

log = logging.getLogger(__name__)

AT_ONCE = 96  # of each kind, so that throttled boards cannot hold up clocks or crowd out moves
AT_ONCE_IN_A_CLASS = 16  # so that a throttled class cannot take every place
RETRY = 2
LONGEST_NAP = 3600  # a machine that was suspended has a wall clock ahead of its timers

Wait = Callable[[Awaitable[None]], Awaitable[None]]


F = TypeVar("F", bound=Callable[..., Awaitable[None]])


def job(kind: Job) -> Callable[[F], F]:
    """Marks a method as what to call when a timer of this kind is due."""

    def mark(method: F) -> F:
        method.__dict__["job"] = kind
        return method

    return mark


class NotYet(Exception):
    """A job that cannot finish now, and should be tried again."""


class Scheduler:
    def __init__(self, db: Database, wait: Wait, trouble: tuple[type[Exception], ...] = ()) -> None:
        """`wait` wraps each sleep, so that a simulated Discord can tell that the bot is idle.

        `trouble` is the errors that pass by themselves.
        """
        self.jobs: dict[Job, Callable[[int], Awaitable[None]]] = {}
        self._db, self._wait = db, wait
        self._trouble: tuple[type[Exception], ...] = (NotYet, NotSaved, *trouble)
        self._running: dict[Timer, asyncio.Task[None]] = {}
        self._alarm = asyncio.Event()
        self._next = math.inf
        self._online = False
        self._outage: Outage | None = Outage(None)
        db.on_timer = self._wake_by
        db.on_outage = self._interrupted

    def add_jobs_of(self, owner: object) -> None:
        for name, method in inspect.getmembers(type(owner), inspect.isfunction):
            if kind := getattr(method, "job", None):
                self.jobs[kind] = getattr(owner, name)

    def go_online(self) -> None:
        self._online = True
        self._alarm.set()

    def go_offline(self, since: float) -> None:
        """While Discord cannot reach us, nobody can move, so no clock may run out."""
        self._online = False
        self._outage = self._outage or Outage(since, connection_only=True)
        self._alarm.set()

    def _interrupted(self) -> None:
        self._outage = Outage(self._outage.since if self._outage else self._db.clock())
        self._wake_by(self._db.clock() + RETRY)

    def _wake_by(self, due: float) -> None:
        if due < self._next:
            self._alarm.set()

    async def run(self) -> None:
        try:
            while True:
                self._alarm.clear()
                self._next = math.inf
                try:
                    self._next = await self._start_due() if self._online else math.inf
                except Exception as error:
                    if not isinstance(error, NotSaved):
                        log.exception("The scheduler could not read its timers")
                    self._next = self._db.clock() + RETRY
                    self._alarm.clear()
                await self._wait(self._nap(min(self._next - self._db.clock(), LONGEST_NAP)))
        finally:
            for task in self._running.values():
                task.cancel()
            await asyncio.gather(*self._running.values(), return_exceptions=True)

    async def _nap(self, seconds: float) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._alarm.wait()

    async def _start_due(self) -> float:
        """Returns when the next timer is due."""
        if outage := self._outage:
            await self._db.run(recovery.recover, outage)
            if self._outage is outage and self._online:
                self._outage = None
        # A job that ends while we read may still be in the list, so go by who was running before.
        running = {(timer.job, timer.ref) for timer in self._running}
        of_kind = Counter(timer.job for timer in self._running)
        in_class = Counter((timer.job, timer.class_id) for timer in self._running)
        # Sorting a long queue for each place that comes free would slow play, so a busy kind waits for half of them.
        busy = [kind for kind, taken in of_kind.items() if taken > AT_ONCE // 2]
        due, upcoming = await self._db.run(
            lambda tx: (timers.due_now(tx, AT_ONCE_IN_A_CLASS, busy), timers.next_due(tx))
        )
        if not self._online or self._outage:
            return upcoming
        for timer in due:
            room = of_kind[timer.job] < AT_ONCE and in_class[timer.job, timer.class_id] < AT_ONCE_IN_A_CLASS
            if room and (timer.job, timer.ref) not in running:
                of_kind[timer.job] += 1
                in_class[timer.job, timer.class_id] += 1
                self._running[timer] = asyncio.create_task(self._work(timer))
        return upcoming

    async def _work(self, timer: Timer) -> None:
        close: Callable[[Tx, Timer], None] = timers.failed
        try:
            await self.jobs[timer.job](timer.ref)
            close = timers.done
        except self._trouble as error:
            log.warning("The %s job for %s will be tried again: %r", timer.job, timer.ref, error)
        except Exception:
            log.exception("The %s job for %s failed", timer.job, timer.ref)
            close = partial(timers.failed, longest=timers.LONGEST_AFTER_A_FAULT)
        try:
            await self._db.run(close, timer)
        except Refusal:
            await self._wait(asyncio.sleep(RETRY))
        finally:
            del self._running[timer]
            self._alarm.set()
