"""Topics at each student's level, the picker that offers them, and the map."""

import re
from statistics import mean

import pytest

from bot.rules.cards import MAP, Skill, Topic
from bot.rules.cards.skills import skill_of
from bot.views.common.deck_picker import MORE
from tests.flows.kit import give_deck, gradebook, move_to, new_term, payload, points, private, refused, said, text
from tests.flows.tournament_kit import begin
from tests.reading import Board, parts_of


def offered(message):
    menus = [part.get("component", part) for part in parts_of(message)]
    return [option["value"] for menu in menus if "deck" in menu.get("custom_id", "") for option in menu["options"]]


@pytest.mark.parametrize("where", ["practice", "homework", "computer", "tournament"])
@pytest.mark.slow
async def test_a_topic_is_dealt_at_each_students_own_level(room, where):
    ada, ben = room.students[:2]
    await move_to(room, ada, Skill.MISSING_FACTORS.place)
    await move_to(room, ben, Skill.TABLES_2_5_10.place)
    if where == "homework":
        posted = await room.teach("class homework set", right=20, deck="times-tables")
        assert "in **Times tables**, at your own level" in said(posted)
    if where == "tournament":
        await begin(room, [ada, ben], deck="times-tables", best_of=5)
        await room.wait(1)
        await room.play_out()
    for who in (ada, ben):
        if where == "computer":
            await room.slash(who, "tictac play", computer="hard", deck="times-tables", best_of=5)
            await room.play_out()
        elif where == "homework":
            assert "Homework done!" in await room.do_homework(who, 20)
        elif where == "practice":
            await room.practise(who, 20, deck="times-tables")
    dealt = room.sql("SELECT player_id, skill FROM marked WHERE NOT steal")
    hers, his = ([Skill(key) for player, key in dealt if player == whose] for whose in (1, 2))
    assert {skill.topic for skill in hers + his} == {Topic.TABLES}
    assert mean(skill.step for skill in hers) > mean(skill.step for skill in his) + 0.5


@pytest.mark.slow
async def test_one_picker_offers_every_topic_table_and_deck_to_students_and_teachers(room):
    ada = room.students[0]
    for number in range(30):
        await give_deck(room, ["1 + 2"], f"Unit {number}")
        await room.wait(1)
    home = (await room.teach("help")).response
    forms = [
        (await room.teacher.click(home, label=label))._interaction.modal
        for label in ("Set homework", "Start a tournament")
    ]
    screen = (await room.slash(ada, "practice")).response
    first = offered(payload(screen))
    assert [offered(form) for form in forms] == [first, first]
    assert {"own-level", *(topic.value for topic in Topic), "7-times-table", "Unit 0"} <= set(first)
    await room.pick(ada, screen, MORE)
    assert {*(skill.key for skill in MAP), *(f"Unit {n}" for n in range(30))} <= set(offered(payload(screen)))
    await room.pick(ada, screen, "squares-and-roots")
    assert skill_of(Board(text(screen), {}).card) is Skill.SQUARES


async def test_a_teachers_form_keeps_its_other_choices_while_one_skill_is_picked(room):
    teacher, home = room.teacher, (await room.teach("help")).response
    form = await teacher.click(home, label="Set homework")
    chosen = {"right": ["20"], "days": ["2"], "deck": [MORE], "repeat": ["once"]}
    picker = (await teacher.submit_modal(form, chosen)).response
    assert room.count("homework") == 0
    await room.pick(teacher, picker, "crossing-ten")
    assert "**20 cards** right, from **Crossing ten**, over at least **2 days**" in text(room.messages()[-1])
    refused(await room.pick(teacher, picker, "teens"), "already has homework")

    form = await teacher.click(home, label="Start a tournament")
    chosen = {"game": ["tictac"], "minutes": ["40"], "format": ["knockout"], "deck": [MORE], "rules": ["fading"]}
    await room.pick(teacher, (await teacher.submit_modal(form, chosen)).response, "teens")
    sign_up = text(room.messages()[-1])
    assert all(words in sign_up for words in ("Teens", "fading", "40 minutes"))


async def test_the_map_names_every_skill_and_its_button_practises_the_target(room):
    ada = room.students[0]
    screens = "".join([await room.practise(ada, 1, deck="teens") for _ in range(25)])
    assert len(re.findall(r"You can do .*Teens", screens)) == 1
    await room.practise(ada, 1, 4, deck="crossing-ten")
    reply = await room.slash(ada, "stats")
    assert all(words in private(reply) for words in ("🟩 Teens", "🟨 Crossing ten", "⬜ Two digits", " not tried"))
    assert all(skill.title in said(reply) for skill in MAP)
    assert "You are learning **Crossing ten**" in said(reply)
    assert "**Teens:** 25 of 25 right" in private(await ada.click(reply.response, label="Cards I have tried"))
    await room.practise(ada, 30, deck="crossing-ten")
    await room.wait(7 * 86_400)
    await new_term(room)
    reply = await room.slash(ada, "stats")
    assert "in **Within 10**, for a ⭐" in said(reply)
    assert "Practice · Within 10" in private(await ada.click(reply.response, label="Practise Within 10"))
    assert "".join([await room.practise(ada, 1) for _ in range(9)]).count("You still know **Within 10**") == 1
    assert "🟩 Within 10 ⭐" in said(await room.slash(ada, "stats"))


async def test_the_teacher_sees_fluency_and_speed_earns_nothing(room):
    ada, ben = room.students[:2]
    for who, seconds in ((ada, 2), (ben, 25)):
        screen = (await room.slash(who, "practice", deck="tables-6-to-9")).response
        for _ in range(3):
            await room.wait(seconds)
            await room.fill_in(who, screen, "Answer", Board(text(screen), {}).answer)
    levels = (await room.teach("class levels")).response
    topic = private(await room.pick(room.teacher, levels, "times-tables"))
    assert "Ada\n3 quick · 129 not tried" in topic
    assert "Ben\n3 slow · 129 not tried" in topic
    assert [(row["Facts fluent"], row["Facts slow"]) for row in (await gradebook(room)).values()] == [
        ("3", "0"),
        ("0", "3"),
    ]
    assert ["3 points" in await points(room, who) for who in (ada, ben)] == [True, True]
    assert not room.showing("quick")


@pytest.mark.parametrize(
    ("place", "how", "subtracts"),
    [
        (7, {"computer": "easy"}, True),
        (6, {"computer": "easy"}, False),
        (7, {"computer": "easy", "subtract": False}, False),
        (7, "classmate", False),
        (7, "tournament", True),
    ],
)
@pytest.mark.slow
async def test_a_student_who_is_ready_gets_subtract_cards_in_checkers(room, place, how, subtracts):
    ada, ben = room.students[:2]
    await move_to(room, ada, place)
    if how == "classmate":
        await room.start(ada, ben, "checkers")
    elif how == "tournament":
        await begin(room, [ada, ben], "checkers")
        await room.wait(1)
    else:
        await room.slash(ada, "checkers play", **how)
    await room.restart()
    await room.play_out()
    query = "SELECT DISTINCT name FROM attempts JOIN players p ON p.id = player_id WHERE op = '-'"
    assert room.sql(query) == [("Ada",)] * subtracts


async def test_a_student_pinned_to_a_topic_moves_up_within_it(room):
    ada = room.students[0]
    await room.teach("class student", student=ada, deck="negative-numbers")
    await room.practise(ada, 40)
    assert {Skill(key) for (key,) in room.sql("SELECT skill FROM attempts")} == set(Topic.NEGATIVES.skills)
    assert "Pinned to Negative numbers" in private(await room.teach("class levels"))
