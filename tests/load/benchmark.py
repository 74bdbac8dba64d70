"""How fast and how small the real process is, beside a bare discord.py bot. See docs/performance.md."""

import asyncio
import copy
import itertools
import os
import platform
import statistics
import sys
import time
from collections import deque
from dataclasses import dataclass
from random import Random
from tempfile import TemporaryDirectory

from tests.load import history
from tests.load.process import Process, until
from tests.load.standin import UPDATE, StandIn
from tests.load.students import Students
from tests.reading import Board, buttons_of

MATCHES, PER_CLASS, IN_FLIGHT, RATE = 1000, 15, 100, 200


def say(text):
    print(text, file=sys.stderr, flush=True)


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
        self._teachers = itertools.count(10**6)  # a new one for each command, to stay under the flood limit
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
        """Take `times` steps, table after table, with a fixed number under way. Returns steps a second."""
        remaining, began = iter(range(times)), time.perf_counter()

        async def work():
            for _ in remaining:
                table = self.tables.popleft()
                await step(table)
                self.tables.append(table)

        await asyncio.gather(*(work() for _ in range(in_flight)))
        return times / (time.perf_counter() - began)

    async def from_open_forms(self):
        """Moves a second when each is one interaction: every table opens its form first, off the clock."""
        go, opened = asyncio.Event(), self.students.forms
        tables = [table for table in self.tables if not Board.of(table.message).squares]
        turns = asyncio.Semaphore(IN_FLIGHT)

        async def typing():
            turns.release()
            await go.wait()
            await turns.acquire()

        async def step(table):
            async with turns:
                assert (await self.students.move(table.message)).kind == UPDATE

        self.students.typing = typing
        moves = asyncio.gather(*map(step, tables))
        await until(lambda: self.students.forms - opened == len(tables), 30, "every form to open")
        began = time.perf_counter()
        go.set()
        await moves
        rate = len(tables) / (time.perf_counter() - began)
        del self.students.typing
        self.moves += len(tables)
        for table in (table for table in tables if "Rematch" in buttons_of(table.message)):
            await self.seat(table)
        return rate

    async def steadily(self, seconds):
        """Moves at a fixed rate, however slow the replies."""

        async def step(table):
            await self.move(table)
            self.tables.append(table)

        began = time.perf_counter()
        async with asyncio.TaskGroup() as group:
            for number in range(RATE * seconds):
                await asyncio.sleep(max(0, began + number / RATE - time.perf_counter()))
                group.create_task(step(self.tables.popleft()))

    async def ask(self, command, **options):
        """A teacher's slow command in the first class. Returns the seconds until its reply was filled in."""
        channel = next(iter(self.standin.channels.values()))
        asked = await self.students.slash(next(self._teachers), channel, command, teacher=True, **options)
        await asyncio.wait_for(asked.finished, 60)
        assert asked.message["embeds"], asked.message
        return time.perf_counter() - asked.sent


async def ready(process):
    await until(lambda: any("Connected as" in line for line in process.log), 30, "the bot to be ready")


async def baseline_round(bare, boards, clicks):
    """The same boards go to the bare bot, so each click costs it the same to read."""

    async def click(table):
        message = boards[table.game] | {"channel_id": str(table.channel.id)}
        assert (await bare.students.click(table.players[0], message, "Resign")).kind

    return await bare.each(click, clicks)


async def main_run(quick):
    rounds, moves, steady = (3, 2000, 3) if quick else (10, 10_000, 30)
    with TemporaryDirectory() as folder:
        async with StandIn() as standin, StandIn() as other:
            hall, bare = Hall(standin, MATCHES), Hall(other, MATCHES)
            bot, base = Process(standin, folder), Process(other, folder, "baseline")
            history.fill(bot.database, 1, 12, Random(1))
            async with bot, base:
                await ready(bot)
                await hall.each(hall.seat, MATCHES)
                boards = {table.game: copy.deepcopy(table.message) for table in hall.tables}
                await baseline_round(bare, boards, 1000)
                say(f"{bot.count('matches', 'ended IS NULL')} matches are live")

                before = standin.requests
                await hall.each(hall.move, MATCHES)  # too few for any match to end
                await asyncio.sleep(0.5)
                per_move = (standin.requests - before - hall.students.forms) / hall.moves

                rates, sends, clicks, memory, costs, busy = [], [], [], [], [], []
                for _ in range(rounds):  # in turns, so that both meet the same noise
                    cpu, own, began = (bot.cpu, base.cpu), time.process_time(), time.perf_counter()
                    clicks.append(await baseline_round(bare, boards, 2 * moves))
                    busy.append((time.process_time() - own) / (time.perf_counter() - began))
                    rates.append(await hall.each(hall.move, moves))
                    costs.append(((bot.cpu - cpu[0]) / moves, (base.cpu - cpu[1]) / (2 * moves)))
                    sends.append(await hall.from_open_forms())
                    memory.append(bot.memory)
                    say(f"{rates[-1]:.0f} moves/s, baseline {clicks[-1]:.0f} clicks/s, {memory[-1]:.1f} MB")

                hall.students.took.clear()
                playing, built = asyncio.create_task(hall.steadily(steady)), 0
                while not playing.done():
                    await asyncio.gather(
                        hall.ask("class report", period="the term"), hall.ask("leaderboard", period="all time")
                    )
                    built += 1
                await playing
                cuts = statistics.quantiles(hall.students.took, n=100)

                [(committed,)] = bot.sql("SELECT sum(state ->> 'turn') FROM matches WHERE home_id")
                assert (committed, bot.faults) == (hall.moves, [])
                return {
                    "throughput_ratio": round(statistics.median(rates) / statistics.median(clicks), 3),
                    "memory_ratio": round(max(*memory, bot.memory) / base.memory, 2),
                    "requests_per_move": round(per_move, 3),
                    "throughput_ratio_from_open_forms": round(statistics.median(sends) / statistics.median(clicks), 3),
                    "moves_per_second": round(statistics.median(rates)),
                    "baseline_clicks_per_second": round(statistics.median(clicks)),
                    "forms_opened_per_move": round(hall.students.forms / hall.moves, 2),
                    "cpu_ms_per_move": round(1000 * statistics.median(cost for cost, _ in costs), 3),
                    "baseline_cpu_ms_per_click": round(1000 * statistics.median(cost for _, cost in costs), 3),
                    "harness_cpu_during_baseline": round(statistics.median(busy), 2),
                    "memory_mb_by_round": [round(mb, 1) for mb in memory],
                    "memory_mb_after_reports": round(bot.memory, 1),
                    "baseline_memory_mb": round(base.memory, 1),
                    "committed_moves": committed,
                    "steady_p50_ms": round(1000 * cuts[49], 1),
                    "steady_p99_ms": round(1000 * cuts[98], 1),
                    "steady_slowest_ms": round(1000 * max(hall.students.took), 1),
                    "steady_reports_and_leaderboards": built,
                    "missed_3s_limit": hall.students.missed,
                }


async def at_size(classes, weeks):
    """Median milliseconds for one move, and for one class's weekly leaderboard."""
    with TemporaryDirectory() as folder:
        async with StandIn() as standin:
            hall, bot = Hall(standin, 4 * PER_CLASS), Process(standin, folder)
            history.fill(bot.database, classes, weeks, Random(1))
            async with bot:
                await ready(bot)
                stored = bot.count("attempts")
                boards = [await hall.ask("leaderboard", period="last week") for _ in range(101)]
                await hall.each(hall.seat, len(hall.tables))
                moves = [1 / await hall.each(hall.move, 100, in_flight=1) for _ in range(41)]
    figures = [round(1000 * statistics.median(times), 2) for times in (moves, boards)]
    say(f"{stored:,} attempts: {figures[0]} ms a move, {figures[1]} ms a leaderboard")
    return figures


async def measure(quick):
    figures = await main_run(quick)
    if not quick:
        small, large = await at_size(10, 8), await at_size(32, 25)
        for name, few, many in zip(("move", "leaderboard"), small, large, strict=True):
            figures |= {f"{name}_ms_100k": few, f"{name}_ms_1m": many, f"{name}_growth": round(many / few, 2)}
    return figures | {"machine": f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}"}
