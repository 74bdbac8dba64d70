"""Lining up a steal."""

import re

import pytest

from tests.flows.kit import form_text, payload, points, private, refused

pytestmark = pytest.mark.usefixtures("match")


@pytest.fixture
async def match(room):
    await room.start(*room.students[:2], deck="within-1000")


def stored(room):
    return room.sql("SELECT name, game, mark FROM attempts t JOIN players p ON p.id = player_id ORDER BY t.id")


async def line_up(room, off=0):
    return await room.fill_in(room.students[1], room.message, "5", room.board.answer + off)


@pytest.mark.parametrize(("off", "words"), [(0, "Right! Your steal is lined up"), (1, "No classmate sees that")])
async def test_only_the_student_is_told_how_it_went_and_that_note_goes_away(room, off, words):
    before, messages, answer = payload(room.message), len(room.env.backend.messages[room.channel.id]), room.board.answer
    note = private(await line_up(room, off))
    assert words in note
    assert not re.search(rf"\b{answer}\b", note)
    await room.wait(9)
    assert payload(room.message) == before
    assert len(room.env.backend.messages[room.channel.id]) == messages
    assert stored(room) == []
    refused(await room.tap(room.students[1], room.message, 5), "one try")


@pytest.mark.parametrize("how", ["pass", "timeout"])
async def test_it_is_played_at_once_when_the_card_is_not_solved_even_after_a_restart(room, how):
    await line_up(room)
    await room.restart()
    await (room.slash(room.students[0], "pass") if how == "pass" else room.wait(61))
    assert "Ben stole it" in room.board.text
    assert room.board.player == "Ada"
    assert 5 not in room.board.squares
    assert stored(room) == [("Ada", "tictac", how), ("Ben", "tictac", "right")]


async def test_after_a_wrong_one_the_steal_opens_as_if_there_had_been_none(room):
    await line_up(room, off=1)
    await room.slash(room.students[0], "pass")
    assert "Ada passed.\nThe card is open to steal." in room.board.text
    assert room.board.player == "Ben"
    await room.turn()
    assert "Ben stole it" in room.board.text
    assert stored(room)[1:] == [("Ben", "practice", "wrong"), ("Ben", "tictac", "right")]


async def test_a_wrong_answer_keeps_its_secret_when_the_card_was_passed_while_it_was_typed(room):
    ada, ben = room.students[:2]
    first, second = [await room.tap(ben, room.message, 5) for _ in range(2)]
    await ada.click(room.message, label="Pass")
    before = payload(room.message)
    assert "The steal is open now" in private(await ben.submit_modal(first, {"value": str(room.board.answer + 1)}))
    refused(await ben.submit_modal(second, {"value": str(room.board.answer + 2)}), "one try")
    assert payload(room.message) == before


async def test_classmates_are_given_the_tip_on_every_card_that_can_be_lined_up(room):
    for square in (1, 2, 3):
        assert "line up a steal" in room.board.text
        await room.turn(square=square)
    await room.slash(room.students[1], "pass")
    assert "line up a steal" not in room.board.text


@pytest.mark.parametrize(("ada_off", "ben_off"), [(0, 0), (0, 1), (1, 0), (1, 1)])
async def test_if_the_other_side_answers_it_is_practice_and_their_open_form_is_not_stale(room, ada_off, ben_off):
    ada, answer = room.students[0], room.board.answer
    form = await room.tap(ada, room.message, 1)
    await line_up(room, ben_off)
    await ada.submit_modal(form, {"value": str(answer + ada_off)})
    assert 5 in room.board.squares
    assert ("Ben had it too" in room.board.text) == (ada_off == ben_off == 0)
    assert stored(room)[0] == ("Ben", "practice", "wrong" if ben_off else "right")


@pytest.mark.parametrize("ending", ["right", "wrong", "resigned"])
async def test_a_form_that_was_open_when_the_card_was_turned_over_counts_for_nothing(room, ending):
    ada, ben = room.students[:2]
    answer = room.board.answer
    form = await room.tap(ben, room.message, 5)
    assert "A wrong answer stays secret" in form_text(form)
    if ending == "resigned":
        await ada.click((await ada.click(room.message, label="Resign")).response, label="Yes, resign")
    else:
        await room.turn(off=ending == "wrong", square=1)
    before = payload(room.message)
    refused(await ben.submit_modal(form, {"value": str(answer)}), "Too late")
    assert payload(room.message) == before
    assert [row for row in stored(room) if row[0] == "Ben"] == []


async def test_a_form_that_was_open_when_the_card_was_passed_is_the_steal(room):
    ada, ben = room.students[:2]
    form = await room.tap(ben, room.message, 5)
    await ada.click(room.message, label="Pass")
    await ben.submit_modal(form, {"value": str(room.board.answer)})
    assert "Ben stole it" in room.board.text


async def test_the_command_lines_up_or_takes_an_open_steal_and_answer_does_neither(room):
    ada, ben = room.students[:2]
    refused(await room.slash(ada, "steal", value="1"), "your own turn")
    refused(await room.slash(ben, "answer", value=str(room.board.answer)), "not your turn")
    assert "lined up" in private(await room.slash(ben, "steal", value=str(room.board.answer), square=9))
    await room.slash(ada, "pass")
    await room.slash(ada, "pass")
    await room.slash(ben, "steal", value=str(room.board.answer), square=1)
    assert room.board.squares == [2, 3, 4, 5, 6, 7, 8]


async def test_a_resignation_loses_no_lined_up_answer(room):
    await line_up(room)
    await room.slash(room.students[0], "resign")
    assert stored(room) == [("Ben", "practice", "right")]


async def test_a_slow_command_for_the_card_before_is_not_lined_up_on_the_next(room):
    ada, ben = room.students[:2]
    earlier = room.board.answer
    await room.slash(ada, "pass")
    await room.wait(31)
    refused(await room.slash(ben, "steal", value=str(earlier)), "costs nothing")


@pytest.mark.parametrize("by", ["button", "command"])
async def test_it_keeps_how_long_it_took(room, by):
    await room.wait(7)
    await (line_up(room) if by == "button" else room.slash(room.students[1], "steal", value=str(room.board.answer)))
    await room.wait(9)
    await room.slash(room.students[0], "pass")
    assert room.sql("SELECT seconds FROM attempts WHERE steal") == [(7,)]


async def test_a_wrong_command_that_arrives_just_as_the_steal_opens_stays_secret(room):
    ada, ben = room.students[:2]
    await room.slash(ada, "pass")
    assert "The steal is open now" in private(await room.slash(ben, "steal", value=str(room.board.answer + 1)))
    assert room.board.player == "Ben"
    await room.slash(ben, "steal", value=str(room.board.answer + 1))
    assert "Not this time, Ben" in room.board.text


async def test_a_command_that_arrives_just_after_their_answer_is_told_that_it_was_late(room):
    answer = room.board.answer
    await room.turn()
    refused(await room.slash(room.students[1], "steal", value=str(answer)), "Too late")


async def test_answers_that_are_lined_up_but_not_played_keep_to_the_daily_limit_for_practice(room):
    ada, ben = room.students[:2]
    await room.slash(ada, "resign")
    await room.practise(ben, 30)
    await room.start(ada, ben)
    await room.slash(ben, "steal", value=str(room.board.answer))
    await room.turn()
    assert room.count("attempts", "steal AND mark = 'right'") == 1
    assert "30 points" in await points(room, ben)
    await room.turn()
    assert "31 points" in await points(room, ben)
