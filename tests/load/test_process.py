"""The real `mathclub` process, against the loopback stand-in."""

import asyncio
import signal
import sqlite3
import stat
import sys
from contextlib import closing, contextmanager

import psutil
import pytest

from bot.delivery.channels import PERMISSIONS
from tests.load.hall import finished
from tests.load.process import until
from tests.load.standin import TOKEN, UPDATE
from tests.load.students import Upload
from tests.reading import Board, text_of

pytestmark = pytest.mark.slow


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no file modes, and cannot signal one child")
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
async def test_it_starts_privately_keeps_its_token_and_stops_cleanly(students, channel, bot, stop):
    async with bot:
        await students.start(11, 12, channel, "tictac")
        await until(lambda: any(bot.folder.glob("*.backups/*.daily.db")), 10, "the daily backup")
        assert {stat.S_IMODE(path.stat().st_mode) for path in bot.folder.rglob("*") if path.is_file()} == {0o600}
        bot.child.send_signal(stop)
        assert await bot.ended() == 0
    log = "".join(bot.log)
    assert f"permissions={PERMISSIONS.value}" in log
    assert TOKEN not in log
    assert bot.faults == []
    assert bot.count("matches") == 1


async def test_a_move_takes_one_request_for_its_form_and_one_for_its_board(standin, students, channel, bot):
    async with bot:
        message = await students.start(11, 12, channel, "tictac")
        await until(lambda: bot.count("matches", f"message_id = {message['id']}"), 5, "the board to be recorded")
        await until(lambda: not bot.count("outbox"), 10, "the invitation to be closed")
        for _ in range(2):
            await students.move(message)
        await until(lambda: not bot.count("outbox"), 10, "the ping to be taken down")
        requests = standin.requests
        assert (await students.move(message)).kind == UPDATE
        assert (await students.move(message)).kind == UPDATE
        assert standin.requests == requests + 4
    assert bot.count("attempts") == 4
    assert bot.faults == []


async def test_a_projectors_picture_may_take_longer_to_upload_than_a_reply_may(standin, students, channel, bot):
    standin.upload_takes = 3.5
    async with bot:
        message = (await students.slash(1, channel, "tictac play", teacher=True, together=True)).message
        await until(lambda: "attachment://" in str(message), 15, "the picture")
        await students.click(1, message, "Pass", teacher=True)
        await until(lambda: "STEAL" in text_of(message), 15, "the next picture")
    assert students.missed == 0
    assert bot.faults == []


async def test_a_backup_taken_in_play_restores_live_matches_and_a_second_process_is_refused(students, channel, bot):
    async with bot:
        message = await students.start(11, 12, channel, "tictac", seconds=0, best_of=15)
        backing_up = asyncio.create_task(bot.command("backup", "copy.db"))
        for _ in range(800):  # the match lasts 900 cards
            await students.move(message, slips=1)
            if (await asyncio.wait([backing_up], timeout=0.03))[0]:
                break
        assert backing_up.result()[0] == 0
        await students.move(message, slips=1)
        played = bot.count("attempts")
        await students.slash(11, channel, "resign")
        await until(lambda: message["id"] not in channel.messages, 30, "the backup's board to be deleted")
        for command in ((), ("restore", "copy.db")):
            code, output = await bot.command(*command)
            assert code == 1
            assert "already running" in output
    code, output = await bot.command("restore", "copy.db")
    assert code == 0
    assert bot.count("results") == 0
    assert len(list(bot.folder.glob("*.backups/*.replaced.db"))) == 1
    assert 0 < bot.count("attempts") < played
    async with bot:
        await until(
            lambda: bot.count("timers", "job = 'board'") == 0 and bot.count("matches", f"message_id > {message['id']}"),
            10,
            "the board",
        )
        message = channel.messages[str(bot.sql("SELECT message_id FROM matches")[0][0])]
        assert (await students.move(message)).kind == UPDATE
    assert bot.sql("SELECT state ->> 'turn' FROM matches") == [(bot.count("attempts"),)]


@contextmanager
def locked(bot):
    with closing(sqlite3.connect(bot.database, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


@contextmanager
def full(bot):
    """The kernel refuses every write to a file, as it does when the disk is full."""
    if not psutil.LINUX:
        pytest.skip("only Linux can limit another process's files")
    process = psutil.Process(bot.child.pid)
    before = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (0, before[1]))
    yield
    process.rlimit(psutil.RLIMIT_FSIZE, before)


@pytest.mark.parametrize("trouble", [locked, full])
async def test_a_move_that_cannot_be_saved_says_so_and_play_goes_on_with_a_fresh_clock(students, channel, bot, trouble):
    async with bot:
        message = await students.start(11, 12, channel, "tictac")
        await until(lambda: bot.count("timers", "job = 'board'") == 0 and "Connected" in "".join(bot.log), 10, "quiet")
        await asyncio.sleep(0.2)
        before = bot.sql("SELECT state, clock_started FROM matches")[0]
        with trouble(bot):
            assert "not saved" in (await students.move(message)).data["content"]
            assert bot.count("attempts") == 0
            assert bot.sql("SELECT state ->> 'turn' FROM matches") == [(0,)]
        await until(lambda: bot.count("matches", f"clock_started > {before[1] + 0.1}"), 15, "a fresh clock")
        assert (await students.move(message)).kind == UPDATE
    assert bot.count("attempts") == 1
    assert bot.faults == []
    assert bot.sql("PRAGMA integrity_check") == [("ok",)]


async def test_a_clock_runs_out_on_a_quiet_connection_but_not_on_a_dead_one(students, channel, bot):
    async with bot:
        message = await students.start(11, 12, channel, "tictac", seconds=10)
        await students.click(11, message, "Pass")
        await until(lambda: "STEAL" not in Board.of(message).text, 30, "the steal to run out")
        assert bot.count("attempts", "mark = 'timeout'") == 1
        assert students.standin.resumes == 0

        await students.click(11, message, "Pass")
        [(began,)] = bot.sql("SELECT clock_started FROM matches")
        students.standin.silence_gateway()
        await until(lambda: bot.count("matches", f"clock_started > {began + 5}"), 40, "a fresh clock")
        assert bot.count("attempts", "mark = 'timeout'") == 1
        assert students.standin.resumes == 1
        assert (await students.move(message)).kind == UPDATE
    assert bot.count("attempts", "mark = 'right' AND steal") == 1
    assert bot.faults == []


@pytest.mark.parametrize("block", ["refuse", "never_answer"])
async def test_with_the_address_for_resuming_down_it_comes_back_by_the_main_gateway(
    standin, students, channel, bot, block
):
    async with bot:
        await bot.ready()
        message = await students.start(11, 12, channel, "tictac", seconds=10)
        standin.blocked, standin.block = {"resume"}, getattr(standin, block)
        await standin.drop_gateway(resumable=True)
        await until(lambda: sum("Connected as" in line for line in bot.log) == 2, 90, "the bot to come back")
        assert (standin.identifies, standin.resumes) == (2, 0)
        assert (await students.move(message)).kind == UPDATE
    assert bot.sql("SELECT mark FROM attempts") == [("right",)]


async def test_check_leaves_a_running_bot_playing(standin, students, channel, bot):
    async with bot:
        message = await students.start(11, 12, channel, "tictac")
        assert (await bot.command("check"))[0] == 0
        assert (await students.move(message)).kind == UPDATE


@pytest.mark.parametrize("block", ["refuse", "show_a_warning_page"])
async def test_a_deck_that_cannot_be_downloaded_says_so(standin, students, channel, bot, block):
    standin.blocked, standin.block = {"files"}, getattr(standin, block)
    async with bot:
        asked = await students.slash(1, channel, "deck import", True, name="Sums", file=Upload("a.csv", b"7+5"))
        reply = text_of((await finished(asked)).message)
    assert "could not download" in reply
    assert "cdn.discordapp.com" in reply
    assert bot.faults == []


async def test_a_flood_is_turned_away_while_others_play(students, channel, bot):
    async with bot:
        message = await students.start(11, 12, channel, "tictac", best_of=3)
        flood = asyncio.gather(*(students.slash(13, channel, "leaderboard") for _ in range(300)))
        moves = [await students.move(message) for _ in range(10)]
        refusals = [reply for reply in await flood if "too fast" in reply.data.get("content", "")]
    assert {move.kind for move in moves} == {UPDATE}
    assert students.missed == 0
    assert len(refusals) >= 190


async def test_an_interaction_that_is_delivered_twice_is_handled_once(standin, students, channel, bot):
    async def twice(event, data):
        await standin.dispatch(event, data)
        await standin.dispatch(event, data)

    students.deliver = twice
    async with bot:
        await students.slash(11, channel, "tictac play")
        await students.slash(12, channel, "help")
    assert bot.count("invitations") == 1
    assert not standin.errors
