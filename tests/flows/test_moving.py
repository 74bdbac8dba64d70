"""`/class move`."""

import csv
import io
import json
import re

import pytest

from tests.flows.kit import give_deck, move_to, private, refused, said, text
from tests.flows.tournament_kit import begin


@pytest.fixture
async def other(room):
    channel = room.guild.create_text_channel("set-2")
    await room.env.settle()
    await room.teacher.slash(channel, "class separate")
    return channel


async def gradebook(room, channel):
    data = await (await room.teacher.slash(channel, "class export")).response.attachments[1].read()
    return {row["Name"]: row for row in csv.DictReader(io.StringIO(data.decode("utf-8-sig")))}


async def a_few_weeks_in(room):
    ada, ben = room.students[:2]
    await move_to(room, ada, 6)
    await room.teach("class student", student=ada, real_name="Ada Lovelace", extra_time="×2")
    await room.teach("class homework set", right=5, due="tomorrow", repeat=True)
    await room.do_homework(ada, right=6, wrong=1)
    await room.win(ada, ben)
    await room.wait(10 * 86_400)
    return (await gradebook(room, room.channel))["Ada Lovelace"]


def totals(row):
    return {heading: value for heading, value in row.items() if not heading.startswith(("Homework due", "Right first"))}


@pytest.mark.slow
async def test_a_student_takes_their_level_settings_and_history_and_their_opponent_keeps_theirs(room, other):
    ada, ben = room.students[:2]
    before = await a_few_weeks_in(room)
    assert (before["Right"], before["Wins"], before["Homework done"], before["Homework set"]) == ("9", "1", "1", "2")
    bens = (await gradebook(room, room.channel))["Ben"], text((await room.slash(ben, "stats")).response)
    assert "Ada Lovelace" in private(await room.teach("class move", student=ada, to=other))
    await room.restart()
    assert totals((await gradebook(room, other))["Ada Lovelace"]) == totals(before)
    assert "time ×2" in private(await room.teacher.slash(other, "class roster"))
    assert await gradebook(room, room.channel) == {"Ben": bens[0]}
    assert text((await room.slash(ben, "stats")).response) == bens[1]
    await room.wait(14 * 86_400)
    assert (await gradebook(room, other))["Ada Lovelace"]["Homework set"] == "2"
    assert room.sql("PRAGMA foreign_key_check") == []


async def test_moving_back_undoes_a_slip(room, other):
    ada = room.students[0]
    before = await a_few_weeks_in(room)
    await room.teach("class move", student=ada, to=other)
    await room.teacher.slash(other, "class move", student=ada, to=room.channel)
    assert (await gradebook(room, room.channel))["Ada Lovelace"] == before
    assert "0 students" in private(await room.teacher.slash(other, "class roster"))


async def test_answers_that_they_gave_in_the_new_class_are_kept_too(room, other):
    ada = room.students[0]
    await room.practise(ada, right=4)
    await room.practise(ada, right=3, channel=other)
    await room.teach("class move", student=ada, to=other)
    assert (await gradebook(room, other))["Ada"]["Right"] == "7"
    assert room.sql("SELECT sum(right_answers), count(DISTINCT player_id) FROM tallies") == [(7, 1)]


@pytest.mark.slow
async def test_each_classs_new_term_clears_only_what_is_now_its_own(room, other):
    await a_few_weeks_in(room)
    await room.teach("class move", student=room.students[0], to=other)
    await new_term_in(room, other)
    row = (await gradebook(room, other))["Ada Lovelace"]
    assert (row["Right"], row["Wins"], row["Homework set"]) == ("0", "0", "0")
    assert (await gradebook(room, room.channel))["Ben"]["Losses"] == "1"


async def test_a_pin_a_bench_and_a_keep_apart_go_with_them_where_they_can(room, other):
    ada, ben = room.students[:2]
    await give_deck(room, ["1+1", "2+2"])
    await room.teach("class student", student=ada, deck="Mine", bench=True)
    await room.teach("class student", student=ben, deck="within-5")
    await room.teach("class apart", first=ada, second=ben)
    assert "no longer pinned" in private(await room.teach("class move", student=ada, to=other))
    await room.teach("class move", student=ben, to=other)
    roster = private(await room.teacher.slash(other, "class roster"))
    assert "**Ada** · on the bench · apart from Ben" in roster
    assert "**Ben** · deck: Within 5" in roster


async def test_erasing_them_afterwards_reaches_the_class_that_they_left_and_its_backups(room, other):
    await a_few_weeks_in(room)
    [(old_row,)] = room.sql("SELECT id FROM players WHERE name = 'Ada'")
    await room.teach("class move", student=room.students[0], to=other)
    question = await room.teacher.slash(other, "class forget", student=str(room.students[0].id))
    await room.teacher.click(question.response, label="Erase this student")
    assert room.count("homework_done", f"player_id = {old_row}") == room.count("players", "moved_to") == 0
    assert room.count("erased", f"player_id = {old_row}") == 1


async def test_what_is_refused_changes_nothing(room, other):
    ada, ben, cleo, dev = room.students
    role = room.guild.create_role("Maths")
    await room.teach("class setup", teacher_role=role)
    helper = room.guild.add_member(room.env.create_user("Helper"), roles=[role])
    room.allow_everyone("class")
    await room.start(ada, ben)
    refused(await room.teach("class move", student=ada, to=other), "playing Match 1")
    refused(await room.teach("class move", student=cleo, to=other), "not a student of this class")
    refused(await room.teach("class move", student=ada, to=room.channel), "same class")
    refused(await room.slash(helper, "class move", student=ada, to=other), "both classes")
    await begin(room, [cleo, dev])
    refused(await room.teach("class move", student=cleo, to=other), "tournament")
    assert room.count("players", "moved_to") == 0
    assert "0 students" in text((await room.teacher.slash(other, "class roster")).response)


async def new_term_in(room, channel):
    await room.teacher.click((await room.teacher.slash(channel, "class new-term")).response, label="Start a new term")


@pytest.mark.slow
async def test_their_totals_outlast_the_old_classs_term_and_their_own_copy_has_what_they_left(room, other):
    ada = room.students[0]
    before = await a_few_weeks_in(room)
    await room.teach("class move", student=ada, to=other)
    [copy] = json.loads(await (await room.slash(ada, "me data")).response.attachments[0].read())["classes"]
    [left] = copy["classes that you were moved from"]
    assert (len(left["results"]), left["homework"][0]["right"] >= 5) == (1, True)
    assert "0 points this week" in said(await ada.slash(other, "stats"))
    await new_term_in(room, room.channel)
    assert totals((await gradebook(room, other))["Ada Lovelace"]) == totals(before)


@pytest.mark.slow
async def test_moving_back_weeks_later_keeps_old_marks_and_excuses_the_time_away_even_if_they_played_here(room, other):
    ada = room.students[0]
    before = await a_few_weeks_in(room)
    await room.teach("class move", student=ada, to=other)
    await room.wait(7 * 86_400)
    await room.practise(ada, right=1)
    await room.teacher.slash(other, "class move", student=ada, to=room.channel)
    after = (await gradebook(room, room.channel))["Ada Lovelace"]
    assert [mark for heading, mark in after.items() if heading.startswith("Homework due")] == [
        "100",
        "0",
        "excused",
        "excused",
    ]
    assert (after["Wins"], after["Homework set"], int(after["Right"])) == ("1", "2", int(before["Right"]) + 1)


async def test_a_week_that_closed_before_they_came_does_not_gain_them(room, other):
    ada, ben = room.students[:2]
    await room.practise(ada, right=8)
    await room.practise(ben, right=3, channel=other)
    await room.wait(7 * 86_400)
    await room.teach("class move", student=ada, to=other)
    assert "Ada" not in said(await room.teacher.slash(other, "leaderboard", period="last week"))


async def test_forgetting_a_stray_entry_in_the_old_class_does_not_make_a_restore_erase_them(room, other):
    ada = room.students[0]
    await room.practise(ada, right=3)
    await room.teach("class move", student=ada, to=other)
    await room.practise(ada, right=1)
    await room.teacher.click(
        (await room.teach("class forget", student=str(ada.id))).response, label="Erase this student"
    )
    [(old_class,)] = room.sql("SELECT salt FROM classes WHERE channel_id = 0")
    assert room.count("erased_people", f"instr(spared, '{old_class}')") == 1
    assert (await gradebook(room, other))["Ada"]["Right"] == "3"


@pytest.mark.parametrize("visited", [False, True])
@pytest.mark.slow
async def test_homework_that_was_set_before_they_came_does_not_count_against_them(room, other, visited):
    ada = room.students[0]
    await room.practise(ada, 1)
    if visited:
        await ada.slash(other, "practice")
    await room.teacher.slash(other, "class homework set", right=5, repeat=True)
    await room.wait(14 * 86_400 - 60)
    await room.teach("class move", student=ada, to=other)
    await room.wait(7 * 86_400 + 120)
    row = (await gradebook(room, other))["Ada"]
    assert [mark for heading, mark in row.items() if heading.startswith("Homework due")] == ["", "excused", "0", ""]


@pytest.mark.slow
async def test_moved_into_a_new_term_their_old_one_is_a_summary_and_moving_back_undoes_that(room, other):
    ada = room.students[0]
    before = await a_few_weeks_in(room)
    await new_term_in(room, other)
    await room.wait(60)
    await room.practise(ada, 2)
    assert "now their term summary" in private(await room.teach("class move", student=ada, to=other))
    this_term, _, last_term = said(await ada.slash(other, "stats")).partition("Last term")
    assert "2 points this term\n2 right · 0 wrong" in this_term
    assert re.search("9 right answers · .*homework 1 of 2", last_term)
    await room.teacher.slash(other, "class move", student=ada, to=room.channel)
    after = (await gradebook(room, room.channel))["Ada Lovelace"]
    assert (after["Right"], after["Homework set"], after["Wins"]) == ("11", before["Homework set"], "1")
    assert room.count("term_summaries") == 0


async def test_erasing_reaches_the_answers_that_stayed_behind_in_an_old_term(room, other):
    ada = room.students[0]
    await room.practise(ada, 3)
    await new_term_in(room, other)
    await room.teach("class move", student=ada, to=other)
    assert room.count("attempts") == 3
    await ada.click((await ada.slash(other, "me erase")).response, label="Erase my data")
    assert [room.count(table) for table in ("attempts", "tallies", "term_summaries")] == [0, 0, 0]


async def test_moved_into_a_class_that_has_never_played_they_keep_the_weeks_points(room, other):
    ada = room.students[0]
    await room.practise(ada, 3)
    await room.wait(3 * 86_400)  # into the next week
    await room.practise(ada, 4)
    await room.wait(3600)
    await room.teach("class move", student=ada, to=other)
    assert "4 points" in said(await ada.slash(other, "leaderboard"))


async def test_a_move_lifts_no_bench(room, other):
    ada = room.students[0]
    await room.teach("class student", student=ada, bench=True)
    await room.teach("class move", student=ada, to=other)
    for channel in (room.channel, other):
        refused(await ada.slash(channel, "practice"), "sit out")
