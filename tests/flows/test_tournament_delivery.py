import pytest

from bot.worker.process import Overloaded
from tests.flows.kit import private, refused, text
from tests.flows.tournament_kit import begin, live_boards, sign_up, table


@pytest.mark.parametrize("status", [403, 429])
async def test_a_forbidden_or_throttled_thread_puts_the_board_in_the_channel(room, status):
    room.env.inject_error("POST", "/channels/*/threads", status=status)
    await begin(room, room.students)
    assert sorted(message.channel_id == room.channel.id for message, _ in live_boards(room)) == [False, True]
    assert [room.pings(student) for student in room.students] == [1] * 4


async def test_a_round_start_survives_a_restart_half_way_and_no_clock_runs_without_a_board(room):
    room.env.inject_error("POST", "/channels/*/messages", status=503, times=None)
    await begin(room, room.students)
    await room.wait(200)
    assert live_boards(room) == []
    assert room.count("attempts") == 0
    room.env.backend.faults.clear()
    await room.restart()
    await room.wait(89)
    assert len(live_boards(room)) == 2
    assert sorted(thread.name for thread in room.channel.threads) == ["Projector", "Table 1", "Table 2"]
    assert room.count("attempts") == 0
    assert len(room.showing("to your tables")) == 1


async def test_a_tournament_that_loses_its_channel_ends_and_tells_the_teacher(room):
    await begin(room, room.students)
    room.env.inject_error("*", "/channels/*", status=403, code=50001, times=None)
    await room.wait(900)
    assert room.count("seats", "live") == 0
    assert room.count("tournaments", "ended IS NULL") == 0
    before = len(room.env.http_requests)
    await room.wait(3600)
    assert len(room.env.http_requests) == before
    assert "Give me" in private(await room.teach("help"))


@pytest.mark.parametrize("format", ["swiss", "knockout"])
@pytest.mark.slow
async def test_120_students_with_the_longest_names_fit_every_message(open_room, format):
    async with open_room(0, threads=False) as room:
        room.students.extend(room.add_student(f"{number:03}" + "*" * 29) for number in range(121))
        await room.teach("tournament open", game="checkers", format=format)
        for student in room.students:
            joined = await room.slash(student, "tournament join")
        refused(joined, "full")
        await room.wait(3)
        await room.teach("tournament start")
        await room.wait(3)
        assert sum(room.pings(student) for student in room.students) == 120
        for _, board in live_boards(room)[::2]:
            await room.slash(room.students[int(board.player[:3])], "move", **{"from": "0", "to": str(board.step)})
        await room.wait(65)
        for command in (
            "class matches",
            "class now",
            "help",
            "tournament end",
            "tournament standings",
            "class roster",
            "class report",
        ):
            assert "went wrong" not in private(await room.teach(command))
        assert "119" in await table(room)
        await room.wait(2 * 86_400)
        assert len(room.showing("The week's leaderboard")) == 1


async def test_a_table_that_loses_its_thread_pings_its_players_to_the_new_board(room):
    await begin(room, room.students[:2])
    room.env.backend.delete_channel(room.channel.threads[0].id)
    await room.wait(1)
    assert room.message.channel_id == room.channel.id
    assert room.pings(room.students[0]) == 2


@pytest.mark.parametrize("prompt", ["by itself", "by opening another"])
async def test_a_deleted_sign_up_comes_back_with_its_players(room, prompt):
    await room.teach("tournament open", game="tictac")
    await room.students[0].click(sign_up(room), label="Join")
    await room.wait(10)
    room.env.backend.delete_message(room.channel.id, sign_up(room).id)
    if prompt == "by itself":
        await room.wait(30)
    else:
        refused(await room.teach("tournament open", game="tictac"), "already has a tournament")
    [back] = room.showing("Press **Join**")
    assert "Ada" in text(back)


@pytest.mark.parametrize(("failure", "cause"), [(Overloaded, "too busy"), (ZeroDivisionError, "fault in Math Club")])
async def test_a_round_that_cannot_start_says_why_once_and_costs_no_time(room, monkeypatch, caplog, failure, cause):
    def fail(state, apart):
        raise failure

    with monkeypatch.context() as broken:
        broken.setattr("bot.rules.tournaments.pairing.next_round", fail)
        await begin(room, room.students, minutes=5)
        for _ in range(10):
            await room.wait(20)
        await room.restart()
        await room.wait(30)
    assert len(room.showing("Round 1 is late starting")) == 1
    assert cause in private(await room.teach("help"))
    assert room.sql("SELECT json_extract(state, '$.clock') FROM tournaments")[0][0] in (0, None)
    await room.wait(31)
    assert len(live_boards(room)) == 2
    caplog.clear()


async def test_a_large_field_is_paired_while_its_class_has_slow_work_waiting(room, monkeypatch):
    monkeypatch.setattr("cogs.tournaments.LARGE_FIELD", 3)
    async with room.bot.worker._reports._turns[1]:
        await begin(room, room.students)
        assert len(live_boards(room)) == 2
