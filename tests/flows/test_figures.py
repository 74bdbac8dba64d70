"""Figures for teachers and parents, each worked out by hand."""

import re

import pytest

from bot.rules.calendar import DAY
from bot.views.common.naming import sort_key, told_apart
from bot.views.common.text import plain
from tests.flows.kit import give_deck, gradebook, move_to, posts, printout, private, refused, said, set_practice, text
from tests.flows.tournament_kit import begin, over, play


def words_of(html):
    return re.sub("<.*?>", "", html.replace("<td>", " "))


async def test_a_skills_bar_counts_students_and_its_line_counts_cards(open_room):
    async with open_room(6) as room:
        for student in room.students[1:]:
            await room.practise(student, 10, 20 * (student.name == "Fay"), deck="crossing-ten")
        await room.teach("class student", student=room.students[0], real_name="Ada")
        reply = await room.teach("class report")
        assert "**Crossing ten:** 50 of 70 right\n" in private(reply)
        assert "the 6 students can do each skill" in (words := reply.response.attachments[0].description)
        assert "Crossing ten: 4." in words
        assert "Percentages" not in words


async def test_cards_that_a_student_could_not_do_show_and_two_make_no_percentage(room):
    ada, ben = room.students[:2]
    await room.practise(ada, 1, deck="crossing-ten")
    for _ in range(29):
        await room.try_once(ada, None, deck="crossing-ten")
        await room.wait(1)
    await room.practise(ben, 2, deck="teens")
    hers, his = map(words_of, (await printout(room)).split("<section>")[1:])
    assert "Tried 30 cards, and got 1 right first time. Passed on 29 of them." in hers
    assert re.search(r"Learning it +1 of 30", hers)
    assert re.search(r"Not sure yet +2 of 2", his)
    assert [row["Accuracy %"] for row in (await gradebook(room)).values()] == ["3", ""]


@pytest.mark.slow
async def test_every_screen_leads_with_the_same_worst_gap(room):
    ada = room.students[0]
    await room.practise(ada, 40)
    await room.practise(ada, 0, 5, deck="teens")
    await room.slash(ada, "practice", deck="percentages-of-an-amount")
    await room.practise(ada, 0, 27, deck="percentages-of-an-amount")
    stats = await room.slash(ada, "stats")
    assert "You are learning **Percentages**" in said(stats)
    assert "Working on **Percentages**" in said(await room.teach("class report", student=ada))
    assert "Percentages (25% of 80)** · 1\nAda" in private(await room.teach("class levels"))
    assert "<ol><li><b>Percentages.</b> 0 of the last 16 were right." in await printout(room)
    assert (await gradebook(room))["Ada"]["Level"] == "Percentages"
    assert "Practice · Percentages" in private(await ada.click(stats.response, label="Practise Percentages"))


async def test_a_pinned_student_has_one_task_and_is_told_what_they_learn(room):
    ada = room.students[0]
    await room.practise(ada, 0, 5, deck="percentages-of-an-amount")
    await room.teach("class student", student=ada, deck="crossing-ten")
    await room.practise(ada, 0, 10)
    screens = "".join([await room.practise(ada, 1) for _ in range(40)])
    assert len(re.findall(r"You can do .*Crossing ten", screens)) == 1
    stats = await room.slash(ada, "stats")
    assert "working on **Crossing ten**, which your teacher chose" in said(stats)
    assert "learnt 1 skill" in said(stats)
    assert "Practice · Crossing ten" in private(await ada.click(stats.response, label="Practise those cards"))
    assert "Learnt a new skill\n**Ada**" in said(await room.teach("class leaderboard preview"))
    assert "Pinned to **Crossing ten**" in said(await room.teach("class report", student=ada))
    assert words_of(await printout(room)).count("working on") == 1


async def test_the_podium_the_debrief_and_each_students_own_line_agree(room):
    three = room.students[:3]
    await room.practise(three[0], 4)
    await begin(room, three, rounds=2, best_of=1)
    await room.wait(1)
    await room.practise(room.students[3], 2)
    await play(room, over(room), slips=0.2)
    await room.wait(5)
    podium = room.showing("the podium")[0]
    right = room.count("attempts", "mark = 'right'") - 6
    await room.practise(three[0], 1)
    assert f"**{right} answers** right" in text(podium)
    assert f"\n{right} right · " in said(await room.teacher.click(podium, label="Teacher's debrief"))
    own = [said(await student.click(podium, label="My place")) for student in three]
    assert sum(int(re.search(r"got \*\*(\d+) card", line)[1]) for line in own) == right


IN_ORDER = [
    "Ada",
    "de Vries",
    "Émile",
    "Eve",
    "Łukasz",
    "Obi",
    "O'Brien",
    "Øystein",
    "Sam 2",
    "Sam 10",
    "🌟 Zoe",
    "Вера",
    "Галя",
]


def test_names_sort_as_people_sort_them():
    assert sorted(set(IN_ORDER), key=sort_key) == IN_ORDER


@pytest.mark.parametrize("name", ["علی\u200cرضا", "श्\u200dरद्धा", "Nguyễn Thị Ánh", "𞓐𞓑𞓒", "👩\u200d🔬 Marie"])
def test_a_name_keeps_its_spelling(name):
    assert plain(f"{name}\u202e", 60) == name


def test_names_that_differ_only_in_a_vowel_sign_are_left_alone_and_none_is_cut_inside_a_letter():
    assert told_apart([(1, "राम"), (2, "रमा")], 10) == ["राम", "रमा"]
    assert told_apart([(1, "कीकीकीकीकीकीकीकी")], 10) == ["कीकीकी…की"]


async def test_every_screen_and_file_has_the_same_whole_names_in_the_same_order(room):
    long_name = "María Fernanda González de la Cruz y Etxeberria"
    real = {"zoe1": "Zoe", "e": "Émile", "sammy": "Sam Lee", "slee": "Sam Lee", "m": long_name}
    for name, real_name in real.items():
        await room.teach("class student", student=room.add_student(name), real_name=real_name)
    await room.teach("class homework set", right=3)
    names = ["Émile", long_name, "Sam Lee (sammy)", "Sam Lee (slee)", "Zoe"]
    assert list(await gradebook(room)) == names
    assert re.findall("<bdi>(.*?)</bdi>", await printout(room)) == names
    for command in ("roster", "levels", "homework status", "report"):
        screen = said(await room.teach(f"class {command}")).replace("\\", "")
        assert sorted(names, key=screen.index) == names
    choices = await room.teacher.autocomplete(room.channel, "class forget", "student", "")
    assert [choice["name"][:3] for choice in choices] == [name[:3] for name in names]


async def test_one_students_sheet_has_their_slip_and_their_missed_cards_and_nobody_else(room):
    ada, ben = room.students[:2]
    await move_to(room, ada, 4)
    await room.practise(ben, 1)
    await give_deck(room, ["27 + 15"])
    for _ in range(3):
        await room.try_once(ada, 32, deck="Mine")
    sheet = await printout(room, student=ada)
    assert (sheet.count("<section>"), sheet.count("<li>"), "Ben" in sheet) == (1, 1, False)
    advice = "0 of the last 3 were right. A repeated slip: Loses a carry, such as 27 + 15 → 32. Go over 27 + 15 = 42."
    assert f"Carrying and borrowing. {advice}" in words_of(sheet)
    refused(await room.teach("class printout", student=room.students[2]), "roster")


async def test_a_second_set_practice_waits_its_turn_and_outlives_another_deck(room):
    ada = room.students[0]
    for name, card, slip in (("One", "8 - (-4)", 4), ("Two", "27 + 15", 32)):
        await give_deck(room, [card], name)
        for _ in range(3):
            await room.try_once(ada, slip, deck=name)
    report = (await room.teach("class report")).followups[0]
    for _ in range(2):
        assert "next for Ada" in said(await set_practice(room, report, "Loses a carry", ada))
    await room.practise(ada, 2)
    assert "set earlier for Ada" in said(await set_practice(room, report, "Drops one of two minus signs", ada))
    assert "Card 3 of 10" in said(await room.slash(ada, "practice"))
    await room.practise(ada, 1, deck="teens")
    await room.practise(ada, 20)
    latest = room.sql("SELECT skill FROM attempts ORDER BY id")[-20:]
    assert latest == [("carrying-and-borrowing",)] * 10 + [("subtracting-a-negative",)] * 10
    assert "Your level" in said(await room.slash(ada, "practice"))


async def test_a_built_in_deck_cannot_be_deleted(room):
    await room.teach("class student", student=room.students[0], deck="Times tables")
    refused(await room.teach("deck delete", name="Times tables"), "Built-in")
    assert "deck: Times tables" in private(await room.teach("class roster"))


@pytest.mark.parametrize("whose", ["the class's", "their own"])
async def test_going_back_to_names_does_not_show_who_an_alias_was(room, whose):
    ada, ben = room.students[:2]

    async def use_aliases(on):
        await room.wait(1)
        if whose == "their own":
            await room.slash(ada, "me alias", on=on)
        else:
            await room.teach("class leaderboard setup", show="aliases" if on else "names")

    await use_aliases(True)
    await room.practise(ada, 3)
    await begin(room, [ada, ben])
    await room.wait(1)
    await room.turn()
    await room.slash(ben, "resign")
    await room.wait(2 * DAY)
    assert "Ada" not in text(posts(room)[0])
    await room.practise(ada, 1)
    await use_aliases(False)
    for period in ("last week", "all time"):
        seen = private(await room.slash(ben, "leaderboard", period=period))
        assert "**Someone**" in seen
        assert "Ada" not in seen
    assert "Ada" not in private(await room.slash(ben, "tournament standings"))
    assert "Ada" not in private(await room.slash(ben, "leaderboard"))
    await room.wait(7 * DAY)
    assert "Ada" not in text(posts(room)[1])
    await room.practise(ada, 1)
    assert "**Ada** · 1" in private(await room.slash(ben, "leaderboard"))


async def test_the_goal_stays_put_as_students_arrive_and_a_holiday_does_not_lower_it(open_room):
    async def goal():
        return re.search(r"goal of (\d+)", said(await room.teach("class leaderboard preview")))[1]

    async with open_room(8) as room:
        await room.practise(room.students[0], 1)
        await room.wait(2 * DAY)  # too short a week to go by
        for student in room.students:
            await room.practise(student, 8)
            assert await goal() == "100"
        await room.wait(7 * DAY)
        await room.teach("class leaderboard pause", weeks=1)
        await room.practise(room.students[0], 1)
        await room.wait(7 * DAY)
        assert await goal() == "60"


async def test_a_tie_that_holds_most_of_the_class_names_nobody(room):
    for student, right in zip(room.students, (5, 5, 5, 1), strict=True):
        await room.practise(student, right)
    post = said(await room.teach("class leaderboard preview"))
    assert "Students share the lead, with 5 points each." in post
    assert not [student for student in room.students if student.name in post]


async def test_on_a_class_deck_nobody_is_told_of_a_move_up_either(room):
    ada = room.students[0]
    await move_to(room, ada, 2)
    await room.teach("class setup", deck="crossing-ten")
    await room.practise(ada, 80)
    shown = [
        said(await room.slash(ada, "stats")),
        said(await room.teach("class leaderboard preview")),
        await printout(room),
    ]
    assert not [screen for screen in shown if "oved up" in screen or "orking on **Two" in screen]
    assert "Is working on Crossing ten, which their teacher chose" in words_of(shown[2])
