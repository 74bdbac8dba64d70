import pytest

from bot.runner.play import mark_present
from db import matches
from tests.flows.kit import private, refused, said, text
from tests.flows.tournament_kit import begin, live_boards, over, play, sign_up, table


async def test_minutes_caps_rounds_with_a_warning_and_counts_matches_as_they_stand(room):
    assert "2 rounds in 5 minutes" in private(await begin(room, room.students, "checkers", rounds=4, minutes=5))
    began = room.env.now()
    for message, _ in live_boards(room) * 2:
        await room.turn(message, off=50 * (message.id == live_boards(room)[0][0].id))
    await room.wait(79)
    assert room.showing("One minute left") == []
    await room.wait(2)
    assert len(room.showing("One minute left")) == 2
    await room.restart(downtime=1000)
    await room.wait(55)
    assert len(live_boards(room)) == 2
    await room.wait(12)
    assert len(room.showing("so it counts as it stands")) == 2
    await play(room, over(room), slips=1)
    assert (room.env.now() - began).total_seconds() - 1000 <= 5 * 60 + 15


async def test_extra_time_stretches_one_tables_cap_and_every_round_still_fits(room):
    await room.teach("class student", student=room.students[0], extra_time="×2")
    assert "2 rounds" in private(await begin(room, room.students, best_of=15, rounds=3, minutes=10))
    began = room.env.now()
    await play(room, lambda: len(live_boards(room)) == 1, slips=1)
    assert "Ada" in live_boards(room)[0][1].text
    await play(room, over(room), slips=1)
    assert "after 2 rounds" in text(sign_up(room))
    assert (room.env.now() - began).total_seconds() <= 10 * 60 + 5


async def test_an_untimed_table_is_left_to_the_teacher(room):
    await room.teach("class student", student=room.students[0], extra_time="untimed")
    await begin(room, room.students[:2], rounds=2, minutes=5)
    for _ in range(2):
        await room.turn(off=50)
    await room.wait(600)
    assert len(live_boards(room)) == 1
    assert "has no cap" in private(await room.teach("class stop", match="1"))
    await room.wait(21)
    assert "no time for another round" in text(room.showing("the podium")[0])


async def test_when_everyone_is_absent_the_round_closes_and_the_tournament_ends(room):
    await begin(room, room.students)
    await room.wait(600)
    assert "nobody left to pair" in text(room.showing("the podium")[0])
    assert (await table(room)).count("both away") == 2


@pytest.mark.parametrize("options", [{"seconds": 0}, {"seconds": 200, "minutes": 3}], ids=["untimed", "capped"])
async def test_a_student_who_was_kept_waiting_beats_the_no_show_on_the_board_and_in_the_standings(room, options):
    await begin(room, room.students[:2], "checkers", **options)
    away = room.board.player
    [waiting] = {"Ada", "Ben"} - {away}
    await play(room, lambda: not live_boards(room), away=[away], slips=0)
    assert f"{waiting} wins!" in room.board.text
    assert f"{waiting} beat {away}" in await table(room)
    assert (await table(room)).count("parked") == 1


@pytest.mark.parametrize("game", ["tictac", "checkers"])
@pytest.mark.parametrize(
    "options",
    [{"seconds": 0}, {"minutes": 10, "rounds": 4}, {"minutes": 3, "seconds": 0}, {"minutes": 2, "seconds": 600}],
)
async def test_two_no_shows_both_lose_whatever_the_clock_and_cap(room, game, options):
    await begin(room, room.students[:2], game, **options)
    await room.wait(700)
    assert [(await table(room)).count(words) for words in ("both away", "parked", " beat ")] == [1, 2, 0]


async def test_a_knockout_too_long_for_the_lesson_says_how_long_it_needs(room):
    await room.teach("class student", student=room.students[0], extra_time="×2")
    refused(await begin(room, room.students, format="knockout", minutes=6), "at least 9 minutes")
    await room.teach("tournament start", minutes=9)
    await play(room, over(room), slips=1)
    assert text(room.showing("the podium")[0]).count("🥇") == 1


async def test_a_cap_waits_for_a_board_that_discord_will_not_draw(room):
    await begin(room, room.students[:2], "checkers", minutes=4)
    for _ in range(2):
        await room.turn()
    room.env.inject_error("PATCH", "/channels/*", status=503, times=None)
    await room.wait(600)
    room.env.backend.faults.clear()
    await room.wait(31)
    assert len(live_boards(room)) == 1
    assert room.count("attempts", "mark = 'timeout'") == 1


async def test_at_a_silent_table_the_cap_cuts_no_clock_and_waits_for_the_second_player(room):
    await begin(room, room.students[:2], minutes=2, seconds=120)
    away = room.board.player
    [waiting] = {"Ada", "Ben"} - {away}
    await room.wait(119)
    assert room.board.player == away
    assert room.count("attempts") == 0
    await room.wait(40)
    await room.turn()
    await room.wait(5)
    assert f"{waiting} beat {away}" in await table(room)


@pytest.mark.parametrize("commands", [["class pause", "class resume"], ["class stop"]])
async def test_a_teachers_command_does_not_let_a_no_show_win(room, commands):
    await begin(room, room.students[:2], format="knockout", minutes=2)
    await room.wait(85)
    for command in commands:
        reply = said(await room.teach(command, **{"match": "1"} if "stop" in command else {}))
    assert ("both lose" in reply) == ("class stop" in commands)
    await room.wait(180)
    assert "both away" in await table(room)
    assert "🥇" not in text(room.showing("the podium")[0])


async def test_a_tap_while_a_no_show_is_being_confirmed_keeps_the_match_alive(room, monkeypatch):
    await begin(room, room.students[:2], seconds=0)

    async def tap_meanwhile(*_):
        await room.bot.db.run(lambda tx: mark_present(tx, matches.get(tx, 1), 0))

    monkeypatch.setattr(room.bot.sender, "is_deleted", tap_meanwhile)
    await room.wait(400)
    assert "Pass" in room.board.buttons
    assert room.count("timers", "job = 'clock'") == 1
