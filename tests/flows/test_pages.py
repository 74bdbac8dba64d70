"""A long list is one message, whose pages turn in place."""

import re

import pytest

from tests.flows.kit import give_deck, payload, refused, text
from tests.flows.tournament_kit import begin
from tests.reading import buttons_of


@pytest.fixture
async def large(open_room):
    async with open_room(33) as room:
        for student in room.students:
            await room.practise(student, 1)
        yield room


async def test_every_student_is_on_one_page_of_each_list(large):
    await large.teach("class leaderboard setup", show="teacher-only")
    await begin(large, large.students)
    for command, follow_ups, line in [
        ("class roster", 0, r"^\*\*(\w+(?: 2)?)\*\*$"),
        ("leaderboard", 1, r"^1st (.+) · 1$"),
        ("class report", 3, r"^\*\*(.+)\*\*\n1 right"),
        ("tournament standings", 0, r"^\d+\w\w (.+) · \d pts?"),
    ]:
        result = await large.teach(command)
        assert len(result.followups) <= follow_ups
        listed = re.findall(line, await large.every_page(large.teacher, result), re.M)
        assert sorted(listed) == sorted(student.name for student in large.students), command


async def test_pages_turn_both_ways_after_a_restart_and_follow_a_list_that_has_shrunk(large):
    roster = (await large.teach("class roster")).response
    first = text(roster)
    assert list(buttons_of(payload(roster))) == ["Next"]
    await large.restart()
    await large.teacher.click(roster, label="Next")
    assert text(roster).endswith("Page 2 of 2")
    await large.teacher.click(roster, label="Previous")
    assert text(roster) == first
    for student in large.students[:5]:
        await student.click((await large.slash(student, "me erase")).response, label="Erase my data")
    await large.teacher.click(roster, label="Next")
    assert text(roster).startswith("28 students")
    assert not buttons_of(payload(roster))


@pytest.mark.slow
async def test_a_topic_takes_the_place_of_the_levels_until_back_is_tapped(large):
    for student in large.students:
        await large.practise(student, 0, 2, deck="teens")
    levels = (await large.teach("class levels")).response
    before = text(levels)
    await large.pick(large.teacher, levels, "adding-and-subtracting")
    await large.teacher.click(levels, label="Next")
    assert re.match("Adding.*Page 2 of 2$", text(levels), re.S)
    await large.teacher.click(levels, label="Back")
    assert text(levels) == before


@pytest.mark.slow
async def test_only_a_teacher_can_turn_a_teachers_pages(room):
    for number in range(31):
        await give_deck(room, ["1+1", "2+2", "3+3", "4+4"], name=f"Deck {number:02}")
    decks = (await room.teach("deck list")).response
    await room.teacher.click(decks, label="Next")
    assert "Deck 30" in text(decks)
    room.env.backend.edit_role(room.guild.id, room.guild.roles["Staff"].id, {"permissions": 0})
    refused(await room.teacher.click(decks, label="Previous"), "Only this class's teachers")
