import re

import pytest

from tests.flows.kit import private, refused, said, text
from tests.flows.tournament_kit import begin, in_round, live_boards, over, play, sign_up, table
from tests.reading import Board


@pytest.mark.slow
@pytest.mark.parametrize(("game", "options"), [("tictac", {"best_of": 1}), ("checkers", {"rounds": 3, "minutes": 9})])
async def test_29_students_finish_a_swiss_with_latecomers_no_shows_a_pause_and_a_restart(open_room, game, options):
    async with open_room(29) as room:
        *early, late, later = room.students
        await begin(room, early, game, **options)
        assert len(live_boards(room)) == 14
        assert len(room.channel.threads) == 14
        assert [room.pings(student) for student in early] == [1] * 27
        gone, dozy, keen, *_ = (room.named(b.player) for _, b in live_boards(room) if "Computer" not in b.text)
        room.guild.remove_member(gone)
        await late.click(sign_up(room), label="Join")
        await play(room, in_round(room, 2), away=[gone.name, dozy.name])
        assert room.pings(gone) == 1
        assert room.pings(dozy) == 1
        assert room.pings(late) == 1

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
        assert len(room.channel.threads) == 14 + 1  # tables, and the projector
        assert room.count("matches", "ended IS NULL AND id IN (SELECT match_id FROM seats WHERE seat = 1)") == 0
        assert len(room.showing("the podium")) == len(room.showing("Tournament 1")) == 1
        full, public = await table(room), text(sign_up(room))
        assert all(student.name in full for student in room.students)
        assert f"Finished after {rounds} rounds" in public
        assert len(re.findall(r" · \d+ points?", public)) == 14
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
    assert "Called off" in text(sign_up(room))
    assert room.showing("the podium") == []


async def test_checkers_is_strict_unless_the_teacher_says_not(room):
    refused(await room.teach("tournament open", game="checkers", best_of=3), "another game")
    assert "strict" in said(await room.teach("tournament open", game="checkers"))
    await room.teach("tournament end")
    assert "strict" not in said(await room.teach("tournament open", game="checkers", strict=False))


async def test_the_odd_student_gets_a_bye_that_scores_and_a_computer_to_play(room):
    await begin(room, room.students[:3])
    assert sum("Computer" in board.text for _, board in live_boards(room)) == 1
    assert len(re.findall(r" · 2 pts", await table(room))) == 1


async def test_a_casual_match_cannot_stall_a_round(room):
    ada, ben, cleo, _ = room.students
    await room.start(ada, cleo, seconds=0)
    await begin(room, [ada, ben])
    assert "tournament round has started" in room.boards()[0][1].text
    assert len(live_boards(room)) == 1
    assert room.count("results") == 0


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


async def test_a_finished_table_offers_practice_and_the_next_round_calls_the_student_back(room):
    ada = room.students[0]
    await begin(room, room.students, best_of=1)
    await room.slash(ada, "resign")
    [finished] = room.showing("Ada resigned")
    practice = (await ada.click(finished, label="Practise while you wait")).response
    await play(room, in_round(room, 2))
    await room.fill_in(ada, practice, "Answer", Board(text(practice), {}).answer)
    assert "Your table is ready" in text(practice)
    assert room.pings(ada) == 2
    refused(await ada.click(finished, label="Practise while you wait"), "Your match is waiting")


async def test_each_student_ends_with_what_they_did_well(room):
    await begin(room, room.students[:2], best_of=1)
    loser = room.named(({"Ada", "Ben"} - {room.board.player}).pop())
    await room.turn(square=1)
    await room.turn(square=4)
    await room.turn(square=2)
    await room.turn(square=5)
    await room.turn(square=3)
    mine = private(await loser.click(room.message, label="My place"))
    assert mine.startswith("🌟 You got **2 cards** right.\nYou are **2nd**")


async def test_a_knockout_that_holds_a_pair_kept_apart_does_not_start_and_the_teacher_is_offered_a_swiss(room):
    await room.teach("class apart", first=room.students[0], second=room.students[1])
    reply = await begin(room, room.students, format="knockout", best_of=1)
    assert "keep apart: Ada and Ben" in private(reply)
    assert live_boards(room) == []
    await room.teacher.click(reply.response, label="Start it as a Swiss")
    await play(room, over(room))
    assert not [board for _, board in room.boards() if "Ada" in board.text and "Ben" in board.text]
    assert "apart" not in "".join(map(text, room.messages()))


async def test_a_pair_kept_apart_in_the_middle_of_a_knockout_do_not_play_its_final(room):
    await begin(room, room.students, format="knockout")
    losers = [room.named(board.player) for _, board in live_boards(room)]
    first, second = (student for student in room.students if student not in losers)
    assert "still in the knockout" in private(await room.teach("class apart", first=first, second=second))
    for loser in losers:
        await room.slash(loser, "resign")
    await room.wait(15)
    public = "".join(map(text, room.messages()))
    assert "No final was decided" in public
    assert not [words for words in ("coin", "accuracy", "apart", "🥇") if words in public]


async def test_a_podium_names_everyone_who_shares_a_medal(open_room):
    async with open_room(6) as room:
        await begin(room, room.students, format="knockout")
        for _ in range(3):
            for message, board in live_boards(room):
                if "Computer" not in board.text:
                    await room.turn(message)
                    await room.turn(message)
                await room.slash(room.named(board.player), "resign")
            await room.wait(15)
        podium = text(room.showing("the podium")[0])
        assert "more" not in podium
        assert podium.count("🥇") == 1
