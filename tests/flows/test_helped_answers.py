"""What a hinted answer, and a card off the map, still tell us."""

import pytest

from tests.flows.kit import give_deck, gradebook, printout, private, text
from tests.reading import Board


async def test_a_slip_made_after_a_hint_is_still_taught_and_told_to_the_teacher(room):
    ada = room.students[0]
    await room.teach("class homework set", right=10, deck="subtracting-a-negative")
    screen = (await ada.click(room.messages()[-1], label="Start")).response
    for _ in range(3):
        card = Board(text(screen), {}).card
        await ada.click(screen, label="Hint")
        for value in (card.a + card.b, card.answer):
            await room.fill_in(ada, screen, "Answer", value)
            await room.wait(2)
    assert "together" in text(screen)
    assert "Drops one of two minus signs" in private(await room.teach("class levels"))
    assert "Ada · 3 of 10 done · 0 of 3 cards right first time" in private(await room.teach("class homework status"))
    report = private(await room.teach("class report"))
    assert "0 right · 0 wrong · 3 hints" in report
    assert "not played" not in report.lower()
    assert "Tried <b>3 cards</b>, and got <b>0</b> right first time. Asked for a hint on <b>3</b>" in await printout(
        room
    )


async def test_a_skill_that_is_off_the_map_can_keep_going_wrong(room):
    ada = room.students[0]
    await give_deck(room, [f"{400 + 7 * n} + {290 + n}" for n in range(15)])
    seen = "".join([await room.try_once(ada, None, deck="Mine") for _ in range(6)])
    assert "Hundreds and thousands (450 + 275)** · 1\nAda" in private(await room.teach("class levels"))
    assert "Here is how" in seen


async def test_a_card_is_never_asked_under_a_sum_that_shows_its_answer(room):
    ada = room.students[0]
    await give_deck(room, ["7 x 8", "56 / 8", "8 x 7"])
    screen = await room.practise(ada, right=1, deck="Mine")
    assert "Right!" in screen
    assert screen.count("=") == 1


async def test_a_student_who_corrects_every_miss_has_finished_but_is_not_taken_for_a_perfect_one(room):
    ada, ben = room.students[:2]
    await room.teach("class homework set", right=2, deck="two-digits")
    await room.do_homework(ben, 2)
    screen = (await ada.click(room.messages()[-1], label="Start")).response
    for _ in range(2):
        answer = Board(text(screen), {}).answer
        for value in (999, answer):
            await room.fill_in(ada, screen, "Answer", value)
    status = private(await room.teach("class homework status"))
    assert "Done** · 2\nAda · 0 of 2 cards right first time\nBen · 2 of 2 cards right first time" in status
    columns = (
        "Right",
        "Homework due 2026-01-08 (%, still open)",
        "Right first time, due 2026-01-08 (cards, still open)",
    )
    assert [[row[c] for c in columns] for row in (await gradebook(room)).values()] == [
        ["0", "100", "0"],
        ["2", "100", "2"],
    ]


@pytest.mark.parametrize("first", ["Hint", "Show me"])
@pytest.mark.parametrize("change", ["student", "teacher"])
@pytest.mark.slow
async def test_a_change_of_deck_forgets_no_hint_or_miss(room, first, change):
    ada = room.students[0]
    await give_deck(room, ["63 - 29"])
    await ada.click((await room.slash(ada, "practice", deck="Mine")).response, label=first)
    if change == "student":
        await room.slash(ada, "practice", deck="teens")
    else:
        await give_deck(room, ["63 - 29"], replace=True)
    await room.practise(ada, 1, deck="Mine")
    assert room.sql("SELECT mark, helped FROM attempts") == [({"Hint": "hint"}.get(first, "pass"), 0), ("right", 1)]


@pytest.mark.parametrize(("resumed", "seconds"), [(True, 7), (False, 4)])
async def test_a_pause_is_no_part_of_an_answers_time(room, resumed, seconds):
    ada = room.students[0]
    screen = (await room.slash(ada, "practice")).response
    await room.wait(4)
    await room.teach("class pause")
    await room.wait(60)
    if resumed:
        await room.teach("class resume")
    await room.wait(3)
    await room.fill_in(ada, screen, "Answer", Board(text(screen), {}).answer)
    await room.wait(5)
    await room.fill_in(ada, screen, "Answer", Board(text(screen), {}).answer)
    assert room.sql("SELECT seconds FROM attempts") == [(seconds,), (5,)]
