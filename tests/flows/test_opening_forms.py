"""The tap that opens the form for a move."""

import pytest

from bot.rules.cards.answers import number
from tests.flows.kit import form_text, refused, said


async def under_way(room, game="tictac"):
    """Both have moved, and it is Ada's turn again."""
    await room.start(*room.students[:2], game)
    await room.turn()
    await room.turn()
    return room.students[:2]


def a_move(room):
    return number(room.board.starts[0]) if room.board.step else str(room.board.squares[0])


@pytest.mark.parametrize("game", ["tictac", "checkers"])
async def test_a_form_is_the_same_after_a_restart(room, game):
    ada, _ = await under_way(room, game)
    before = form_text(await room.tap(ada, room.message, a_move(room)))
    await room.restart()
    after = form_text(await room.tap(ada, room.message, a_move(room)))
    assert "= ?" in before
    assert before.split("ends <t:")[0] == after.split("ends <t:")[0]


async def test_only_the_player_on_turn_gets_it(room):
    _, ben = await under_way(room, "checkers")
    refused(await room.tap(ben, room.message, a_move(room)), "not your turn")
    refused(await room.tap(room.students[2], room.message, a_move(room)), "someone else's match")


@pytest.mark.parametrize(("command", "words"), [("class pause", "paused"), ("class stop", "The teacher stopped it")])
async def test_a_teachers_word_counts_before_the_board_is_redrawn(room, command, words):
    ada, _ = await under_way(room)
    room.bot.scheduler.go_offline(room.bot.db.clock())
    await room.teach(command, **{"match": "1"} if command == "class stop" else {})
    tap = await room.tap(ada, room.message, a_move(room))
    assert words in said(tap)
    assert tap._interaction.modal is None


@pytest.mark.parametrize("before_the_last_move", [True, False])
async def test_a_tap_on_the_board_sets_a_practice_aside(room, before_the_last_move):
    ada, _ = await under_way(room)
    if before_the_last_move:
        await room.turn()
    await room.slash(ada, "practice")
    if before_the_last_move:
        await room.turn()
    await room.tap(ada, room.message, a_move(room))
    assert "cannot tell which" not in said(await room.slash(ada, "answer", value="999"))
    assert room.sql("SELECT game FROM attempts WHERE answer = 999") == [("tictac",)]


async def test_opening_a_form_shows_that_a_player_whose_time_keeps_running_out_is_there(room):
    ada, ben = await under_way(room)
    for _ in range(4):
        await room.tap(ada, room.message, a_move(room))
        await room.wait(31)
        await ben.click(room.message, label="Pass")
    assert room.board.player == "Ada"
