"""Places go by results, a bye is a win, and a medal needs an answered card."""

import re

import pytest

from tests.flows.kit import private, refused, text
from tests.flows.tournament_kit import begin, in_round, live_boards, over, play, table


def medals(room):
    return {name: medal for medal, name in re.findall(r"### ([🥇🥈🥉]) (\w+)", text(room.showing("the podium")[0]))}


def with_the_bye(room):
    return next(room.named(board.player) for _, board in live_boards(room) if "Computer" in board.text)


@pytest.mark.parametrize("practises", [True, False])
async def test_the_leader_who_had_the_bye_stays_first_when_only_round_1_counts(room, practises):
    await begin(room, room.students[:3], best_of=1)
    leader = with_the_bye(room)
    await leader.click(room.showing("has a bye. ")[0], label="Practise while you wait")
    if practises:
        await room.practise(leader, 1)
    message = next(message for message, board in live_boards(room) if "Computer" not in board.text)
    for square in (1, 2, 3, 5, 4, 6, 8, 7, 9):  # a draw
        await room.turn(message, square=square)
    await room.wait(15)
    assert "does not count" in private(await room.teach("tournament end"))
    assert f"1st {leader.name} · 2 pts" in await table(room)
    assert medals(room).get(leader.name) == ("🥇" if practises else None)
    assert bool(room.showing("A medal needs an answered card")) != practises


@pytest.mark.parametrize("size", [3, 5, 7])
@pytest.mark.slow
async def test_a_student_who_never_came_has_no_medal_however_far_byes_took_them(open_room, size):
    async with open_room(size) as room:
        await begin(room, room.students, format="knockout", best_of=1, minutes=12)
        absent = with_the_bye(room)
        await play(room, over(room), away=[absent.name])
        assert absent.name not in medals(room)
        assert "🥇" in medals(room).values()


async def test_a_knockout_of_four_has_two_bronzes_which_a_late_void_leaves(room):
    await begin(room, room.students, format="knockout", best_of=1)
    await play(room, over(room))
    before = medals(room)
    assert sorted(before.values()) == ["🥇", "🥈", "🥉", "🥉"]
    third = next(name for name, medal in before.items() if medal == "🥉")
    await room.teach("tournament correct", student=room.named(third), result="void")
    await room.wait(3)
    assert medals(room) == before


async def test_last_round_says_what_became_of_a_hold_and_undoing_it_brings_the_hold_back(room):
    await begin(room, room.students, best_of=1)
    home = (await room.teach("class now")).response
    await room.teacher.click(home, label="Hold after this round")
    await room.teacher.click(home, label="Last round")
    assert "no round to hold" in text(home)
    assert "waits for you" not in text(home)
    await room.teacher.click(home, label="Not the last round")
    assert "Round 2 waits for you" in text(home)
    await room.teacher.click(home, label="Last round")
    await play(room, over(room))
    assert not in_round(room, 2)()


@pytest.mark.parametrize("format", ["swiss", "knockout"])
async def test_two_entrants_who_are_kept_apart_do_not_start(room, format):
    ada, ben, cleo, _ = room.students
    await room.teach("class apart", first=ada, second=ben)
    refused(await begin(room, [ada, ben], format=format), "nobody would have an opponent")
    assert "You are in" in private(await room.slash(cleo, "tournament join"))


async def test_putting_back_one_of_two_says_that_their_match_waits_for_the_other(room):
    ada, ben = room.students[:2]
    await begin(room, [ada, ben], rounds=2)
    for student in (ada, ben):
        await room.teach("tournament remove", student=student)
    first = private(await room.teach("tournament remove", student=ada, undo=True))
    assert "Put them back before this round is over, and the match goes on" in first
    assert "too late" not in first
    assert "their match is on" in private(await room.teach("tournament remove", student=ben, undo=True))
    refused(await room.teach("tournament correct", student=ada, result="win"), "still being played")


async def test_practice_in_a_bye_counts_towards_a_tie_and_the_bye_is_no_loss(room):
    await begin(room, room.students[:3], rounds=1, minutes=5)
    await room.wait(2)
    bye = with_the_bye(room)
    await room.practise(bye, 9, 1)
    await room.wait(330)
    assert f"{bye.name} · 2 pts · 90% right" in await table(room)
    assert "1 lost" not in private(await room.slash(bye, "stats"))
