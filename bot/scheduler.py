"""Sleeps until the earliest stored timer, and runs its job. One failing job never stops the others."""

import asyncio
import logging
import math
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import suppress

from bot.runner import bell
from bot.runner.bell import Outage
from bot.ui.courier import TROUBLE
from db import timers
from db.database import Database, NotSaved
from db.timers import Job, Timer

log = logging.getLogger(__name__)

AT_ONCE = 32  # of each kind, so that throttled boards cannot hold up clocks or crowd out moves
RETRY = 2
LONGEST_NAP = 3600  # a machine that was suspended has a wall clock ahead of its timers

Wait = Callable[[Awaitable[None]], Awaitable[None]]


class Scheduler:
    def __init__(self, db: Database, wait: Wait) -> None:
        """`wait` wraps each sleep, so that a simulated Discord can tell that the bot is idle."""
        self.jobs: dict[Job, Callable[[int], Awaitable[None]]] = {}
        self._db, self._wait = db, wait
        self._running: dict[tuple[Job, int], asyncio.Task[None]] = {}
        self._alarm, self._next = asyncio.Event(), math.inf
        self._online = False
        self._outage: Outage | None = Outage(None)
        db.on_timer, db.on_outage = self._wake_by, self._interrupted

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
            await self._db.run(bell.recover, outage)
            if self._outage is outage and self._online:
                self._outage = None
        # A job that ends while we read may still be in the list, so go by who was running before.
        running = set(self._running)
        busy, upcoming = Counter(job for job, _ in running), math.inf
        waiting = await self._db.run(timers.earliest, AT_ONCE + 1)
        now = self._db.clock()
        for timer in waiting:
            if (timer.job, timer.ref) in running:
                continue
            if timer.due > now:
                upcoming = min(upcoming, timer.due)
            elif busy[timer.job] < AT_ONCE and self._online and not self._outage:
                busy[timer.job] += 1
                self._running[timer.job, timer.ref] = asyncio.create_task(self._work(timer))
        return upcoming

    async def _work(self, timer: Timer) -> None:
        close = timers.failed
        try:
            await self.jobs[timer.job](timer.ref)
            close = timers.done
        except (NotSaved, *TROUBLE) as error:
            log.warning("The %s job for %s will be tried again: %r", timer.job, timer.ref, error)
        except Exception:
            log.exception("The %s job for %s failed", timer.job, timer.ref)
        try:
            await self._db.run(close, timer)
        except NotSaved:
            await self._wait(asyncio.sleep(RETRY))
        finally:
            del self._running[timer.job, timer.ref]
            self._alarm.set()
