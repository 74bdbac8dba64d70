import io
import json

import openpyxl
import pytest

from bot.rules.calendar import DAY
from tests.flows.kit import chosen_in, give_deck, gradebook, new_term, payload, private, refused, said, text
from tests.reading import Board, buttons_of


async def marks(room):
    rows = await gradebook(room)
    return {name: [cell for column, cell in row.items() if "Homework due" in column] for name, row in rows.items()}


async def status(room):
    return (await room.teach("class homework status")).response


async def progress(room, who):
    return private(await room.slash(who, "homework"))


async def cancel(room):
    question = (await room.teach("class homework cancel")).response
    return private(await room.teacher.click(question, label="Yes, cancel it"))


async def do_homework(room, who, right):
    screen = (await who.click((await room.slash(who, "homework")).response, label="Start")).response
    cards = []
    for _ in range(right):
        cards.append(Board(text(screen), {}).card)
        await room.fill_in(who, screen, "Answer", cards[-1].answer)
    return cards


async def test_homework_from_its_post_to_the_gradebook(room):
    ada, ben, cleo, _ = room.students
    await room.teach("class student", student=cleo, real_name="Cleo Park")
    await room.teach("class homework set", right=4, days=2)
    [post] = room.messages()
    assert "**4 cards** right, at your own level, over at least **2 days**" in text(post)

    screen = (await ada.click(post, label="Start")).response
    await room.fill_in(ada, screen, "Answer", Board(text(screen), {}).answer)
    assert "1 of 4 right, on 1 of 2 days" in text(screen)
    await room.do_homework(ada, 3)
    await room.do_homework(ben, 1, 2)
    assert "Come back on another day" in private(await room.slash(ada, "homework"))
    await room.restart(downtime=DAY)
    await room.do_homework(ada, 1)
    assert "Done!" in private(await room.slash(ada, "homework"))
    status = private(await room.teach("class homework status"))
    assert "Done** · 1\nAda · 5 of 5 cards right first time\n" in status
    assert "Part-way** · 1\nBen · 1 of 4 done, on 1 of 2 days · 1 of 3 cards right first time" in status
    assert "Not started** · 1\nCleo Park" in status

    await room.wait(5.5 * DAY)
    await room.restart()
    [reminder] = room.showing("Homework is due")
    assert "<@" not in text(reminder)
    await room.wait(DAY)
    assert "This closed" in text(post)
    refused(await room.slash(ada, "homework"), "no homework")
    assert "homework 1 of 1" in private(await room.slash(ada, "stats"))
    files = (await room.teach("class export")).response.attachments
    book = openpyxl.load_workbook(io.BytesIO(await files[0].read()))
    assert [row[13:16] for row in book["Students"].values] == [
        ("Homework done", "Homework set", "Homework due 2026-01-08 (%)"),
        *((1, 1, 100), (0, 1, 25), (0, 1, 0)),
    ]
    assert await marks(room) == {"Ada": ["100"], "Ben": ["25"], "Cleo Park": ["0"]}
    [copy] = json.loads(await (await room.slash(ada, "me data")).response.attachments[0].read())["classes"]
    assert [(work["asked for"], work["right"], len(work["days"])) for work in copy["homework"]] == [(4, 5, 2)]


async def test_weekly_homework_stops_for_a_holiday_and_when_cancelled(room):
    def posted():
        return len(room.showing("📚 Homework\n"))

    await room.teach("class homework set", right=5, repeat=True, remind=False)
    refused(await room.teach("class homework set", right=9), "already has homework")
    await room.wait(7 * DAY + 60)
    assert posted() == 2
    await room.teach("class leaderboard pause", weeks=2)
    for expected in (2, 2, 3):
        await room.wait(7 * DAY)
        assert posted() == expected
    assert "not be set again" in await cancel(room)
    await room.wait(15 * DAY)
    assert posted() == 3
    assert not room.showing("Homework is due")


async def test_homework_that_cannot_be_done_is_refused(room):
    refused(await room.teach("class homework set", right=20, days=3, due="tomorrow"), "room for 2")
    refused(await room.teach("class homework set", right=20, deck="nonsense"), "deck")
    assert room.count("homework") == 0


async def test_a_decks_name_is_shown_as_it_was_typed(room):
    await give_deck(room, ["1 + 1"], name="Pick your own")
    await room.teach("class homework set", right=5, deck="Pick your own")
    assert "from **Pick your own**" in private(await room.teach("class homework status"))


async def test_a_late_joiner_owes_nothing_from_before_they_came(room):
    ada, ben = room.students[:2]
    await room.teach("class homework set", right=2, repeat=True)
    await room.do_homework(ben, 2)
    await room.wait(22 * DAY)
    await room.do_homework(ada, 5)
    assert "homework 1 of 1" in private(await room.slash(ada, "stats"))
    assert await marks(room) == {"Ada": ["", "", "", "100"], "Ben": ["100", "0", "0", ""]}


async def test_finished_homework_stays_finished_in_a_new_term_and_counts_once(room):
    ada = room.students[0]
    await room.teach("class homework set", right=5)
    await room.do_homework(ada, 5)
    await new_term(room)
    assert "5 of 5 right" in await progress(room, ada)
    await room.wait(8 * DAY)
    now, _, before = private(await room.slash(ada, "stats")).partition("Last term")
    assert "homework 1 of 1" in now
    assert "homework" not in before


async def test_late_work_is_taken_for_a_week_and_marked_late(room):
    ada, ben = room.students[:2]
    await room.teach("class homework set", right=4, deck="crossing-ten")
    for student in (ada, ben):
        await do_homework(room, student, 1)
    await room.wait(8 * DAY)
    await do_homework(room, ada, 3)
    assert "marked late" in await progress(room, ada)
    shown = text(await status(room))
    assert "This closed" in shown
    assert "Done late** · 1\nAda · 4 of 4 cards right first time" in shown
    row = (await gradebook(room))["Ada"]
    assert [row[c] for c in ("Homework done", "Homework late", "Which were late")] == ["1", "1", "due 2026-01-08"]
    await room.wait(6 * DAY)
    assert not buttons_of(payload(room.showing("This closed")[0]))
    refused(await room.teach("class homework change", due="tomorrow"), "can still be changed")
    assert "Ben · 1 of 4 done" in text(await status(room))
    assert "Late work" not in text(await status(room))


async def test_a_change_keeps_the_work_and_can_open_a_closed_homework_again(room):
    ada = room.students[0]
    await room.teach("class homework set", right=3, repeat=True, due="Friday noon")
    await room.do_homework(ada, 5)
    assert "keep the work" in private(await room.teach("class homework change", right=8, repeat=False))
    assert "5 of 8 right" in await progress(room, ada)
    await room.wait(2 * DAY)
    await room.do_homework(ada, 1)
    form = await room.teacher.click(await status(room), label="Change")
    assert chosen_in(form) == {"right": ["8"], "repeat": ["once"]}
    refusal = await room.teacher.submit_modal(form, {"due": "soon", "right": ["10"], "repeat": ["once"]})
    form = await room.teacher.click(refusal.response, label="Try again")
    await room.teacher.submit_modal(form, chosen_in(form) | {"due": "Monday 9am"})
    await room.wait(1)
    [post] = room.showing("📚 Homework\n")
    assert "**10 cards**" in text(post)
    assert "Due <t:1767603600:F>" in text(post)
    assert "Ada · 6 of 10 done · 6 of 6" in text(await status(room))


async def test_an_excused_student_is_not_marked_down(room):
    ada, ben = room.students[:2]
    await room.teach("class homework set", right=3, repeat=True)
    refused(await room.teach("class homework excuse", student=ada), "on the roster")
    await room.do_homework(ada, 1)
    await room.do_homework(ben, 3)
    assert "not count against them: Ada" in private(await room.teach("class homework excuse", student=ada))
    assert "still counts as done: Ben" in private(await room.teach("class homework excuse", student=ben))
    assert "You are excused" in await progress(room, ada)
    await room.wait(8 * DAY)
    assert await marks(room) == {"Ada": ["excused", ""], "Ben": ["100", ""]}
    assert "homework" not in private(await room.slash(ada, "stats"))
    form = await room.teacher.click(await status(room), label="Excuse")
    await room.teacher.submit_modal(form, {"students-0": [str(ada.id)], "homework": ["1"], "excuse": ["no"]})
    assert "homework 0 of 1" in private(await room.slash(ada, "stats"))


async def test_a_holiday_stops_weekly_homework_that_is_set_during_it_until_it_is_ended(room):
    await room.teach("class leaderboard pause", weeks=4)
    await room.teach("class homework set", right=5, repeat=True)
    await room.wait(16 * DAY)
    assert len(room.showing("📚 Homework\n")) == 1
    assert f"next set <t:{1767225600 + 35 * DAY}:f>" in text(await status(room))
    await room.teacher.click((await room.teach("help")).response, label="End the holiday")
    await room.wait(1)
    assert f"Due <t:{1767225600 + 21 * DAY}:F>" in text(room.showing("📚 Homework\n")[1])


async def test_a_holiday_drops_no_reminder_and_weekly_homework_can_be_stopped_in_one(room):
    await room.teach("class homework set", right=5, repeat=True)
    await room.teach("class leaderboard pause", weeks=1)
    await room.wait(6.5 * DAY)
    assert len(room.showing("Homework is due")) == 1
    await room.wait(1.5 * DAY)
    assert "not be set again" in private(await room.teach("class homework change", repeat=False))
    await room.wait(14 * DAY)
    assert len(room.showing("📚 Homework\n")) == 1


@pytest.mark.slow
async def test_homework_follows_a_replaced_deck_and_keeps_its_deck_from_being_deleted(room):
    ada = room.students[0]
    await give_deck(room, [f"{n} + 1" for n in range(30, 36)])
    await room.teach("class homework set", right=6, deck="Mine")
    await do_homework(room, ada, 2)
    await give_deck(room, [f"{n} + 2" for n in range(30, 36)], replace=True)
    assert {card.b for card in await do_homework(room, ada, 3)} == {2}
    refused(await room.teach("deck delete", name="Mine"), "homework needs this deck")
    await room.wait(8 * DAY)
    refused(await room.teach("deck delete", name="Mine"), "homework needs this deck")
    await room.wait(7 * DAY)
    assert "Deleted" in private(await room.teach("deck delete", name="Mine"))
    refused(await room.slash(ada, "homework"), "no homework")
    assert await marks(room) == {"Ada": ["83"]}


async def test_a_refused_form_opens_again_as_it_was_left(room):
    home = (await room.teach("help")).response
    mine = {"right": ["50"], "days": ["3"], "deck": ["7-times-table"], "repeat": ["weekly"]}
    refusal = await room.teacher.submit_modal(
        await room.teacher.click(home, label="Set homework"), mine | {"due": "20.01"}
    )
    refused(refusal, "a date or a time")
    await room.restart()
    form = await room.teacher.click(refusal.response, label="Try again")
    assert chosen_in(form) == mine
    assert "'value': '20.01'" in str(form._interaction.modal)
    assert "**50 cards**" in said(await room.teacher.submit_modal(form, mine | {"due": "20 January"}))
    await cancel(room)
    assert "20.01" not in str((await room.teacher.click(home, label="Set homework"))._interaction.modal)


@pytest.mark.parametrize(("command", "label"), [("new-term", "Start a new term"), ("erase", "Erase the class")])
async def test_a_confirmation_from_before_a_new_term_deletes_nothing(room, command, label):
    ada = room.students[0]
    await room.practise(ada, 3)
    old, tapped_twice = [(await room.teach(f"class {name}")).response for name in (command, "new-term")]
    await room.together(*(room.teacher.click(tapped_twice, label="Start a new term") for _ in range(2)))
    await room.practise(ada, 2)
    refused(await room.teacher.click(old, label=label), "new term has begun")
    assert (room.count("attempts"), room.count("term_summaries")) == (2, 1)
    assert "A new term has begun." in text(tapped_twice)


@pytest.mark.parametrize("by", ["student", "teacher"])
async def test_a_second_confirmation_does_not_erase_a_student_who_has_come_back(room, by):
    ada = room.students[0]
    who, label = (ada, "Erase my data") if by == "student" else (room.teacher, "Erase this student")
    await room.practise(ada, 1)
    asked = [
        await (room.slash(ada, "me erase") if who is ada else room.teach("class forget", student="Ada")) for _ in "12"
    ]
    await who.click(asked[0].response, label=label)
    await room.practise(ada, 2)
    refused(await who.click(asked[1].response, label=label), "erased already")
    assert room.count("attempts") == 2


async def test_in_a_holiday_a_change_is_to_the_next_homework_and_says_when_that_is(room):
    await room.teach("class homework set", right=5, repeat=True)
    await room.teach("class leaderboard pause", weeks=2)
    await room.wait(8 * DAY)
    monday_19th = 1767225600 + 18 * DAY + 9 * 3600
    question = (await room.teach("class homework change", due="Monday 9am")).response
    reply = private(await room.teacher.click(question, label="The one due 29 Jan"))
    assert f"next set <t:{monday_19th}:f>, and is then due <t:{monday_19th + 7 * DAY}:f>" in reply
    await room.wait(10 * DAY)
    assert len(room.showing("📚 Homework\n")) == 1
    await room.wait(DAY)
    assert len(room.showing("📚 Homework\n")) == 2


async def test_a_changed_due_time_is_by_the_classs_clock_and_gets_its_own_reminder(room):
    await room.teach("class setup", time_zone="Asia/Tokyo")
    await room.teach("class homework set", right=3, due="2026-01-05 15:00")
    await room.wait(4 * DAY)
    assert len(room.messages()) == 2
    await room.teach("class homework change", due="2026-01-09 15:00")
    assert room.sql("SELECT datetime(due, 'unixepoch') FROM homework") == [("2026-01-09 06:00:00",)]
    await room.wait(DAY)
    assert len(room.messages()) == 1
    await room.wait(3 * DAY)
    assert "<t:1767938400:R>" in text(room.messages()[1])


async def test_a_change_keeps_the_repeat_and_counts_the_days_that_have_gone(room):
    await room.teach("class homework set", right=10, days=5, repeat=True)
    refused(await room.teach("class homework change", due="2026-01-03"), "room for 3")
    await room.wait(6 * DAY)
    await room.teach("class homework change", right=8)
    await room.wait(2 * DAY)
    assert room.sql("SELECT status, json_extract(assignment, '$.right') FROM homework") == [
        ("closed", 8),
        ("open", 8),
        ("holiday", 8),
    ]


async def test_the_teacher_hears_if_next_weeks_homework_cannot_be_posted(room):
    await room.teach("class homework set", right=3, repeat=True)
    room.env.inject_error("POST", "/channels/*/messages", status=403, code=50013, times=None)
    await room.wait(8 * DAY)
    assert f"could not post the homework in {room.channel.mention}. Give me" in private(await room.teach("help"))
