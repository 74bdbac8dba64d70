"""How fast and how small the real process is in play, beside a bot that does nothing."""

import asyncio
import copy
import time
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from tests.load import history
from tests.load.hall import Hall, no_collections, say
from tests.load.process import Process, until
from tests.load.standin import StandIn
from tests.reading import Board

MATCHES = 1000


async def baseline_round(bare, hall, moves):
    """The bare bot is sent the same taps and forms, on copies of the boards as they stand."""
    boards = {}
    for table, real in zip(bare.tables, hall.tables, strict=True):
        table.message = copy.deepcopy(real.message) | {"channel_id": str(table.channel.id)}
        boards[table.channel.id] = Board.of(table.message)

    async def move(table):
        assert (await bare.students.move(table.message, board=boards[table.channel.id])).kind

    return await bare.each(move, moves)


async def timed(process, students, work):
    """Interactions a second, the process's CPU milliseconds for each, and how busy this harness was."""
    cpu, own, began, before = process.cpu, time.process_time(), time.perf_counter(), len(students.took)
    with no_collections():
        rate = await work
    harness = (time.process_time() - own) / (time.perf_counter() - began)
    return rate, 1000 * (process.cpu - cpu) / (len(students.took) - before), harness


async def measure(quick):
    rounds, moves = (5, 2000) if quick else (10, 5000)
    with TemporaryDirectory() as folder:
        async with StandIn() as standin, StandIn() as other:
            hall, bare = Hall(standin, MATCHES), Hall(other, MATCHES)
            bot, base = Process(standin, folder), Process(other, folder, "baseline")
            history.fill(bot.database, {1: history.MONTH}, Random(1))
            async with bot, base:
                await bot.ready()
                await hall.each(hall.seat, MATCHES)
                await baseline_round(bare, hall, MATCHES)
                await until(lambda: not bot.count("outbox"), 120, "the invitations to be closed")
                say(f"{bot.count('matches', 'ended IS NULL')} matches are live")

                await hall.each(hall.move, 2 * MATCHES)
                await until(lambda: not bot.count("outbox"), 120, "each match's ping to be taken down")
                before, moves_before = standin.requests - hall.students.forms, hall.moves
                await hall.each(hall.move, MATCHES)  # too few for any match to end
                await asyncio.sleep(0.5)
                per_move = (standin.requests - hall.students.forms - before) / (hall.moves - moves_before)

                ours, theirs, memory = [], [], []
                for _ in range(rounds):  # in turns, so that both meet the same noise
                    theirs.append(await timed(base, bare.students, baseline_round(bare, hall, moves)))
                    ours.append(await timed(bot, hall.students, hall.each(hall.move, moves)))
                    memory.append(bot.memory)
                    say(f"{ours[-1][0]:.0f} interactions/s, baseline {theirs[-1][0]:.0f}, {memory[-1]:.1f} MB")

                channel = next(iter(standin.channels.values()))
                await hall.teach(channel, "class report", period="the term")
                await hall.teach(channel, "leaderboard", period="all time")
                await hall.teach(channel, "class export")

                [(committed,)] = bot.sql("SELECT sum(state ->> 'turn') FROM matches WHERE home_id")
                assert committed == hall.moves
                assert not bot.faults
                assert not hall.students.missed
                rate, cost, _ = map(median, zip(*ours, strict=True))
                bare_rate, bare_cost, harness = map(median, zip(*theirs, strict=True))
                return {
                    "interaction_ratio": round(rate / bare_rate, 3),
                    "memory_ratio": round(max(*memory, bot.memory) / base.memory, 2),
                    "requests_per_move": round(per_move, 3),
                    "interactions_per_second": round(rate),
                    "baseline_interactions_per_second": round(bare_rate),
                    "forms_opened_per_move": round(hall.students.forms / hall.moves, 2),
                    "cpu_ms_per_interaction": round(cost, 3),
                    "baseline_cpu_ms_per_interaction": round(bare_cost, 3),
                    "harness_cpu_during_baseline": round(harness, 2),
                    "memory_mb_by_round": [round(mb, 1) for mb in memory],
                    "memory_mb_after_reports": round(bot.memory, 1),
                    "baseline_memory_mb": round(base.memory, 1),
                    "committed_moves": committed,
                }
