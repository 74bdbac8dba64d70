"""What one class feels while another does the heaviest things that it can."""

import asyncio
import time
from random import Random
from tempfile import TemporaryDirectory

from tests import bad_files
from tests.load import history
from tests.load.hall import Hall, finished, no_collections, say
from tests.load.process import Process, until
from tests.load.standin import UPDATE, StandIn
from tests.load.students import Upload
from tests.reading import text_of

BUSY = 2  # the other class's guild


async def own_figures(hall, channel, until):
    """Seconds that the exporting class itself waits for each."""
    asks = [
        ("stats", {}, "this week"),
        ("leaderboard", {}, "This week"),
        ("leaderboard", {"period": "all time"}, "All time"),
        ("class homework status", {}, "Not started"),
    ]
    waits = []
    while not until.done():
        command, options, words = asks[len(waits) % len(asks)]
        teacher = command.startswith("class")
        who = 1 if teacher else history.user_id(BUSY, len(waits) % 30)
        asked = await finished(await hall.students.slash(who, channel, command, teacher, **options))
        waits.append(time.perf_counter() - asked.sent)
        assert words in text_of(asked.message), text_of(asked.message)
        await asyncio.sleep(0.5)
    return waits


async def heavy_work(hall, bot, channel, uploads):
    async def leaderboard(number):
        asked = await hall.students.slash(history.user_id(BUSY, number), channel, "leaderboard", period="all time")
        assert "You are" in text_of((await finished(asked)).message)

    await hall.teach(channel, "class homework set", right=30)
    export = asyncio.create_task(hall.teach(channel, "class export"))
    waits = await own_figures(hall, channel, until=export)
    assert "200,000 cards" in export.result().replies[0]["content"]
    await asyncio.gather(*map(leaderboard, range(30)))
    for upload in uploads:
        assert "went wrong" not in text_of((await hall.teach(channel, "deck import", name="Bad", file=upload)).message)
    question = await hall.teach(channel, "class new-term")
    tapped = await hall.students.click(1, question.message, "Start a new term", teacher=True)
    await until(lambda: "has begun" in text_of(tapped.message), 120, "the new term")
    await until(lambda: not bot.count("timers", "job = 'erasure'"), 120, "the old term to be deleted")
    assert not bot.count("attempts", f"class_id = {BUSY}")
    return waits


async def measure():
    uploads = [Upload("a.csv", bad_files.title_of_line_breaks()), Upload("a.xlsx", bad_files.one_note_in_every_cell())]
    with TemporaryDirectory() as folder, no_collections():
        async with StandIn() as standin:
            playing, busy, bot = Hall(standin, 10), Hall(standin, 0), Process(standin, folder)
            channel, students, stats = standin.add_channel(BUSY), playing.students, []
            history.fill(bot.database, {1: history.Size(30, 12, 40_000), BUSY: history.YEAR}, Random(1))

            async def play(table):
                while not work.done():
                    await playing.move(table)
                    await asyncio.sleep(students.dice.uniform(0.1, 0.5))

            async def practise(who):
                screen = (await students.slash(who, playing.tables[0].channel, "practice")).message
                while not work.done():
                    assert (await students.practise(who, screen)).kind == UPDATE
                    await asyncio.sleep(students.dice.uniform(1, 1.4))

            async def look_at_stats(who):
                while not work.done():
                    asked = await finished(await students.slash(who, playing.tables[0].channel, "stats"))
                    stats.append(time.perf_counter() - asked.sent)
                    await asyncio.sleep(0.5)

            async with bot:
                await bot.ready()
                await until(lambda: bot.count("learners") == 30 + history.YEAR.students, 120, "each to be rebuilt")
                await playing.each(playing.seat, len(playing.tables), in_flight=1)
                students.took.clear()
                async with asyncio.TaskGroup() as group:
                    work = group.create_task(heavy_work(busy, bot, channel, uploads))
                    for table in playing.tables:
                        group.create_task(play(table))
                    for number in range(20, 29):
                        group.create_task(practise(history.user_id(1, number)))
                    group.create_task(look_at_stats(history.user_id(1, 29)))
                assert not bot.faults
                assert not students.missed + busy.students.missed
    say(f"{len(students.took)} replies to the bystanders")
    return {
        "bystander_worst_ms": round(1000 * max(*students.took, *stats)),
        "bystander_replies": len(students.took),
        "while_exporting_worst_ms": round(1000 * max(work.result())),
    }
