"""Slow work, kept away from play. A thread would not do: it shares Python's one lock with every reply."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

from bot.worker.process import WorkerProcess
from db import Tx
from db.database import Database, read_alone
from db.files import scratch_folder

P = ParamSpec("P")
T = TypeVar("T")

LONGEST_READ = 180  # seconds of processor time
LONGEST_CALL = 20


class _Queue:
    """Each class has one piece of work under way at a time, so that none can take every place."""

    def __init__(self, places: int) -> None:
        self._places = asyncio.Semaphore(places)
        self._turns = defaultdict[int, asyncio.Lock](asyncio.Lock)
        self._waiting = defaultdict[int, list[tuple[object, asyncio.Task[Any]]]](list)
        self.tasks: set[asyncio.Task[Any]] = set()

    async def join(self, class_id: int, request: object, start: Callable[[], Awaitable[T]]) -> T:
        """Those who ask for the same thing before it has begun share one answer."""
        waiting = self._waiting[class_id]

        async def take_turn() -> T:
            async with self._turns[class_id], self._places:
                waiting[:] = [(other, task) for other, task in waiting if other is not request]
                return await start()

        task = next((task for other, task in waiting if other == request), None)
        if task is None:
            task = asyncio.create_task(take_turn())
            waiting.append((request, task))
            self.tasks.add(task)
            task.add_done_callback(self.tasks.discard)
        return cast(T, await asyncio.shield(task))


class Worker:
    """Work queues only behind work of about its own length."""

    def __init__(self, db: Database) -> None:
        self._db = db
        self._scans, self._reports, self._exports = _Queue(places=2), _Queue(places=3), _Queue(places=1)

    async def scan(self, class_id: int, work: Callable[Concatenate[Tx, P], T], *args: P.args, **kw: P.kwargs) -> T:
        """A read that is too short to be worth a process."""
        return await self._scans.join(class_id, (work, args, kw), lambda: self._db.scan(work, *args, **kw))

    async def read(self, class_id: int, work: Callable[Concatenate[Tx, P], T], *args: P.args, **kw: P.kwargs) -> T:
        """A long read, and whatever is made of it, in a process of its own."""
        return await self._reports.join(class_id, (work, args, kw), lambda: self._read(work, args, kw))

    async def export(self, class_id: int, work: Callable[Concatenate[Tx, P], T], *args: P.args, **kw: P.kwargs) -> T:
        """Like `read`, for what takes many seconds."""
        return await self._exports.join(class_id, (work, args, kw), lambda: self._read(work, args, kw))

    async def call(self, class_id: int, work: Callable[P, T], *args: P.args, **kw: P.kwargs) -> T:
        """Work that needs no database, in a process of its own."""
        job = partial(work, *args, **kw)
        return await self._reports.join(class_id, (work, args, kw), lambda: self._process(LONGEST_CALL).run(job))

    async def read_at_once(self, work: Callable[Concatenate[Tx, P], T], *args: P.args, **kw: P.kwargs) -> T:
        """Like `read`, for what a whole class is waiting for. It queues behind nothing, and gives way to nothing."""
        return await self._read(work, args, kw, urgent=True)

    async def call_at_once(self, work: Callable[P, T], *args: P.args, **kw: P.kwargs) -> T:
        """Like `call`, for what a whole class is waiting for."""
        return await self._process(LONGEST_READ, urgent=True).run(partial(work, *args, **kw))

    async def close(self) -> None:
        tasks = [*self._scans.tasks, *self._reports.tasks, *self._exports.tasks]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def _read(self, work: Callable[..., T], args: Any, kw: Any, *, urgent: bool = False) -> T:
        job = partial(read_alone, self._db.path, self._db.zone, self._db.clock(), work, *args, **kw)
        return await self._process(LONGEST_READ, urgent=urgent).run(job)

    def _process(self, seconds: float, *, urgent: bool = False) -> WorkerProcess:
        return WorkerProcess(scratch_folder(self._db.path), seconds, urgent=urgent)
