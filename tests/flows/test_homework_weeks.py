"""Homework is the cards that Start deals, and each week's is the teacher's to change until its late week ends."""

import pytest

from bot.rules.calendar import DAY
from tests.flows.kit import chosen_in, gradebook, new_term, payload, private, refused, said, text
from tests.reading import Board, buttons_of

SET = 1767225600  # a Thursday, at midnight


def dues(room):
    """In days from when the first was set."""
    rows = room.sql("SELECT due, status FROM homework WHERE status NOT IN ('cancelled', 'skipped')")
    return [((due - SET) / DAY, status) for due, status in rows]


def post(room, number):
    return next(message for message in room.messages() if text(message).endswith(f"Homework {number}"))


async def answer(room, who, screen, times):
    for _ in range(times):
        await room.fill_in(who, screen, "Answer", Board(text(screen), {}).answer)


async def marks(room, name):
    return [cell for column, cell in (await gradebook(room))[name].items() if column.startswith("Homework due")]


@pytest.fixture
async def week_two(room):
    await room.teach("class homework set", right=3, repeat=True)
    await room.do_homework(room.students[0], 1)
    await room.wait(7 * DAY + 3600)
    return room


async def test_class_work_on_its_very_deck_is_not_homework_and_practice_offers_the_way_to_it(room):
    ada, ben = room.students[:2]
    await room.teach("class setup", deck="teens")
    await room.teach("class homework set", right=3, deck="teens")
    await room.win(ada, ben)
    screen = (await room.slash(ada, "practice")).response
    assert "not your homework" in text(screen)
    await answer(room, ada, screen, 2)
    assert "0 of 3 right" in private(await room.slash(ada, "homework"))
    await ada.click(screen, label="Do my homework")
    assert text(screen).startswith("Homework · Teens")
    assert "Card 1 of 10" in text(screen)
    await room.restart()
    await answer(room, ada, screen, 3)
    assert "Homework done!" in text(screen)
    assert "Do my homework" not in buttons_of(payload((await room.slash(ada, "practice", deck="teens")).response))


async def test_each_start_deals_its_own_week(week_two):
    room, ada = week_two, week_two.students[0]
    screen = (await ada.click((await room.slash(ada, "homework")).response, label="Start the earlier one")).response
    await answer(room, ada, screen, 2)
    assert await marks(room, "Ada") == ["100", ""]
    await ada.click(screen, label="Do my other homework")
    await answer(room, ada, screen, 3)
    assert await marks(room, "Ada") == ["100", "100"]
    assert "finished it late: Ada" in private(await room.teach("class homework status"))


@pytest.mark.parametrize(
    ("label", "expected"),
    [
        ("The one that closed 8 Jan", [(11, "open"), (14, "open"), (21, "holiday")]),
        ("The one due 15 Jan", [(7, "closed"), (11, "open"), (21, "holiday")]),
    ],
)
async def test_a_new_due_time_asks_which_week_it_is_for_and_moves_no_other(week_two, label, expected):
    room = week_two
    question = (await room.teach("class homework change", due="2026-01-12 00:00")).response
    await room.restart()
    assert "Changed" in private(await room.teacher.click(question, label=label))
    assert dues(room) == expected
    await room.wait(14 * DAY)
    assert dues(room)[2:] == [(21, "closed"), (28, "open"), (35, "holiday")]


async def test_a_week_that_is_extended_past_the_start_of_the_next_does_not_hold_it_up(room):
    await room.teach("class homework set", right=3, repeat=True)
    await room.teach("class homework change", due="2026-01-11 00:00")
    await room.wait(8 * DAY)
    assert dues(room) == [(10, "open"), (14, "open"), (21, "holiday")]


async def test_changing_the_next_one_moves_every_week_from_then_on(room):
    await room.teach("class homework set", right=3, repeat=True)
    status = (await room.teach("class homework status")).response
    form = await room.teacher.click(status, label="Change the next one")
    await room.teacher.submit_modal(form, {"due": "2026-01-19 00:00", "right": ["10"], "repeat": ["weekly"]})
    await room.wait(12 * DAY)
    assert dues(room) == [(7, "closed"), (18, "open"), (25, "holiday")]


async def test_a_closed_week_can_be_cancelled_alone_and_asks_first(week_two):
    room = week_two
    status = (await room.teach("class homework status")).response
    await room.teacher.click(status, label="See the one due 8 Jan")
    assert "Ada · 1 of 3 done" in text(status)
    question = (await room.teacher.click(status, label="Cancel this homework")).response
    assert "work that 1 student did on it will be lost" in text(question)
    assert list(buttons_of(payload(question))) == ["Yes, cancel it", "Keep it"]
    await room.teacher.click(question, label="Yes, cancel it")
    assert dues(room) == [(14, "open"), (21, "holiday")]


async def test_the_command_asks_too_and_an_old_question_cancels_nothing_once_the_late_week_is_over(room):
    await room.teach("class homework set", right=3, repeat=True)
    question = (await room.teach("class homework cancel")).response
    assert dues(room) == [(7, "open"), (14, "holiday")]
    await room.wait(14 * DAY + 60)
    refused(await room.teacher.click(question, label="Yes, cancel it"), "late week is over")
    assert len(dues(room)) == 4


@pytest.mark.parametrize("then", ["change", "cancel", "close", "erase"])
async def test_a_reminder_is_up_only_while_it_is_true(room, then):
    await room.teach("class homework set", right=3)
    await room.wait(6.5 * DAY)
    await room.restart()
    assert len(room.showing("Homework is due")) == 1
    if then == "change":
        await room.teach("class homework change", due="2026-01-20")
    elif then != "close":
        command, label = ("erase", "Erase the class") if then == "erase" else ("homework cancel", "Yes, cancel it")
        await room.teacher.click((await room.teach(f"class {command}")).response, label=label)
    await room.wait(DAY if then == "close" else 1)
    assert not room.showing("Homework is due")
    [left_up] = room.messages()
    assert ("Start" in buttons_of(payload(left_up))) == (then in ("change", "close"))


@pytest.mark.parametrize(("right", "mark"), [(0, ""), (1, ""), (3, "100")])
@pytest.mark.slow
async def test_a_late_joiner_can_hand_in_a_closed_one_and_is_never_marked_down_for_trying(room, right, mark):
    ada = room.students[0]
    await room.teach("class homework set", right=3)
    await room.wait(8 * DAY)
    await answer(room, ada, (await ada.click(post(room, 1), label="Start")).response, right)
    assert await marks(room, "Ada") == [mark]
    await new_term(room)
    assert not room.showing("Late work")


async def test_a_late_finisher_keeps_their_extra_answers_and_extra_answers_make_nobody_late(room):
    ada, ben = room.students[:2]
    await room.teach("class homework set", right=2)
    await room.do_homework(ben, 2)
    await room.slash(ada, "practice")
    await room.wait(8 * DAY)
    for student in (ada, ben):
        await answer(room, student, (await student.click(post(room, 1), label="Start")).response, 5)
    assert "Done** · 1\nBen" in private(await room.teach("class homework status"))
    await room.teach("class homework change", right=5)
    assert await marks(room, "Ada") == ["100"]


async def test_excusing_someone_who_has_finished_leaves_nothing_behind(room):
    ada = room.students[0]
    await room.teach("class homework set", right=2)
    await room.do_homework(ada, 2)
    await room.teach("class homework excuse", student=ada)
    await room.teach("class homework change", right=10)
    assert "Part-way** · 1\nAda" in private(await room.teach("class homework status"))


async def test_the_screens_are_true_of_two_weeks_that_are_open_at_once(room):
    ada = room.students[0]
    await room.teach("class student", student=ada)
    await room.teach("class homework set", right=6, due="Friday 3pm", repeat=True)
    await room.teach("class homework change", due="Saturday noon")
    await room.wait(2 * 86_400)
    status = (await room.teach("class homework status")).response
    assert "The one before is still open" in text(status)
    assert said(await room.slash(ada, "help")).count(" · due <t:") == 2
    await room.teacher.click(status, label="See the one due 3 Jan")
    form = await room.teacher.click(status, label="Excuse")
    assert chosen_in(form)["homework"] == ["1"]
    await room.teach("class homework excuse", student=ada)
    assert len(buttons_of(payload((await room.slash(ada, "homework")).response))) == 2


async def test_ending_a_holiday_shows_the_homework_that_it_brings_back(room):
    await room.teach("class homework set", right=6, due="Friday 3pm", repeat=True)
    await room.teach("class leaderboard pause", weeks=3)
    await room.wait(11 * 86_400)
    home = (await room.teach("help")).response
    await room.teacher.click(home, label="End the holiday")
    assert "Homework is due" in text(home)
    await room.wait(5)
    assert room.showing(f"Due <t:{1767225600 + 15 * 86_400 + 15 * 3600}:F>")
