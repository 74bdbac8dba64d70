"""Many tables of simulated students, kept in play."""

import asyncio
import gc
import itertools
import sys
import time
from collections import deque
from contextlib import contextmanager
from dataclasses import dataclass
from random import Random

from tests.load import history
from tests.load.standin import THINKING, UPDATE
from tests.load.students import Students
from tests.reading import buttons_of

PER_CLASS, IN_FLIGHT = 15, 100


def say(text):
    print(text, file=sys.stderr, flush=True)


@contextmanager
def no_collections():
    """This process's own garbage collector would stop every student for up to a second, and the bot would be blamed."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


@dataclass
class Table:
    players: tuple
    channel: object
    game: str
    message: dict | None = None


class Hall:
    """Tables of two students, half at each game. Whoever finishes plays again, so the number live stays put."""

    def __init__(self, standin, matches):
        self.standin, self.students, self.moves = standin, Students(standin, Random(1)), 0
        self.tables = deque()
        self._teachers = itertools.count(10**8)  # a new one for each command, to stay under the flood limit
        for number in range(matches):
            guild, pair = divmod(number, PER_CLASS)
            players = tuple(history.user_id(guild + 1, 2 * pair + seat) for seat in (0, 1))
            self.tables.append(Table(players, standin.add_channel(guild + 1), ("tictac", "checkers")[number % 2]))

    async def seat(self, table):
        # Long clocks, so that no timeout falls in a measurement. They cost the same to keep as short ones.
        options = {"best_of": 3} if table.game == "tictac" else {}
        table.message = await self.students.start(*table.players, table.channel, table.game, seconds=600, **options)

    async def move(self, table):
        reply = await self.students.move(table.message)
        assert reply.kind == UPDATE, reply
        self.moves += 1
        if "Rematch" in buttons_of(table.message):
            await self.seat(table)

    async def each(self, step, times, in_flight=IN_FLIGHT):
        """Take `times` steps, table after table, with a fixed number under way. Returns interactions a second."""
        remaining, began, before = iter(range(times)), time.perf_counter(), len(self.students.took)

        async def work():
            for _ in remaining:
                table = self.tables.popleft()
                await step(table)
                self.tables.append(table)

        await asyncio.gather(*(work() for _ in range(in_flight)))
        return (len(self.students.took) - before) / (time.perf_counter() - began)

    async def teach(self, channel, command, **options):
        return await finished(await self.students.slash(next(self._teachers), channel, command, True, **options))


async def finished(asked):
    """Wait for a reply that was deferred, and for each further part that it promises."""
    assert asked.kind, "the first reply was missed"
    if asked.kind == THINKING:
        await asyncio.wait_for(asked.finished, 300)
    async with asyncio.timeout(900):
        while asked.replies and "on its way" in (asked.replies[-1].get("content") or ""):
            await asyncio.sleep(0.05)
    return asked
