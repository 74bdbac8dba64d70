"""A check gives everyone the same cards, and shows whether they have learnt when it is done again."""

import io
import re

import pytest
from PIL import Image

from bot.rules.cards import MAP, Skill, Topic
from bot.rules.cards.skills import skill_of
from tests.flows.kit import give_deck, gradebook, new_term, payload, printout, private, refused, said, text
from tests.flows.sheet_kit import close, do_sheet, post_of, results, sit, take_check
from tests.reading import buttons_of


def cannot_do(*skills):
    return lambda card: "" if skill_of(card) in skills else card.answer


async def test_everyone_gets_the_same_cards_of_every_skill_and_sees_nothing_until_it_is_closed(room):
    ada, ben, cleo, dev = room.students
    form = await room.teacher.click((await room.teach("help")).response, label="Check")
    await room.teacher.submit_modal(form, {"deck": ["own-level"], "cards": ["20"]})
    hers, his = await take_check(room, ada), await take_check(room, ben, cannot_do(*Topic.NEGATIVES.skills[1:]))
    assert hers != his
    assert sorted(hers) == sorted(his)
    assert (len(set(hers)), set(map(skill_of, hers))) == (20, set(MAP))
    await do_sheet(cleo, await sit(room, cleo, "Check"))
    await room.teach("class student", student=dev)
    screen = await sit(room, ben, "Check")
    assert "when your teacher closes" in text(screen)
    assert not re.search(r"right|=", text(screen))
    assert "Checks" not in said(await room.slash(ben, "stats"))
    refused(await ben.click(post_of(room, "Check"), label="Teacher's results"), "teachers")
    seen = text(await results(room))
    assert all(words in seen for words in ("2 of 4 finished", "Part-way:** Cleo (5)", "Not started:** Dev"))
    assert "**Adding a negative** · 1\nBen" in seen
    assert "Subtracting a negative" not in seen
    assert "2 of 4 finished" in private(await room.teach("class now"))
    refused(await room.teach("class check"), "still open")

    await room.restart()
    screen = await close(room)
    mine = await room.every_page(ben, await ben.click(post_of(room, "Check"), label="Go over mine"))
    missed = [card for card in his if cannot_do(*Topic.NEGATIVES.skills[1:])(card) == ""]
    assert f"{20 - len(missed)} of 20 right" in mine
    assert all(f"### {card.solved}" in mine for card in missed)
    picture = await room.teacher.click(screen, label="Students by skills")
    assert Image.open(io.BytesIO(await picture.response.attachments[0].read())).format == "PNG"
    assert "Adding a negative: 1." in picture.response.attachments[0].description
    assert "`1` **Ada** · 20 of 20" in private(picture)

    assert "=" not in said(await dev.click(post_of(room, "Check"), label="Go over mine"))
    assert "Take the check" in buttons_of(payload((await room.slash(dev, "help")).response))
    await take_check(room, dev)
    assert "3 of 4 finished" in text(await results(room))
    assert "Take the check" not in buttons_of(payload((await room.slash(dev, "help")).response))


@pytest.mark.slow
async def test_again_has_like_cards_and_compares_only_those_who_took_both(room):
    ada, ben, cleo, dev = room.students
    hard = Topic.NEGATIVES.skills[2:]
    await room.teach("class check", deck="negative-numbers")
    first = await take_check(room, ada, cannot_do(*hard))
    await take_check(room, ben)
    await take_check(room, cleo, cannot_do(*MAP))
    await room.teacher.click(await close(room), label="Again")
    second = await take_check(room, ada)
    await take_check(room, ben, lambda card: "" if card == second[0] else card.answer)
    await take_check(room, dev)
    assert not set(first) & set(second)
    assert sorted((skill_of(c).key, c.op) for c in first) == sorted((skill_of(c).key, c.op) for c in second)
    await close(room)

    verdict = "**15.0 → 19.5** of 20, for the 2 students who took both. That rise is more than luck."
    assert verdict in text(await results(room))
    assert verdict in private(await room.teach("class report"))
    assert "10 → 20 of 20. That rise is more than luck" in await printout(room, student=ada)
    assert "20 → 19 of 20. For one student, that is too small to mean anything" in await printout(room, student=ben)
    assert "10 → 20 of 20" in private(await room.teach("class report", student=ada))
    book = await gradebook(room)
    cells = {name: [cell for column, cell in row.items() if column.startswith("Check")] for name, row in book.items()}
    assert cells == {
        "Ada": ["10", "10", "20", "a real rise"],
        "Ben": ["20", "20", "19", "too small to tell"],
        "Cleo": ["0", "", "", ""],
        "Dev": ["", "", "20", ""],
    }

    await room.teach("class check", again=True)
    await take_check(room, ada)
    await close(room)
    await new_term(room)
    await room.wait(5)
    assert "last check 10 → 20 of 20" in said(await room.slash(ada, "stats")).partition("Last term")[2]
    assert not room.showing("📝 Check")
    refused(await room.teach("class check", again=True), "no such check")


async def test_an_imported_deck_is_the_teachers_own_test_and_outlives_its_deck(room):
    ada = room.students[0]
    await room.teach("class student", student=ada, deck="within-5")
    await give_deck(room, ["63 - 29", "7 x 8", "8 x 7", "70 - 20"], "<b>Unit")
    await room.teach("class check", deck="<b>Unit")
    first = await take_check(room, ada)
    paper = await room.teacher.click(await close(room), label="Print a copy")
    questions, answers = (await paper.response.attachments[0].read()).decode().split("<section>")[1:]
    assert [f"{card} = ___" in questions and card.solved not in questions for card in first] == [True] * 4
    assert all(card.solved in answers for card in first)
    assert "<b>Unit" not in questions
    await room.teach("deck delete", name="<b>Unit")
    await room.teach("class check", again=True)
    assert sorted(await take_check(room, ada)) == sorted(first)


@pytest.mark.parametrize(
    ("options", "words"),
    [({"cards": 10}, "at least 18"), ({"again": True, "cards": 5}, "Leave out"), ({"deck": "x"}, "no deck")],
)
async def test_what_cannot_be_a_check_is_refused(room, options, words):
    refused(await room.teach("class check", **options), words)
    assert room.count("checks") == 0


async def test_a_pause_opens_no_sheet_and_an_erased_or_moved_student_leaves_the_results(room):
    ada, ben, cleo, _ = room.students
    other = room.guild.create_text_channel("other")
    await room.teacher.slash(other, "class separate")
    await room.teach("class check", deck="teens", cards=5)
    screen = await sit(room, cleo, "Check")
    for who in (ada, ben):
        await take_check(room, who)
    await room.teach("class pause")
    assert (await cleo.click(screen, label="Answer")).modal is None
    await room.teach("class resume")
    await room.teach("class move", student=ben, to=other)
    await ada.click((await room.slash(ada, "me erase")).response, label="Erase my data")
    assert "0 of 1 finished" in text(await results(room))
    await ben.click((await ben.slash(other, "me erase")).response, label="Erase my data")
    assert room.count("sittings") == 1


async def test_a_baseline_places_a_student(room):
    ada = room.students[0]
    await room.teach("class check")
    await take_check(room, ada, cannot_do(*Topic.FURTHER.skills))
    await room.teach("class starter")
    screen, cards = await sit(room, ada, "Starter"), []
    for _ in range(4):
        cards += await do_sheet(ada, screen, cannot_do(*Topic.FURTHER.skills))
    assert sum(skill_of(card) in (Skill.WITHIN_10, Skill.TEENS) for card in cards) <= 5
    assert said(await room.slash(ada, "stats")).count("\n🟩") >= 10
