"""An answer that was just shown counts for nothing, anywhere."""

from tests.flows.kit import give_deck, private, said, text
from tests.reading import Board


async def test_a_sum_repeated_through_review_earns_no_point_homework_or_level(room):
    ada, ben = room.students[:2]
    await room.teach("class homework set", right=40)
    await room.start(ada, ben, deck="larger-integers")
    await room.turn(off=1)
    await room.slash(ada, "resign")
    for off in [0] * 20 + [1]:
        screen = (await ada.click(room.message, label="Review")).response
        await ada.click(screen, label="Practise these")
        assert "not counted" in text(screen)
        for _ in range(2):
            await room.fill_in(ada, screen, "Answer", Board(text(screen), {}).answer + off)
        await room.wait(5)
    assert room.count("marked") == 1
    assert "0 of 40" in private(await room.slash(ada, "homework"))
    assert "Too few cards to say** · 2" in private(await room.teach("class levels"))


async def test_the_only_card_of_a_deck_is_not_counted_under_its_own_worked_answer(room):
    ada = room.students[0]
    await give_deck(room, ["63 - 29"])
    assert "not counted" not in said(await room.slash(ada, "practice", deck="Mine"))
    assert "not counted" in await room.try_once(ada, None)
    await room.slash(ada, "answer", value="34")
    assert room.sql("SELECT mark, helped FROM attempts") == [("pass", 0), ("right", 1)]


async def test_a_card_whose_answer_is_still_on_the_board_earns_its_square_and_nothing_else(room):
    ada, ben = room.students[:2]
    await give_deck(room, ["63 - 29"])
    await room.start(ada, ben, deck="Mine")
    await room.slash(ada, "pass")
    await room.turn(square=1)
    await room.turn(square=2)
    assert room.board.squares == [3, 4, 5, 6, 7, 8, 9]
    assert room.sql("SELECT mark, steal FROM marked") == [("pass", 0), ("right", 1)]


async def test_the_cards_that_will_come_back_are_listed_without_their_answers(room):
    screen = await room.practise(room.students[0], 0, 10, deck="two-digits")
    assert "=" not in screen.partition("These will come back")[2]


async def test_practice_does_not_open_on_a_card_whose_answer_the_board_has_just_printed(room):
    ada, ben = room.students[:2]
    for _ in range(8):
        await room.start(ada, ben, deck="7-times-table")
        printed = room.board.card
        await room.turn(off=1)
        await room.slash(ada, "resign")
        assert Board(said(await room.slash(ada, "practice", deck="7-times-table")), {}).card != printed
        await room.practise(ada, 10, deck="7-times-table")
