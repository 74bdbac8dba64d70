import re

import pytest

from bot.rules.calendar import DAY
from bot.rules.cards import Sum
from bot.rules.cards.skills import MAP, Skill, skill_of
from bot.transactions.learning import levels
from tests.flows.kit import points, posts, private, refused, said, set_practice, text
from tests.flows.tournament_kit import over, play


def skills_dealt(room, who, last=10):
    query = "SELECT a, op, b FROM attempts JOIN players p ON p.id = player_id WHERE user_id = ? ORDER BY attempts.id"
    return {skill_of(Sum(*row)) for row in room.sql(query, who.id)[-last:]}


async def change(room, button, students, skill=None):
    for student in students:
        await room.teach("class student", student=student, real_name=student.name)
    form = await room.teacher.click((await room.teach("class levels")).response, label=button)
    chosen = {"students-0": [str(student.id) for student in students]}
    return await room.teacher.submit_modal(form, chosen | ({"skill": [skill.key]} if skill else {}))


async def test_practice_places_a_student_and_every_rise_is_told_once_and_no_fall(room):
    ada, ben = room.students[:2]
    told = re.findall(r"You can do (.*)!", "".join([await room.practise(ada, 1) for _ in range(120)]))
    assert sorted(re.findall(r"\*\*(.+?)\*\*", "".join(told))) == sorted(skill.title for skill in MAP)
    screens = [await room.practise(ben, 0, 10) for _ in range(4)]
    assert not [screen for screen in screens if "can do" in screen or "easier" in screen]
    assert skills_dealt(room, ben) == {Skill.WITHIN_10}
    levels = private(await room.teach("class levels"))
    assert "Within 10 (3 + 4)** · 1\nBen" in levels
    assert "No gap has shown so far** · 1\nAda" in levels
    await room.slash(ada, "tictac play", computer="easy")
    await room.wait(8 * DAY)
    assert not [skill for skill in MAP if room.showing(skill.title)]


@pytest.mark.parametrize("contest", ["match", "tournament", "homework"])
@pytest.mark.slow
async def test_erring_on_purpose_buys_easy_practice_but_no_easy_contest(room, contest):
    ada, ben = room.students[:2]
    await room.practise(ada, 120)
    await room.practise(ada, 0, 200)
    assert Skill.WITHIN_10 in skills_dealt(room, ada, 3)
    practised = room.count("attempts")
    if contest == "homework":
        await room.teach("class homework set", right=10)
        await room.do_homework(ada, 10)
    elif contest == "match":
        await room.start(ada, ben, deck="own-level")
        await room.play_out()
    else:
        await room.teach("tournament open", game="tictac")
        for student in (ada, ben):
            await room.slash(student, "tournament join")
        await room.teach("tournament start")
        await play(room, over(room))
    hers = "SELECT skill FROM marked WHERE id > ? AND player_id = 1 AND NOT steal"
    dealt = [Skill(key) for (key,) in room.sql(hers, practised)]
    assert max(len(skill.topic.skills) - skill.step for skill in dealt) <= 2


async def test_students_with_answers_but_no_stored_level_are_placed_as_the_bot_starts(room, monkeypatch):
    monkeypatch.setattr("bot.transactions.learning.levels.MOST_IN_A_TRANSACTION", 30)
    await room.practise(room.students[0], 30)
    before = private(await room.teach("class levels"))
    room.sql("DELETE FROM learners")
    await room.restart()
    await room.wait(1)
    assert room.count("learners") == 1
    assert private(await room.teach("class levels")) == before
    assert "Too few" not in before


async def test_a_round_is_seated_with_its_levels_already_worked_out(room, monkeypatch):
    monkeypatch.setattr("bot.transactions.learning.levels.MOST_IN_A_TRANSACTION", 10)
    await room.practise(room.students[0], 10)
    await room.teach("tournament open", game="tictac")
    for student in room.students[:2]:
        await room.slash(student, "tournament join")
    room.sql("DELETE FROM learners")
    monkeypatch.delattr("bot.rules.learning.belief.Belief.after")  # only the worker's process still has it
    await room.teach("tournament start")
    await room.wait(1)
    assert room.board.player


@pytest.mark.parametrize("meanwhile", ["moved", "erased"])
async def test_a_level_that_was_worked_out_elsewhere_undoes_nothing_that_happened_meanwhile(room, meanwhile):
    ada = room.students[0]
    await room.practise(ada, 3)
    room.sql("DELETE FROM learners")
    worked_out = await room.bot.db.scan(levels.work_out, [1])
    if meanwhile == "moved":
        await change(room, "Move", [ada], Skill.CROSSING_ZERO)
    else:
        await room.teacher.click((await room.teach("class forget", student="Ada")).response, label="Erase this student")
    before = room.sql("SELECT * FROM learners")
    await room.bot.db.run(levels.keep, worked_out)
    assert room.sql("SELECT * FROM learners") == before


async def test_a_teacher_moves_pins_and_frees_many_students_at_once(room):
    ada, ben, cleo, _ = room.students
    assert "Moved 2 students (Ada, Ben)" in private(await change(room, "Move", [ada, ben], Skill.CROSSING_ZERO))
    await change(room, "Pin", [ben, cleo], Skill.TEENS)
    assert "Pinned to Teens** · 2\nBen, Cleo" in private(await room.teach("class levels"))
    for student in (ada, ben):
        await room.practise(student, 10)
    assert Skill.CROSSING_ZERO in skills_dealt(room, ada)
    assert skills_dealt(room, ben) == {Skill.TEENS}
    await change(room, "Free", [ben])
    assert re.search(r"Crossing zero \(3 − 8\)\*\* · \d\n.*Ben", private(await room.teach("class levels")))


@pytest.mark.parametrize(("include", "skill"), [(False, Skill.TEENS), (True, Skill.ADDING_NEGATIVES)])
async def test_a_pin_comes_before_a_tournaments_deck_until_the_teacher_includes_them(room, include, skill):
    ada, ben = room.students[:2]
    await room.teach("class setup", deck="two-digits")
    await change(room, "Pin", [ada], Skill.TEENS)
    opened = await room.teach("tournament open", game="tictac", deck="adding-a-negative")
    [note] = opened.followups
    assert note.ephemeral
    assert "Ada" in text(note)
    if include:
        await room.teacher.click(note, custom_id=note._message.components[0]["components"][0]["custom_id"])
    for student in (ada, ben):
        await room.slash(student, "tournament join")
    await room.teach("tournament start")
    await room.wait(1)
    for _ in range(2):
        await room.turn()
    assert [skills_dealt(room, student) for student in (ada, ben)] == [{skill}, {Skill.ADDING_NEGATIVES}]


async def test_practice_keeps_to_the_deck_that_it_names_and_follows_the_teacher(room):
    ada = room.students[0]
    await room.practise(ada, 0, 10, deck="crossing-ten")
    await room.teach("class setup", deck="two-digits")
    await room.practise(ada, 10)
    assert skills_dealt(room, ada) == {Skill.TWO_DIGITS}
    screen = (await room.slash(ada, "practice")).response
    for _ in range(10):
        await room.give_up(ada, screen)
    await room.teach("class setup", deck="teens")
    await ada.click(screen, label="Ten more")
    assert "Practice · Teens" in text(screen)
    await room.practise(ada, 3, deck="integers")
    assert "Card 4 of 10" in said(await room.slash(ada, "practice"))


async def test_a_right_answer_is_a_point_however_easy_up_to_the_days_limit(room):
    ada = room.students[0]
    await change(room, "Move", [ada], Skill.PERCENTAGES)
    await room.practise(ada, 10, deck="within-10")
    assert "10 points" in await points(room, ada)
    await room.practise(ada, 23, deck="within-10")
    assert "30 points" in await points(room, ada)


async def test_a_repeated_slip_has_a_button_that_sets_practice_on_it(room):
    ada = room.students[0]
    await room.teach("deck import", name="Mine", file=("sums.txt", b"8 - (-4)"))
    for _ in range(3):
        await room.try_once(ada, 4, deck="Mine")
        await room.wait(1)
    report = (await room.teach("class report")).followups[0]
    assert "next for Ada" in private(await set_practice(room, report, "Drops one of two minus signs", ada))
    assert "From your teacher" in await room.practise(ada, 5)
    assert skills_dealt(room, ada, 5) == {Skill.SUBTRACTING_NEGATIVES}


async def test_the_printout_has_a_page_each_and_a_new_term_keeps_levels(room):
    ada, ben = room.students[:2]
    refused(await room.teach("class printout"), "nothing to print")
    await room.teach("class student", student=ben, real_name="<b>李明 ليلى")
    await change(room, "Move", [ada], Skill.CROSSING_ZERO)
    await room.practise(ada, 10, deck="teens")
    pages = (await (await room.teach("class printout")).response.attachments[0].read()).decode()
    assert pages.count("<section") == 2
    assert "&lt;b&gt;李明 ليلى" in pages
    await room.teacher.click((await room.teach("class new-term")).response, label="Start a new term")
    await room.wait(60)
    assert room.count("attempts") == 0
    assert "10 right answers · could do 2 skills" in private(await room.slash(ada, "stats"))
    assert "Crossing zero (3 − 8)** · 1\nAda" in private(await room.teach("class levels"))
    assert b"Teens" in await (await room.slash(ada, "me data")).response.attachments[0].read()
    await ada.click((await room.slash(ada, "me erase")).response, label="Erase my data")
    await room.wait(60)
    assert room.count("learners", "id NOT IN (SELECT id FROM players WHERE user_id)") == 0
    assert "Last term" not in said(await room.slash(ada, "stats"))


async def test_the_weekly_post_names_climbers_and_bests_but_never_a_level(room):
    ada, ben = room.students[:2]
    await room.practise(ada, 0, 10, deck="teens")
    await room.practise(ben, 3, 1)
    await room.wait(7 * DAY)
    await room.practise(ada, 50, deck="teens")
    await room.practise(ben, 6)
    await room.wait(7 * DAY)
    post = text(posts(room)[-1])
    assert "Learnt a new skill\n**Ada**" in post
    assert "Ben" in post.partition("Personal bests")[2]
    assert "56 right answers" in post
    assert not [skill for skill in MAP if skill.title in post]
