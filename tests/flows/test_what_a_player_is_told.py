"""What a board, a home screen or the words say is true of whoever reads it."""

import io

import pytest
from PIL import Image

from bot.files.tiles import picture_of
from bot.views.common.tiles import SQUARES
from tests.flows.kit import private, refused, said, text
from tests.flows.tournament_kit import begin, live_boards


async def words_for(room, who):
    return private(await room.slash(who, "board", words=True))


async def test_a_steal_that_was_lined_up_is_accounted_for_after_a_miss_and_after_a_win(room):
    ada, ben = room.students[:2]
    await room.start(ada, ben)
    assert "Ben: tap to line up a steal" in room.board.text
    await room.slash(ben, "steal", value=str(room.board.answer))
    await room.turn(off=1)
    assert "No pass, so no steal" in room.board.text
    assert "Ben's secret answer was right" in await words_for(room, ben)
    for square in (1, 4, 2, 5):
        await room.turn(square=square)
        assert "no steal" not in room.board.text
    await room.slash(ada, "steal", value=str(room.board.answer))
    await room.turn(square=3)
    assert "Ben wins" in room.board.text
    assert "Ada's secret answer was right" in room.board.text


async def test_the_new_games_timeout_is_not_how_the_old_one_ended(room):
    await room.start(*room.students[:2], best_of=3, seconds=10)
    for square in (1, 4, 2, 5, 3):
        await room.turn(square=square)
    await room.wait(12)
    result, whose, what = room.board.text.split("\n")[1:4]
    assert ("Ada won game 1" in result, "Game 2, Ben:" in whose, "Out of time" in what) == (True, True, True)


@pytest.mark.parametrize("game", ["tictac", "checkers"])
async def test_against_the_computer_the_words_have_the_students_own_result(room, game):
    ada = room.students[0]
    await room.slash(ada, f"{game} play", computer="hard")
    await room.turn(off=50)
    await room.wait(4)
    first, second, *_ = (await words_for(room, ada)).split("\n")
    assert (first.split()[:2], second.split()[0]) in [(["Ada", word], "Computer") for word in ("missed", "missed.")]


async def test_the_words_follow_a_student_to_a_new_table(room):
    ada = room.students[0]

    def last_heard():
        stored = (m for place in room.env.backend.messages.values() for m in place.values())
        return max((m for m in stored if m.is_ephemeral and m.visible_to(ada.id)), key=lambda m: m.id).content

    await ada.click((await room.slash(ada, "board", words=True)).response, label="Tell me after every move")
    await begin(room, room.students[:4])
    await room.wait(2)
    [(message, _)] = [(message, board) for message, board in live_boards(room) if "Ada" in board.text]
    assert f"This board is in <#{message.channel_id}>" in last_heard()
    await ada.slash(room.place_of(message), "board", words=True)
    await room.turn(message)
    await room.wait(1)
    assert "took square" in last_heard() or "Pick a square" in last_heard()
    assert "This board is in" not in last_heard()
    await ada.slash(room.place_of(message), "resign")
    await room.wait(1)
    assert "I will tell you of your next match" in last_heard()


async def test_a_ping_under_a_board_goes_once_both_have_come(room):
    ada, ben = room.students[:2]
    await room.slash(ada, "tictac play", opponent=ben, seconds=0)
    await ben.click(room.messages()[-1], label="Accept")
    await room.restart()
    await room.wait(600)
    assert room.showing("Your board is ready") or room.showing("Play is back on")
    for _ in range(2):
        await room.turn()
    assert room.messages()[-1].id == room.message.id


def test_an_open_square_has_its_own_ground_and_a_number_that_stands_out_from_it():
    def luminance(pixel):
        return sum(part * (value / 255) ** 2.2 for part, value in zip((0.21, 0.72, 0.07), pixel, strict=False))

    middle = Image.open(io.BytesIO(picture_of(SQUARES[7]))).crop((30, 30, 98, 98))
    pixels = [pixel for _, pixel in middle.getcolors(10_000)]
    assert {pixel[3] for pixel in pixels} == {255}
    assert (max(map(luminance, pixels)) + 0.05) / (min(map(luminance, pixels)) + 0.05) >= 4.5


async def test_a_student_who_is_knocked_out_is_not_told_that_they_are_in(room):
    await begin(room, room.students[:4], format="knockout")
    message, board = live_boards(room)[0]
    loser = room.named(board.player)
    await loser.slash(room.place_of(message), "resign")
    for _ in range(2):
        homes = {who: said(await room.slash(who, "help")) for who in room.students[:4]}
        assert "Your tournament is over" in homes.pop(loser)
        assert all("You are in the tournament" in home for home in homes.values())
        await room.wait(2)


async def test_partners_are_chosen_by_taps(room):
    ada, ben, cleo, dev = room.students[:4]

    async def choose(**chosen):
        home = (await room.slash(ada, "help")).response
        await ada.click(home, label="Tic Math Toe")
        return await ada.submit_modal(await ada.click(home, label="Partners"), {"computer": ["none"]} | chosen)

    refused(await choose(partner=[ben], opponents=[ben]), "twice")
    refused(await choose(opponents=[ben], computer=["easy"]), "not both")
    assert text((await choose(computer=["easy"])).response).count("Open seat") == 1
    invitation = (await choose(partner=[ben], opponents=[cleo])).response
    for who in (ben, cleo, dev):
        await who.click(invitation, label="Accept")
    assert all(side in room.board.text for side in ("Ada & Ben", "Cleo & Dev"))
