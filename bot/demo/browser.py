"""`mathclub demo`: a classroom in the browser, on real time, with a throwaway database."""

import asyncio
import os
import sys
import threading
import time
import webbrowser
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

import simcord
from discord import ButtonStyle, app_commands
from discord import InteractionResponseType as ResponseType

from bot.app import MathClub
from bot.delivery.boards import Boards
from bot.delivery.threads import Threads
from bot.demo import classmates
from bot.demo.classroom import Classroom, classroom, student_name
from bot.inbound import TEACHERS, Cog, Interaction, run, tell
from bot.rules.refusal import Refusal
from bot.transactions.classes.roster import Person, Request
from bot.transactions.tournaments import tournaments
from bot.views.common import links
from bot.views.common.components import Screen, button, panel, route
from bot.views.common.text import count
from bot.views.tournaments.projector import PROJECTOR
from db import Match, Tx

VIEWERS = 4  # students that a person can switch between
SIMULATED = 25
WITH_HISTORY = 12
BEAT = 0.25
BETWEEN_CARDS, BETWEEN_SHEETS = 60, 5  # seconds

INTRODUCTION = Screen(
    embed=panel(
        "Math Club demo",
        "This is the real bot in a simulated Discord, with three weeks of sample data.",
        "1. Play the computer for a few turns.",
        "2. Run a starter. Simulated students join in, and so can you.",
        "3. See whether the class has learnt, between a check and its repeat.",
        "",
        "You are the teacher. Change **Viewing as** to see a student's screen.",
    ),
    rows=[
        [button("Play the computer", route("play", 0, 0, 0), ButtonStyle.success)],
        [
            button("Starter", "starter", ButtonStyle.primary),
            button("Check results", route("check-results", 0), ButtonStyle.primary),
        ],
        [button("Practise", "practise"), button("My progress", "stats")],
        [button("Who needs me?", "class-now"), button("Home", "home")],
    ],
)


class _Boards(Boards):
    """The browser shows one channel. So people's boards go in it, and simulated students' go in threads."""

    simulated: dict[int, Person]

    async def thread_for(self, match: Match) -> int | None:
        unwatched = all(participant.user_id in self.simulated for participant in match.participants.values())
        return await super().thread_for(match) if unwatched else None


class _Threads(Threads):
    """The projector's message goes in the channel too."""

    async def open(self, channel_id: int, name: str) -> int | None:
        return None if name == PROJECTOR else await super().open(channel_id, name)


class Demo(Cog):
    demo = app_commands.Group(name="demo", description="Only in the demo", extras=TEACHERS)

    @demo.command(name="classmates")
    async def fill(self, interaction: Interaction, number: app_commands.Range[int, 1, SIMULATED] = 11) -> None:
        """Teachers: have simulated classmates join the open tournament and play in it

        Args:
            number: How many
        """
        assert isinstance(self.bot.boards, _Boards)
        people = list(self.bot.boards.simulated.values())[:number]
        joined = await run(interaction, _join_all, people)
        await tell(interaction, f"{count(joined, 'simulated classmate')} joined. Press **Join** too, then **Start**.")


def _join_all(tx: Tx, request: Request, people: list[Person]) -> int:
    joined = 0
    refusal = Refusal()
    for person in people:
        try:
            tournaments.join(tx, request._replace(person=person), None)
            joined += 1
        except Refusal as error:
            refusal = error
    if not joined:
        raise Refusal(f"Nobody joined. The last to try was told: {refusal}")
    return joined


class _DemoBot(MathClub):
    async def setup_hook(self) -> None:
        self.threads = _Threads(self, self.sender, self.db.clock)
        self.boards = _Boards(self.db, self.sender, self.threads, self.tiles, self.narrator)
        await self.add_cog(Demo(self))
        await super().setup_hook()


def _person(actor: simcord.MemberActor) -> Person:
    return Person(actor.id, actor.name, False, frozenset())


def _open_in_browser(url: str) -> None:
    """With no desktop, Python would start a text browser in this terminal."""
    if sys.platform != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"))):
        threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()


async def serve(port: int, browser: bool) -> None:
    # A link to a message would lead out of the demo, to the real Discord.
    no_links = patch.object(links, "jump", lambda label, *_: f"{label} (above)")
    with no_links, TemporaryDirectory(prefix="mathclub-demo-") as folder:
        options: dict[str, Any] = {"start": datetime.now(UTC), "sample": True, "make_bot": _DemoBot}
        async with classroom(Path(folder, "demo.db"), VIEWERS, **options) as room:
            others = [room.add_student(f"{student_name(VIEWERS + n)} (sim)") for n in range(SIMULATED)]
            assert isinstance(room.bot.boards, _Boards)
            simulated = room.bot.boards.simulated = {actor.id: _person(actor) for actor in others}
            here = Request(0, _person(room.teacher), room.guild.id, room.channel.id, room.channel.id, False)
            regulars = [*map(_person, room.students), *simulated.values()][:WITH_HISTORY]
            await room.bot.db.run(classmates.make_history, here, regulars, Random(1))
            await room.bot.db.run(classmates.begin_lesson, here, regulars[VIEWERS:], Random(1))
            await room.env.advance_time(1)
            await room.bot.sender.send(room.channel.id, INTRODUCTION, "demo")
            await room.env.settle()
            async with room.preview(port) as preview:
                print(f"The Math Club demo is at {preview.url}\nPress Ctrl-C to stop. Nothing is kept.", flush=True)
                if browser:
                    _open_in_browser(preview.url)
                pump = asyncio.create_task(_keep_time(room, preview, here, set(simulated), regulars[VIEWERS:-1]))
                pump.add_done_callback(lambda _: asyncio.ensure_future(preview.close()))
                try:
                    await preview.wait_closed()
                finally:
                    pump.cancel()
                    with suppress(asyncio.CancelledError):
                        await pump


async def _keep_time(
    room: Classroom, preview: Any, here: Request, simulated: set[int], practising: list[Person]
) -> None:
    """Keep virtual time level with the wall clock, and republish when something visible has changed."""
    dice = Random()
    last = practised = time.perf_counter()
    seen = len(room.env.http_requests)
    while True:
        await asyncio.sleep(BEAT)
        async with room.turn:
            now = time.perf_counter()
            await room.bot.db.run(classmates.take_turns, here, simulated, dice)
            if dice.random() < BEAT / BETWEEN_SHEETS:
                await room.bot.db.run(classmates.do_the_starter, here, practising, dice)
                await room.bot.db.run(classmates.take_the_check, here, [dice.choice(practising)], 3, dice)
            if now > practised + BETWEEN_CARDS:
                await room.bot.db.run(classmates.practise_now, here, practising, dice)
                practised = now
            await room.env.advance_time(now - last)
            last = now
            preview.capture_time = room.env.now()
            if any(_visible(request, room.channel.id) for request in room.env.http_requests[seen:]):
                await preview.refresh()
            seen = len(room.env.http_requests)


def _visible(request: Any, channel_id: int) -> bool:
    """Whether a request changes what other tabs show. Needless refreshes would disturb someone typing."""
    if request.path.endswith("/callback"):
        return request.json["type"] in (ResponseType.channel_message.value, ResponseType.message_update.value)
    return str(channel_id) in request.path
