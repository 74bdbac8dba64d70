import re

import pytest

from tests.flows.kit import private, refused, said, text
from tests.flows.tournament_kit import begin, in_round, live_boards, over, play, sign_up, table
from tests.reading import sides_in


async def test_a_reversed_result_carries_through_and_matches_under_way_stay_put(room):
    await begin(room, room.students, best_of=1)
    message, board = live_boards(room)[0]
    winner = room.named(board.player)
    for square in (1, 4, 2, 5, 3):
        await room.turn(message, square=square)
    loser = room.named(sides_in(board.text)["minus"])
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
        assert room.pings(ada) == 1
        assert room.pings(ben) == 1
        assert len(live_boards(room)) == 2
        await room.teach("tournament end")
        assert live_boards(room) == []
        assert len(room.showing("ended it early")) == 1


@pytest.mark.parametrize(("command", "options"), [("tournament remove", {}), ("class student", {"bench": True})])
async def test_the_student_with_the_bye_can_be_taken_out(room, command, options):
    await begin(room, room.students[:3])
    [alone] = [room.named(board.player) for _, board in live_boards(room) if "Computer" in board.text]
    assert alone.name in private(await room.teach(command, student=alone, **options))
    assert len(live_boards(room)) == 1


async def test_ending_before_anyone_has_played_a_round_does_not_crown_its_bye(room):
    await begin(room, room.students[:3], best_of=1)
    await play(room, in_round(room, 2))
    await room.teach("tournament end")
    assert "after 1 round" in text(sign_up(room))
    assert "4 pts" not in await table(room)
    assert (await table(room)).count("bye") == 1


async def test_a_knockout_ended_before_its_final_has_no_medals_and_knocks_nobody_out_on_a_tie_break(room):
    await begin(room, room.students, "checkers", format="knockout")
    (_, decided), (just_begun, _) = live_boards(room)
    await room.slash(room.named(decided.player), "resign")
    await room.turn(just_begun, off=50)
    await room.teach("tournament end")
    podium = text(room.showing("the podium")[0])
    assert "🥇" not in podium
    assert {s.name for s in room.students if s.name not in podium.split("Still in")[1]} == {decided.player}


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
    assert "Ada beat" in await table(room)
    assert len(live_boards(room)) == 2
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


async def test_erasing_yourself_mid_match_is_a_resignation(room):
    ada = room.students[0]
    await begin(room, room.students[:2])
    await ada.click((await room.slash(ada, "me erase")).response, label="Erase my data")
    assert "Ben wins!\nSomeone resigned." in room.board.text


async def test_ending_drops_a_round_that_nobody_began_even_once_its_clocks_have_run_out(room):
    await begin(room, room.students[:3], best_of=1)
    await play(room, in_round(room, 2))
    await room.wait(100)
    await room.teach("tournament end")
    assert "after 1 round" in text(sign_up(room))
    assert "Round 2" not in await table(room)


async def test_a_result_decided_in_a_pause_shows_at_once_and_its_no_show_can_join_again(room):
    await begin(room, room.students, deck="within-20")
    message, board = live_boards(room)[0]
    await room.wait(91)
    await room.turn(message)
    await room.teach("class pause")
    await room.teach("class stop", match=str(board.match_id))
    assert f"beat {board.player}" in await table(room)
    assert "You are in" in said(await room.slash(room.named(board.player), "tournament join"))


@pytest.mark.parametrize("format", ["swiss", "knockout"])
@pytest.mark.parametrize("slip", [("class student", "bench", True, False), ("tournament remove", "undo", False, True)])
async def test_a_slip_that_is_undone_puts_the_match_back_as_it_was(room, format, slip):
    command, option, do, undo = slip
    await begin(room, room.students[:2], format=format)
    await room.turn(square=5)
    before = room.board
    assert "gone to their opponent" in private(await room.teach(command, student=room.students[0], **{option: do}))
    await room.wait(20)
    assert "their match is on" in private(await room.teach(command, student=room.students[0], **{option: undo}))
    assert room.board.buttons == before.buttons
    assert room.count("results") == 0
    await play(room, over(room))


async def semi_finals_over(room):
    """Returns a beaten semi-finalist."""
    await begin(room, room.students, format="knockout")
    losers = [room.named(board.player) for _, board in live_boards(room)]
    for loser in losers:
        await room.slash(loser, "resign")
    await room.wait(15)
    return losers[0]


async def test_a_correction_carries_into_a_final_that_has_not_begun(room):
    loser = await semi_finals_over(room)
    assert "changed to follow" in private(await room.teach("tournament correct", student=loser, result="win"))
    [(_, final)] = live_boards(room)
    assert loser.name in final.text


async def test_a_correction_after_the_final_has_begun_is_noted_on_the_bracket(room):
    loser = await semi_finals_over(room)
    await room.turn()
    assert "already begun" in private(await room.teach("tournament correct", student=loser, result="win"))
    await room.wait(3)
    assert "corrected after" in text(sign_up(room))
    assert loser.name not in room.board.text


@pytest.mark.parametrize("delay", [0, 60])
async def test_a_removed_semi_finalist_who_is_put_back_and_corrected_is_not_beaten_by_a_bye(room, delay):
    ada = room.students[0]
    await begin(room, room.students, format="knockout")
    [other] = [board for _, board in live_boards(room) if "Ada" not in board.text]
    await room.slash(room.named(other.player), "resign")
    await room.teach("tournament remove", student=ada)
    await room.wait(delay)
    await room.teach("tournament remove", student=ada, undo=True)
    await room.teach("tournament correct", student=ada, result="win")
    await room.wait(40)
    [(_, final)] = live_boards(room)
    assert "Ada" in final.text


async def test_a_student_who_left_the_sign_up_while_on_the_bench_can_play_once_it_is_lifted(room):
    ada, ben = room.students[:2]
    await room.teach("tournament open", game="tictac")
    await room.slash(ada, "tournament join")
    await room.teach("class student", student=ada, bench=True)
    await room.slash(ada, "tournament leave")
    await room.teach("class student", student=ada, bench=False)
    for student in (ada, ben):
        await room.slash(student, "tournament join")
    assert "with 2 players" in said(await room.teach("tournament start"))


async def test_a_late_undo_says_that_the_match_stays_lost(room):
    ada = room.students[0]
    await begin(room, room.students, best_of=1)
    await room.teach("tournament remove", student=ada)
    await play(room, in_round(room, 2))
    assert "round 1 match, so that stays a loss" in private(
        await room.teach("tournament remove", student=ada, undo=True)
    )


async def test_a_correction_names_the_opponent_the_old_result_and_a_student_who_still_sits_out(room):
    await begin(room, room.students, best_of=1)
    board = live_boards(room)[0][1]
    away, rival = sides_in(board.text).values()
    away, rival = (away, rival) if away == board.player else (rival, away)
    await play(room, in_round(room, 2), away=[away])
    reply = private(await room.teach("tournament correct", student=room.named(away), result="draw"))
    assert f"Round 1 is now **a draw** for {away}, against {rival}. It was a loss. {away} is still sitting out" in reply


async def test_a_bye_can_be_corrected_counts_in_the_tie_break_and_is_never_a_win_for_the_computer(room):
    await begin(room, room.students[:3], minutes=9)
    [(message, board)] = [(message, board) for message, board in live_boards(room) if "Computer" in board.text]
    alone = room.named(board.player)
    await play(room, in_round(room, 2), slips=0.7)
    assert f"{alone.name} had a bye" in text(message)
    assert "wins" not in text(message)
    assert re.search(rf"{alone.name} · 2 pts · [1-9]\d*% right · opponents scored 2", await table(room))
    refused(await room.teach("tournament correct", student=alone, result="draw"), "cannot be a draw")
    assert "who had a bye. It was a win" in private(
        await room.teach("tournament correct", student=alone, result="void")
    )
    assert f"{alone.name} · 0 pts" in await table(room)
    await room.teach("tournament correct", student=alone, result="win")
    assert f"{alone.name} · 2 pts" in await table(room)


async def test_keeping_two_students_apart_says_when_they_are_playing_each_other(room):
    ada, ben, cleo, _ = room.students
    await room.start(ada, ben)
    assert "playing together now**, in Match 1" in private(await room.teach("class apart", first=ada, second=ben))
    assert "now" not in private(await room.teach("class apart", first=ada, second=cleo))
