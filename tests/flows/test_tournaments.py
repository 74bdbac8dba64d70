import re

import pytest

from bot.runner.matches import mark_present
from db import matches
from tests.flows.kit import private, refused, said, text
from tests.reading import Board


def sign_up(room):
    return next(message for message in room.messages() if re.search(r"Tournament \d+$", text(message)))


async def begin(room, players, game="tictac", **options):
    await room.teach("tournament open", game=game, **options)
    for player in players:
        await player.click(sign_up(room), label="Join")
    return await room.teach("tournament start")


def live_boards(room):
    return [(message, board) for message, board in room.boards() if board.player]


async def play(room, until, away=(), slips=0.1):
    """Everyone who is there makes one move every five seconds."""
    for _ in range(600):
        if until():
            return
        for message, board in live_boards(room):
            if board.player not in ("Computer", *away):
                await room.turn(message, off=50 * (room.dice.random() < slips))
        await room.wait(5)
    raise AssertionError("the tournament stalled")


def in_round(room, number):
    return lambda: room.showing(f"Round {number}: to your tables")


def over(room):
    return lambda: room.showing("the podium")


async def table(room):
    return private(await room.teach("tournament standings"))


@pytest.mark.parametrize(("game", "options"), [("tictac", {"best_of": 1}), ("checkers", {"rounds": 3, "minutes": 9})])
async def test_29_students_finish_a_swiss_with_latecomers_no_shows_a_pause_and_a_restart(open_room, game, options):
    async with open_room(29) as room:
        *early, late, later = room.students
        await begin(room, early, game, **options)
        assert (len(live_boards(room)), len(room.channel.threads)) == (14, 14)
        assert [room.pings(student) for student in early] == [1] * 27
        gone, dozy, keen, *_ = (room.named(b.player) for _, b in live_boards(room) if "Computer" not in b.text)
        room.guild.remove_member(gone)
        await late.click(sign_up(room), label="Join")
        await play(room, in_round(room, 2), away=[gone.name, dozy.name])
        assert (room.pings(gone), room.pings(dozy), room.pings(late)) == (1, 1, 1)

        await dozy.click(sign_up(room), label="Join")
        await later.click(sign_up(room), label="Join")
        await room.teach("class pause")
        await room.restart(downtime=1800)
        assert live_boards(room) == []
        await room.teach("class resume")
        await play(room, in_round(room, 3))
        await room.restart(downtime=600)
        await play(room, over(room))

        rounds = options.get("rounds", 4)
        assert [
            len([m for m in room.showing("to your tables") if s.mention in m.content])
            for s in (gone, dozy, later, keen)
        ] == [1, rounds - 1, rounds - 2, rounds]
        assert len(room.channel.threads) == 14
        assert room.count("matches", "ended IS NULL AND id IN (SELECT match_id FROM seats WHERE seat = 1)") == 0
        assert len(room.showing("the podium")) == len(room.showing("Tournament 1")) == 1
        full, public = await table(room), text(sign_up(room))
        assert all(student.name in full for student in room.students)
        assert f"Finished after {rounds} rounds" in public
        assert len(re.findall(r"pts? · \S+ · \d", public)) == 14
        assert gone.name not in public
        assert "You are **" in private(await later.click(sign_up(room), label="My place"))
        debrief = await room.teacher.click(room.showing("the podium")[0], label="Teacher's debrief")
        assert "28 of 29" in private(debrief)


async def test_a_knockout_draws_its_bracket_and_ends_with_one_winner(open_room):
    async with open_room(6) as room:
        assert "3 rounds" in private(await begin(room, room.students[:5], format="knockout", best_of=1))
        refused(await room.slash(room.students[5], "tournament join"), "no round left")
        await play(room, over(room))
        bracket = text(sign_up(room))
        assert all(stage in bracket for stage in ("Quarter-finals", "Semi-finals", "Final"))
        assert bracket.count("bye") == 3
        champion = re.findall(r"┴ (\w+)", bracket)[-1]
        assert re.findall(r"🥇 (\w+)", text(room.showing("the podium")[0])) == [champion]
        assert max(len(line) for block in re.findall(r"```(.*?)```", bracket, re.S) for line in block.split("\n")) <= 26


async def test_join_pressed_five_times_is_one_entry(room):
    ada = room.students[0]
    await room.teach("tournament open", game="tictac")
    presses = await room.together(*(ada.click(sign_up(room), label="Join") for _ in range(5)))
    assert ["already in" in said(press) for press in presses] == [False, True, True, True, True]
    assert sum("Welcome" in said(press) for press in presses) == 1
    await room.wait(3)
    assert "1 player so far" in text(sign_up(room))
    refused(await room.teach("tournament start"), "at least two")
    refused(await room.teach("tournament open", game="checkers"), "already has")
    await room.teach("tournament end")
    assert ("Called off" in text(sign_up(room)), room.showing("the podium")) == (True, [])


async def test_checkers_is_strict_unless_the_teacher_says_not(room):
    refused(await room.teach("tournament open", game="checkers", best_of=3), "other game")
    assert "strict" in said(await room.teach("tournament open", game="checkers"))
    await room.teach("tournament end")
    assert "strict" not in said(await room.teach("tournament open", game="checkers", strict=False))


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
    assert len(room.showing("counts as it stands.\n")) == 2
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


async def test_the_odd_student_gets_a_bye_that_scores_and_a_computer_to_play(room):
    await begin(room, room.students[:3])
    assert sum("Computer" in board.text for _, board in live_boards(room)) == 1
    assert len(re.findall(r" · 2 pts · ", await table(room))) == 1


async def test_a_casual_match_cannot_stall_a_round(room):
    ada, ben, cleo, _ = room.students
    await room.start(ada, cleo, seconds=0)
    await begin(room, [ada, ben])
    assert "tournament round has started" in room.boards()[0][1].text
    assert len(live_boards(room)) == 1
    assert room.count("results") == 0


async def test_when_everyone_is_absent_the_round_closes_and_the_tournament_ends(room):
    await begin(room, room.students)
    await room.wait(600)
    assert "nobody left to pair" in text(room.showing("the podium")[0])
    assert (await table(room)).count("both away") == 2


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
    assert (live_boards(room), room.count("attempts")) == ([], 0)
    room.env.backend.faults.clear()
    await room.restart()
    await room.wait(89)
    assert (len(live_boards(room)), len(room.channel.threads), room.count("attempts")) == (2, 2, 0)
    assert len(room.showing("to your tables")) == 1


async def test_a_reversed_result_carries_through_and_matches_under_way_stay_put(room):
    await begin(room, room.students, best_of=1)
    message, board = live_boards(room)[0]
    winner = room.named(board.player)
    for square in (1, 4, 2, 5, 3):
        await room.turn(message)
        await room.turn(message, square=square)
    loser = room.named(re.search(r"⛔ \*\*(\w+)", board.text)[1])
    await play(room, in_round(room, 2))
    under_way = [board.buttons for _, board in live_boards(room)]
    assert "**8 points**" in said(await room.slash(winner, "leaderboard"))
    await room.teach("tournament correct", student=loser, result="win", round=1)
    assert f"{loser.name} beat {winner.name}" in await table(room)
    assert "**3 points**" in said(await room.slash(winner, "leaderboard"))
    assert "**7 points**" in said(await room.slash(loser, "leaderboard"))
    assert [board.buttons for _, board in live_boards(room)] == under_way
    refused(await room.teach("tournament correct", student=loser, result="win", round=3), "no match")


async def test_the_teacher_removes_a_player_a_student_leaves_and_the_teacher_ends_early(open_room):
    async with open_room(6) as room:
        ada, ben = room.students[:2]
        await begin(room, room.students, best_of=1)
        await room.teach("tournament remove", student=ada)
        refused(await room.slash(ada, "tournament join"), "taken you out")
        await room.slash(ben, "tournament leave")
        await play(room, in_round(room, 2))
        assert (room.pings(ada), room.pings(ben), len(live_boards(room))) == (1, 1, 2)
        await room.teach("tournament end")
        assert (live_boards(room), len(room.showing("ended it early"))) == ([], 1)


async def test_a_tournament_that_loses_its_channel_ends_and_tells_the_teacher(room):
    await begin(room, room.students)
    room.env.inject_error("*", "/channels/*", status=403, code=50001, times=None)
    await room.wait(900)
    assert (room.count("seats", "live"), room.count("tournaments", "ended IS NULL")) == (0, 0)
    before = len(room.env.http_requests)
    await room.wait(3600)
    assert len(room.env.http_requests) == before
    assert "Give me" in private(await room.teach("help"))


@pytest.mark.parametrize("format", ["swiss", "knockout"])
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
        for command in ("class matches", "tournament end", "tournament standings", "class roster", "class report"):
            assert "went wrong" not in private(await room.teach(command))
        assert "119" in await table(room)
        await room.wait(2 * 86_400)
        assert len(room.showing("The week's leaderboard")) == 1


@pytest.mark.parametrize(("command", "options"), [("tournament remove", {}), ("class student", {"bench": True})])
async def test_the_student_with_the_bye_can_be_taken_out(room, command, options):
    await begin(room, room.students[:3])
    [alone] = [room.named(board.player) for _, board in live_boards(room) if "Computer" in board.text]
    assert alone.name in private(await room.teach(command, student=alone, **options))
    assert len(live_boards(room)) == 1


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


async def test_a_practice_answer_typed_as_the_round_starts_costs_nothing(room):
    await room.teach("class setup", deck="within-1000-addition")
    cards = {s.name: Board(said(await room.slash(s, "practice")), {}).answer for s in room.students[:2]}
    await begin(room, room.students[:2], deck="within-5")
    first = room.board.player
    refused(await room.slash(room.named(first), "answer", value=str(cards[first])), "costs nothing")
    assert room.count("attempts") == 0


async def test_a_teacher_can_play_but_takes_no_place_and_teacher_only_classes_rank_nobody_in_public(room):
    await room.teach("class leaderboard setup", show="teacher-only")
    await begin(room, [room.teacher, room.students[0]], best_of=1)
    await room.slash(room.students[0], "resign")
    await room.wait(3)
    assert "Teacher" not in text(room.showing("the podium")[0])
    assert "Standings" not in text(sign_up(room))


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
    assert (len(live_boards(room)), room.count("attempts", "mark = 'timeout'")) == (1, 1)


async def test_a_table_that_loses_its_thread_pings_its_players_to_the_new_board(room):
    await begin(room, room.students[:2])
    room.env.backend.delete_channel(room.channel.threads[0].id)
    await room.wait(1)
    assert (room.message.channel_id, room.pings(room.students[0])) == (room.channel.id, 2)


async def test_ending_before_anyone_has_played_a_round_does_not_crown_its_bye(room):
    await begin(room, room.students[:3], best_of=1)
    await play(room, in_round(room, 2))
    await room.teach("tournament end")
    assert ("after 1 round" in text(sign_up(room)), "4 pts" in await table(room), (await table(room)).count("bye")) == (
        True,
        False,
        1,
    )


async def test_a_knockout_ended_before_its_final_has_no_medals_and_knocks_nobody_out_on_a_tie_break(room):
    await begin(room, room.students[:3], "checkers", format="knockout")
    await room.turn(next(message for message, board in live_boards(room) if "Computer" not in board.text))
    await room.teach("tournament end")
    podium = text(room.showing("the podium")[0])
    assert "🥇" not in podium
    assert all(name in podium for name in ("Still in", "Ada", "Ben", "Cleo"))


async def test_erasing_their_data_does_not_let_a_removed_student_back_in(room):
    ada = room.students[0]
    await begin(room, room.students)
    await room.teach("tournament remove", student=ada)
    await ada.click((await room.slash(ada, "me erase")).response, label="Erase my data")
    refused(await room.slash(ada, "tournament join"), "taken you out")
    await room.teach("tournament remove", student=ada, undo=True)
    assert "You are in" in said(await room.slash(ada, "tournament join"))
    await room.teach("tournament remove", student=ada)
    await room.teach("tournament end")
    assert room.sql("SELECT state ->> 'barred' FROM tournaments") == [("[]",)]


async def test_a_correction_means_the_latest_finished_match_unless_a_round_is_given(room):
    ada = room.students[0]
    await begin(room, room.students, best_of=1)
    refused(await room.teach("tournament correct", student=ada, result="win"), "`round: 1`")
    await room.slash(ada, "resign")
    await play(room, in_round(room, 2))
    assert "Round 1 is now" in said(await room.teach("tournament correct", student=ada, result="win"))
    assert ("Ada beat" in await table(room), len(live_boards(room))) == (True, 2)
    await room.teach("tournament correct", student=ada, result="win", round=2)
    assert len(live_boards(room)) == 1


async def test_a_finished_tournament_can_be_corrected_until_the_next_has_a_round(room):
    ada, ben = room.students[:2]
    await begin(room, [ada, ben])
    await room.slash(ada, "resign")
    await room.teach("tournament open", game="checkers")
    assert "of the last tournament" in said(await room.teach("tournament correct", student=ada, result="win"))
    await room.teach("tournament end")
    assert "Ada beat Ben" in await table(room)


async def test_a_voided_final_crowns_nobody_until_it_is_corrected(room):
    await begin(room, room.students[:2], format="knockout")
    await room.turn()
    await room.teach("class stop", match="1", result="void")
    assert "🥇" not in text(room.showing("the podium")[0])
    assert "Tournament winner" not in said(await room.teach("class leaderboard preview"))
    await room.teach("tournament correct", student=room.students[1], result="win")
    await room.wait(3)
    assert "🥇 Ben" in text(room.showing("the podium")[0])


async def test_a_knockout_has_no_way_back_and_a_removed_player_is_not_still_in(open_room):
    async with open_room(8) as room:
        await begin(room, room.students, format="knockout")
        losers = [room.named(board.player) for _, board in live_boards(room)]
        for loser in losers:
            await room.slash(loser, "resign")
        refused(await room.slash(losers[0], "tournament join"), "knockout")
        removed, *others = (student for student in room.students if student not in losers)
        await room.teach("tournament remove", student=removed)
        await room.teach("tournament end")
        listed = re.search(r"Still in:\*\* (.+)", text(room.showing("the podium")[0]))[1]
        assert sorted(listed.split(", ")) == sorted(student.name for student in others)


async def test_at_a_silent_table_the_cap_cuts_no_clock_and_waits_for_the_second_player(room):
    await begin(room, room.students[:2], minutes=2, seconds=120)
    away = room.board.player
    [waiting] = {"Ada", "Ben"} - {away}
    await room.wait(119)
    assert (room.board.player, room.count("attempts")) == (away, 0)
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
    assert ("both away" in await table(room), "🥇" in text(room.showing("the podium")[0])) == (True, False)


async def test_a_tap_while_a_no_show_is_being_confirmed_keeps_the_match_alive(room, monkeypatch):
    await begin(room, room.students[:2], seconds=0)

    async def tap_meanwhile(*_):
        await room.bot.db.run(lambda tx: mark_present(tx, matches.get(tx, 1), 0))

    monkeypatch.setattr(room.bot.courier, "deleted", tap_meanwhile)
    await room.wait(400)
    assert ("Answer" in room.board.buttons, room.count("timers", "job = 'clock'")) == (True, 1)


async def test_erasing_yourself_mid_match_is_a_resignation(room):
    ada = room.students[0]
    await begin(room, room.students[:2])
    await ada.click((await room.slash(ada, "me erase")).response, label="Erase my data")
    assert "Ben wins!\nSomeone resigned." in room.board.text
