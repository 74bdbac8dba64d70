import pytest

from bot.transactions.matches.play import mark_present
from db import matches
from tests.flows.kit import private, refused, said, text
from tests.flows.tournament_kit import begin, in_round, live_boards, over, play, sign_up, table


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
    assert (await table(room)).count("sitting out") == 1


@pytest.mark.parametrize("game", ["tictac", "checkers"])
@pytest.mark.parametrize(
    "options",
    [{"seconds": 0}, {"minutes": 10, "rounds": 4}, {"minutes": 3, "seconds": 0}, {"minutes": 2, "seconds": 600}],
)
@pytest.mark.slow
async def test_two_no_shows_both_lose_whatever_the_clock_and_cap(room, game, options):
    await begin(room, room.students[:2], game, **options)
    await room.wait(700)
    assert [(await table(room)).count(words) for words in ("both away", "sitting out", " beat ")] == [1, 2, 0]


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


async def test_one_bell_rings_for_every_table_after_a_warning_and_a_last_call_and_an_outage_costs_no_time(room):
    for student, extra_time in zip(room.students, ("×2", "untimed"), strict=False):
        await room.teach("class student", student=student, extra_time=extra_time)
    assert "2 rounds in 5 minutes" in private(await begin(room, room.students, rounds=4, minutes=5, seconds=200))
    for message, _ in live_boards(room) * 2:
        await room.turn(message, off=50)
    await room.wait(83)  # a round is 144 seconds
    assert room.showing("One minute left") == []
    await room.wait(2)
    assert len(room.showing("One minute left")) == 2
    await room.restart(downtime=1000)
    await room.wait(48)
    assert len(room.showing("Last card")) == 2
    await room.turn(live_boards(room)[0][0])
    assert len(live_boards(room)) == 1
    await room.wait(12)
    assert live_boards(room) == []
    assert len(room.showing("Level on games")) == 1
    assert len(room.showing("A draw")) == 1


@pytest.mark.slow
async def test_tables_play_game_after_game_and_a_latecomer_with_extra_time_cancels_no_round(open_room):
    async with open_room(6) as room:
        assert "3 rounds in 10 minutes" in private(await begin(room, room.students[:5], minutes=10))
        began = room.env.now()
        await room.teach("class student", student=room.students[5], extra_time="×2")
        await room.slash(room.students[5], "tournament join")
        await play(room, over(room))
        assert "after 3 rounds" in text(sign_up(room))
        assert 580 <= (room.env.now() - began).total_seconds() <= 610
        assert room.sql("SELECT max(state ->> 'played') FROM matches")[0][0] > 3


async def test_with_no_minutes_the_teacher_hears_in_private_of_an_untimed_table_that_holds_up_the_round(room):
    staff = room.guild.create_text_channel("staff")
    assert "Students can read" in private(await room.teach("class setup", staff_channel=staff))
    await begin(room, room.students[:2], seconds=0)
    for _ in range(2):
        await room.turn(off=50)
    await room.wait(330)
    assert room.messages(staff) == []
    assert "waiting for untimed table 1" in private(await room.teach("class matches"))


async def test_at_a_silent_table_the_second_player_gets_a_card_before_the_bell(room):
    await begin(room, room.students[:2], minutes=2, seconds=120)
    away = room.board.player
    [waiting] = {"Ada", "Ben"} - {away}
    await room.wait(61)
    await room.turn()
    await room.wait(60)
    assert f"{waiting} beat {away}" in await table(room)


async def test_a_knockout_too_long_for_the_lesson_says_so_on_its_sign_up_and_at_start(room):
    refused(await begin(room, room.students, format="knockout", minutes=4), "at least 5 minutes")
    await room.wait(3)
    assert "needs 5 minutes" in text(sign_up(room))
    await room.teach("tournament start", minutes=5)
    await play(room, over(room), slips=1)
    assert text(room.showing("the podium")[0]).count("🥇") == 1


async def test_a_knockouts_no_show_is_not_told_to_join(room):
    await begin(room, room.students, format="knockout")
    await room.wait(400)
    assert room.showing("Nobody seems to be here")
    assert not room.showing("tournament join")


@pytest.mark.parametrize("there", [True, False])
async def test_a_bye_is_a_win_but_a_student_who_never_came_to_it_sits_out(room, there):
    await begin(room, room.students[:3], minutes=15)
    [alone] = [room.named(board.player) for _, board in live_boards(room) if "Computer" in board.text]
    if there:
        await play(room, lambda: not any("Computer" in board.text for _, board in live_boards(room)), away=[alone.name])
        [call] = room.showing("has a bye. ")
        assert "Card 1 of 10" in private(await alone.click(call, label="Practise while you wait"))
    await play(room, in_round(room, 2), away=[alone.name])
    standings = await table(room)
    assert f"{alone.name} had a bye" in standings
    assert (f"{alone.name} (missed a match" in standings) != there
