"""Every command, timed on a class of a given size."""

import asyncio
import time
from random import Random
from tempfile import TemporaryDirectory

from tests.load import history
from tests.load.hall import Hall, finished, no_collections, say
from tests.load.process import Process, until
from tests.load.standin import StandIn
from tests.load.students import TextChannel, Upload, User
from tests.reading import Board, text_of

TEACHER = 1
ADA, BEN, CLEO, DEV = (history.user_id(1, number) for number in range(4))
DECK = Upload("sums.csv", "".join(f"{n}+{n % 50},{n + n % 50}\n" for n in range(2000)).encode())


def leaves(commands):
    for command in commands:
        if "description" not in command:  # a right-click menu
            continue
        inner = [option for option in command.get("options", []) if option["type"] in (1, 2)]
        yield from (f"{command['name']} {rest}" for rest in leaves(inner)) if inner else [command["name"]]


class Stopwatch:
    def __init__(self, hall, bot, channel):
        self.students, self.bot, self.channel, self.times = hall.students, bot, channel, {}

    async def run(self, who, command, confirm=None, **options):
        """Keeps the slowest first reply and the slowest finish, counting any button that confirms it."""
        asked = await finished(await self.students.slash(who, self.channel, command, who == TEACHER, **options))
        first = asked.took
        if confirm:
            tapped = await finished(await self.students.click(who, asked.message, confirm, who == TEACHER))
            first = max(first, tapped.took)
            await until(lambda at=tapped: "Keeping each" not in text_of(at.message), 600, "levels to be kept")
            await until(lambda: not self.bot.count("timers", "job = 'erasure'"), 600, "erasing to finish")
        shown = text_of(asked.message)
        assert not [words for words in ("went wrong", "not saved", "more than I can") if words in shown], shown
        took = (round(1000 * first), round(1000 * (time.perf_counter() - asked.sent)))
        self.times[command] = tuple(map(max, took, self.times.get(command, took)))
        return asked.message

    async def play(self):
        run = self.run
        await run(ADA, "tictac play", opponent=User(BEN))
        await run(BEN, "decline")
        await run(ADA, "tictac play")
        await run(ADA, "cancel")
        await run(ADA, "tictac play", opponent=User(BEN))
        await run(BEN, "accept")
        await run(ADA, "answer", value=str(Board.of(await run(ADA, "board")).answer))
        await run(ADA, "place", square=5)
        await run(ADA, "steal", value="0")
        await run(BEN, "pass")
        await run(BEN, "leave")
        await run(BEN, "resign")
        await run(BEN, "rematch")
        step = Board.of(await run(CLEO, "checkers play", computer="hard")).step
        await run(CLEO, "move", **{"from": "0", "to": str(step)})
        await run(TEACHER, "tictac play", together=True)
        await run(TEACHER, "resign")
        for command in ("class pause", "class matches", "class resume"):
            await run(TEACHER, command)
        [(match,)] = self.bot.sql("SELECT id FROM matches WHERE ended IS NULL")
        await run(TEACHER, "class stop", match=str(match))

    async def tournament(self, entrants):
        run = self.run
        await run(TEACHER, "tournament open", game="tictac")
        for number in range(entrants):
            await run(history.user_id(1, number), "tournament join")
        await run(DEV, "tournament leave")
        await run(DEV, "tournament join")
        await run(TEACHER, "tournament start")
        await until(lambda: self.bot.count("matches", "ended IS NULL"), 60, "the first round")
        for command in ("class now", "help"):
            await run(TEACHER, command)
        await run(TEACHER, "tournament remove", student=User(ADA))
        await run(TEACHER, "tournament correct", student=User(BEN), result="win", round=1)
        for command in ("tournament standings", "tournament end"):
            await run(TEACHER, command)

    async def records(self):
        run = self.run
        await run(TEACHER, "class check")
        await run(TEACHER, "class starter")
        await self.students.click(TEACHER, await run(TEACHER, "help"), "End the starter", True)
        await run(TEACHER, "class homework set", right=30)
        for command in ("homework status", "levels", "printout"):
            await run(TEACHER, f"class {command}")
        await run(ADA, "homework")
        await run(TEACHER, "class homework change", right=40)
        await run(TEACHER, "class homework excuse", student=User(BEN))
        await run(TEACHER, "class homework cancel", "Yes, cancel it")
        for command in ("help", "rules", "practice", "stats", "me alias", "me hide", "me privacy", "me data"):
            await run(ADA, command)
        await run(ADA, "answer", value="1000")
        for period in ("this week", "all time"):
            await run(ADA, "leaderboard", period=period)
            await run(TEACHER, "leaderboard", period=period)
        await run(TEACHER, "class report", period="the term")
        await run(TEACHER, "class report", period="the term", student=User(ADA))
        await run(TEACHER, "class export")

    async def settings(self):
        run = self.run
        for command in ("setup", "roster", "leaderboard setup", "leaderboard pause", "leaderboard preview"):
            await run(TEACHER, f"class {command}")
        await run(TEACHER, "class student", student=User(ADA), extra_time="×2")
        await run(TEACHER, "class apart", first=User(ADA), second=User(BEN))
        await run(TEACHER, "class recover", which="9")
        await run(TEACHER, "deck import", name="Sums", file=DECK)
        await run(TEACHER, "deck list")
        for command in ("deck show", "deck delete"):
            await run(TEACHER, command, name="Sums")

    async def erasing(self, other):
        run = self.run
        await finished(await self.students.slash(TEACHER, other, "class separate", True))
        moved = text_of(await run(TEACHER, "class move", student=User(CLEO), to=TextChannel(other.id)))
        assert "is now in" in moved, moved
        await run(ADA, "me erase", "Erase my data")
        await run(TEACHER, "class forget", "Erase this student", student=str(BEN))
        await run(TEACHER, "class new-term", "Start a new term")
        await run(TEACHER, "class erase", "Erase the class")
        await run(TEACHER, "class separate")


async def measure(size):
    """Each command's milliseconds to its first reply and to its last, and the peak megabytes with workers."""
    peak = 0.0

    async def watch():
        nonlocal peak
        for _ in range(20 * 3600):
            peak = max(peak, bot.memory_with_workers)
            await asyncio.sleep(0.05)

    with TemporaryDirectory() as folder, no_collections():
        async with StandIn() as standin:
            bot = Process(standin, folder)
            timing = Stopwatch(Hall(standin, 0), bot, standin.add_channel(1))
            other_class = standin.add_channel(1)
            history.fill(bot.database, {1: size}, Random(1))
            async with bot:
                await bot.ready()
                began = time.perf_counter()
                await until(lambda: bot.count("learners") == size.students, 900, "each student to be rebuilt")
                say(f"{size.students} students were rebuilt in {time.perf_counter() - began:.0f} s")
                watching = asyncio.create_task(watch())
                await timing.play()
                await timing.records()
                await timing.settings()
                await timing.tournament(min(size.students, 120))
                await timing.erasing(other_class)
                watching.cancel()
                assert not bot.faults
    assert set(timing.times) == set(leaves(standin.commands)), "time every command here"
    slowest = sorted(timing.times.items(), key=lambda item: -item[1][1])[:8]
    say(f"{size}: peak {peak:.0f} MB, slowest {slowest}")
    return timing.times, round(peak)
