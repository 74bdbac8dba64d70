"""The real process, paced as Discord paces it."""

import asyncio
from random import Random

import pytest

from tests.load.audit import audit
from tests.load.hall import Hall
from tests.load.process import until
from tests.load.standin import ANNOUNCEMENTS, VOICE, Failure
from tests.reading import Board, text_of

pytestmark = pytest.mark.slow

TEACHER = 999


def boards_in(*channels):
    return [message for channel in channels for message in channel.messages.values() if Board.of(message)]


async def begin(students, channel, entrants, **options):
    sign_up = await students.slash(TEACHER, channel, "tournament open", True, game="tictac", best_of=1, **options)
    await asyncio.gather(*(students.click(100 + number, sign_up.message, "Join") for number in range(entrants)))
    await students.click(TEACHER, sign_up.message, "Start", teacher=True)


async def play_on(students, channels, done):
    async with asyncio.timeout(120):
        while not done():
            live = [message for message in boards_in(*channels()) if Board.of(message).player]
            await asyncio.gather(asyncio.sleep(0.1), *map(students.move, live))


async def test_a_tournament_of_14_tables_after_a_casual_thread(standin, students, channel, bot):
    standin.latency, students.moves = lambda: 0.03, []
    async with bot:
        await bot.ready()
        await students.start(11, 12, channel, "tictac")
        await students.start(13, 14, channel, "tictac")
        await until(lambda: boards_in(*standin.threads), 20, "the casual thread")
        await begin(students, channel, 28, rounds=2)
        await until(lambda: len(boards_in(*standin.threads)) == 15, 30, "a thread for every table")

        def podium():
            return any("the podium" in text_of(message) for message in channel.messages.values())

        await play_on(students, lambda: standin.channels.values(), podium)
        assert len(boards_in(*standin.threads)) == 1 + 2 * 14
        [projector] = [thread for thread in standin.threads if thread.name == "Projector"]
        assert ["together" in text_of(message) for message in projector.messages.values()] == [True]
        assert students.missed == 0
        assert not any(thread.members for thread in standin.threads)
        await until(lambda: not bot.count("timers", "job IN ('board', 'outbox', 'standings')"), 30, "quiet")
        audit(standin, bot, students.moves)
    standin.pass_time(3600)
    async with bot:
        await until(lambda: [t for t in standin.threads if not t.archived] == [projector], 30, "tables to be archived")


async def test_when_threads_run_out_the_rest_go_in_the_channel_and_none_comes_later(standin, students, channel, bot):
    standin.pacing.limits["POST", "threads"] = (2, 12)
    async with bot:
        await bot.ready()
        await begin(students, channel, 8)
        await until(lambda: len(boards_in(*standin.channels.values())) == 4, 30, "every board")
        await asyncio.sleep(8)  # until the limit has reset
    assert [len(boards_in(thread)) for thread in standin.threads] == [1, 1]


@pytest.mark.parametrize(
    "limits",
    [[{"retry_after": 280, "global": False}], [{"retry_after": 1.5, "global": True}, {"retry_after": 5.2}]],
    ids=["a long limit", "giving up during a global limit"],
)
async def test_a_throttled_thread_is_given_up_and_blocks_no_other_request(standin, students, channel, bot, limits):
    async def weather(method, path, apply):
        if path.endswith("/threads") and limits:
            raise Failure(429, **limits.pop())
        return apply()

    standin.weather = weather
    async with bot:
        await bot.ready()
        await students.start(11, 12, channel, "tictac")
        await students.start(13, 14, channel, "tictac")
        await until(lambda: len(boards_in(channel)) == 2, 30, "the second board")
        await until(lambda: all(thread.archived for thread in standin.threads), 10, "no thread to be left open")


async def test_an_announcement_channel_gets_its_own_kind_of_thread(standin, students, bot):
    channel = standin.add_channel(1, kind=ANNOUNCEMENTS)
    async with bot:
        await bot.ready()
        await begin(students, channel, 4)
        await until(lambda: len(boards_in(*standin.threads)) == 2, 30, "a thread for each table")


async def test_in_a_voice_channels_chat_people_are_told_where_to_go(standin, students, bot):
    channel = standin.add_channel(1, kind=VOICE)
    async with bot:
        match = await students.slash(11, channel, "tictac play", computer="easy")
        tournament = await students.slash(TEACHER, channel, "tournament open", True, game="tictac")
    for reply in (match, tournament):
        assert reply.refused
        assert "text channel" in reply.data["content"]


async def test_a_class_of_newcomers_can_start_with_no_follow_ups_at_all(standin, students, channel, bot):
    standin.pacing.follow_ups = (0, 600)
    async with bot:
        await bot.ready()
        first = [students.slash(11 + n, channel, "tictac play", computer="easy", seconds=0) for n in range(3)]
        replies = await asyncio.gather(*first, students.slash(20, channel, "practice"))
        assert all("Welcome" in text_of(reply.message) for reply in replies)
        await begin(students, channel, 8)
        await until(lambda: len(boards_in(channel, *standin.threads)) == 3 + 4, 60, "every board")
        assert bot.count("players", "told") == 3 + 1 + 8
        assert not any(interaction.replies for interaction in standin.interactions.values())


async def test_many_boards_at_once_never_meet_the_global_limit_and_hold_up_no_reply(standin, bot):
    hall, dice = Hall(standin, 120), Random(1)
    standin.latency = lambda: dice.uniform(0, 0.1)
    async with bot:
        await bot.ready()
        await hall.each(hall.seat, 120)  # each closes its invitation and pings a player, through the channel
        await hall.each(hall.move, 120)
        await until(lambda: not bot.count("outbox"), 60, "every ping")
    assert standin.errors["global limit"] == 0
    assert hall.students.missed == 0
