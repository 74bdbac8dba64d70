"""Lessons played while things go wrong. python -m tests.load.faults [--long] [--seed N]"""

import argparse
import asyncio
import re
import time
from collections import Counter
from functools import partial
from random import Random
from tempfile import TemporaryDirectory

from bot.rules.tournaments.timing import BREAK
from tests.load.audit import audit
from tests.load.process import Process, until
from tests.load.sheets import SheetLesson
from tests.load.standin import Failure, StandIn
from tests.load.students import Students, User
from tests.reading import Board, buttons_of, text_of

TEACHER = 999
PATIENCE = 180  # seconds for everything under way to finish


class Lesson:
    """Casual matches in two servers, tournaments in two more and sheets in a fifth, each begun again as it ends."""

    def __init__(self, standin, bot, dice):
        self.standin, self.bot, self.dice = standin, bot, dice
        self.students = Students(standin, dice)
        self.students.moves = []
        self.channels = {guild: standin.add_channel(guild) for guild in (1, 2, 3, 4)}
        self.sheets = SheetLesson(standin, self.students)
        self.starting, self._busy = True, {}

    def _once(self, key, work):
        """Nobody does two things at a time, and after being ignored or refused they wait a little."""
        if key in self._busy and not self._busy[key].done():
            return
        if key in self._busy:
            self._busy[key].result()

        async def attempt():
            reply = await work()
            await asyncio.sleep(0.6 if reply is None or reply.refused else self.dice.uniform(0, 0.06))

        self._busy[key] = asyncio.create_task(attempt())

    async def run(self):
        try:
            for _ in range(20 * 3600):
                await asyncio.sleep(0.05)
                if self.standin.connected.is_set() or self.dice.random() < 0.05:
                    self._look_round()
        finally:
            for task in self._busy.values():
                task.cancel()

    def _look_round(self):
        for who, step in self.sheets.steps() if self.starting else ():
            self._once(who, step)
        occupied = set()
        for message in list(self.standin.tappable.values()):
            guild = self.standin.channels[int(message["channel_id"])].guild_id
            text, buttons, board = text_of(message), buttons_of(message), Board.of(message)
            if guild in self.standin.kicked or "Rematch" in buttons:
                continue
            occupied |= {int(name) for name in re.findall(r"\*\*S(\d+)", text)}
            if board and board.player not in (None, "Computer"):
                self._once(board.player, lambda m=message: self._move(m))
            elif "Accept" in buttons:
                invited = int(re.search(r"S(\d+)\*\* · invited", text)[1])
                self._once(f"S{invited}", lambda m=message, who=invited: self._click(who, m, "Accept"))
            elif "Join" in buttons:
                occupied.add(guild)
                if "Start" in buttons:
                    self._once(guild, lambda m=message, g=guild: self._sign_up(g, m))
        for guild in self.channels.keys() - self.standin.kicked if self.starting else ():
            channel = self.channels[guild]
            if guild > 2 and guild not in occupied:
                game = {"game": "tictac", "best_of": 1} if guild == 3 else {"game": "checkers"}
                self._once(
                    guild,
                    lambda c=channel, g=game: self.students.slash(TEACHER, c, "tournament open", True, rounds=2, **g),
                )
            for first in range(guild * 1000, guild * 1000 + 6, 2) if guild <= 2 else ():
                if first not in occupied:
                    self._once(f"S{first}", lambda c=channel, who=first: self._challenge(who, c))

    async def _move(self, message):
        board = Board.of(message)
        if message["id"] in self.standin.tappable and board and board.player not in (None, "Computer"):
            return await self.students.move(message, slips=0.1, typing=0.25, board=board)
        return None

    async def _click(self, who, message, label, teacher=False):
        return (
            await self.students.click(who, message, label, teacher)
            if message["id"] in self.standin.tappable and label in buttons_of(message)
            else None
        )

    async def _challenge(self, who, channel):
        await self.students.slash(
            who, channel, f"{self.dice.choice(['tictac', 'checkers'])} play", opponent=User(who + 1)
        )

    async def _sign_up(self, guild, message):
        await asyncio.gather(*(self._click(guild * 1000 + n, message, "Join") for n in range(6)))
        await self._click(TEACHER, message, "Start", teacher=True)

    async def wind_down(self):
        self.starting = False

        def quiet():
            waiting = self.bot.count("timers", "job IN ('board', 'outbox', 'standings', 'round')")
            return not (
                waiting or self.bot.count("matches", "ended IS NULL") or self.bot.count("tournaments", "ended IS NULL")
            )

        await asyncio.sleep(4)  # for invitations still in the air
        try:
            await until(quiet, PATIENCE, "every match and tournament to finish")
        except AssertionError as error:
            for query in ("SELECT * FROM matches WHERE ended IS NULL", "SELECT * FROM timers"):
                error.add_note("\n".join(map(str, self.bot.sql(query))))
            raise


async def kills(standin, bot, lesson, dice, times):
    """SIGKILL at a random moment, or just as Discord has acted on a request but before the bot hears so."""
    aims = [None, "/callback", "/threads", "/messages", "round", "weekly"]
    posts = {"round": "to your tables|the podium", "weekly": "The week's"}
    struck = Counter()
    for number in range(times):
        aim, hit, spared = aims[number % len(aims)], asyncio.Event(), dice.randrange(3)

        async def weather(method, path, apply, aim=aim, hit=hit):
            nonlocal spared
            answer = apply()
            posted = aim in posts and re.search(posts[aim], str(answer)) and method == "POST"
            if posted or (aim and method == "POST" and path.endswith(aim) and (spared := spared - 1) < 0):
                bot.strike()
                hit.set()
            return answer

        standin.weather = weather
        # A kill starts a break between rounds afresh, so some lives must outlast one.
        patience = {None: dice.uniform(0.1, 4.5), "round": BREAK + 4, "weekly": 12}.get(aim, 4.5)
        await asyncio.wait([asyncio.create_task(hit.wait())], timeout=patience)
        struck[aim if hit.is_set() else "random"] += 1
        hit.set()
        await bot.kill()
        standin.weather = None
        next_is_weekly = aims[(number + 1) % len(aims)] == "weekly"
        # After ten minutes Discord has forgotten a nonce, so only looking first can prevent a second post.
        downtime = 600 if aim in ("weekly", "round", "/messages") else dice.choice([0, 0, 45, 600])
        standin.pass_time(7 * 86_400 if next_is_weekly else downtime)
        await bot.start()
    assert struck["weekly"], "no kill fell on a weekly post"
    return dict(struck)


async def storm(standin, bot, lesson, dice, seconds):
    """Every trouble that Discord is known to give, at once."""
    met, blackout = Counter(), False

    async def weather(method, path, apply):
        troubles = ["429", "500", "503", "500 after acting", "slow", "slow after acting", "expired"]
        trouble = dice.choice(troubles) if dice.random() < 0.1 else None
        if blackout and path.startswith("/channels"):
            trouble = "503"
        met[trouble] += 1
        if trouble == "slow":
            await asyncio.sleep(dice.uniform(0.5, 4))
        if trouble == "429":
            raise Failure(429, retry_after=dice.uniform(0.1, 2), **{"global": dice.random() < 0.3})
        if trouble in ("500", "503"):
            raise Failure(int(trouble))
        if trouble == "expired" and path.endswith("/callback"):
            raise Failure(404, 10062)
        answer = apply()
        if trouble == "slow after acting":
            await asyncio.sleep(dice.uniform(0.5, 4))
        if trouble == "500 after acting":
            raise Failure(500)
        return answer

    async def late(event, data):
        await asyncio.sleep(dice.uniform(0, 1.5))
        await standin.dispatch(event, data)

    async def deliver(event, data):
        trouble = dice.choice(["duplicated", "reordered"]) if dice.random() < 0.1 else None
        met[trouble] += 1
        if trouble:
            group.create_task(late(event, data))
        if trouble != "reordered":
            await standin.dispatch(event, data)

    def busy_thread():
        live = {int(message["channel_id"]) for message in standin.tappable.values() if "Resign" in buttons_of(message)}
        threads = [channel for channel in standin.channels.values() if channel.parent_id and channel.id in live]
        return dice.choice(threads) if threads else None

    async with asyncio.TaskGroup() as group:
        standin.weather, lesson.students.deliver = weather, deliver
        for second in range(seconds):
            await asyncio.sleep(1)
            blackout = 40 <= second % 100 < 80  # for longer than any clock
            if second % 20 in (4, 9):
                await standin.drop_gateway(resumable=second % 20 == 4)
            if second % 2 and (thread := busy_thread()):
                thread.archived = True
                met["archived"] += 1
            if second % 5 == 2 and (thread := busy_thread()):
                await standin.delete_thread(thread)
                met["deleted"] += 1
        standin.weather, lesson.students.deliver = None, standin.dispatch
    await asyncio.wait_for(standin.connected.wait(), 30)
    assert standin.resumes and standin.identifies > 1

    await standin.kick(2)
    await standin.kick(4)
    await lesson.wind_down()
    refusals, requests = standin.errors[50001], standin.requests
    await asyncio.sleep(5)
    assert standin.errors[50001] == refusals, "a permanent error is being retried"
    assert refusals < 40, "a permanent error is being retried"
    del met[None]
    return dict(met) | {"requests": requests, "refused after the kick": refusals}


async def run(trouble, amount, seed):
    began, dice = time.perf_counter(), Random(seed)
    with TemporaryDirectory() as folder:
        async with StandIn() as standin:
            standin.latency = partial(Random(seed).uniform, 0.005, 0.04)
            bot = Process(standin, folder)
            lesson = Lesson(standin, bot, dice)
            async with bot, asyncio.TaskGroup() as group:
                playing = group.create_task(lesson.run())
                troubles = await trouble(standin, bot, lesson, dice, amount)
                await lesson.wind_down()
                playing.cancel()
                totals = audit(standin, bot, lesson.students.moves) | lesson.sheets.audit(bot)
    print(
        f"{trouble.__name__} (seed {seed}, {time.perf_counter() - began:.0f} s): {troubles}\n  checked {totals}",
        flush=True,
    )


async def main():
    parser = argparse.ArgumentParser("python -m tests.load.faults")
    parser.add_argument("--long", action="store_true", help="100 kills and a five-minute storm")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    kill_count, storm_seconds = (100, 300) if arguments.long else (12, 24)
    await asyncio.gather(run(kills, kill_count, arguments.seed), run(storm, storm_seconds, arguments.seed))


if __name__ == "__main__":
    asyncio.run(main())
