"""A deck in a teacher's own words works wherever a deck does."""

import csv
import io
import re

import openpyxl
import pytest

from tests.flows.kit import form_text, new_term, payload, points, printout, private, refused, said, text
from tests.flows.sheet_kit import post_of, sit
from tests.flows.tournament_kit import begin
from tests.reading import buttons_of

LONG = "It is −3°C at dawn, and gets 5 degrees warmer. " + "The sun is out. " * 8 + "What is it now?"
CARDS = {
    "1/2 + 1/4": ("3/4", "Make both into quarters"),
    "Solve 2x + 3 = 11": ("4", ""),
    "=HALF(1) @everyone **now** <b?": ("0.5", "[tap](https://example.com)"),
    LONG: ("2°C", ""),
}


async def give_questions(room, cards=CARDS, name="Mine", **options):
    file = io.StringIO()
    csv.writer(file).writerows([("Question", "Answer", "Hint"), *((q, *rest) for q, rest in cards.items())])
    return await room.teach("deck import", name=name, file=("mine.csv", file.getvalue().encode()), **options)


def unescaped(screen):
    return re.sub(r"\\(.)|\u200b", r"\1", screen)


def answer_to(screen, cards=CARDS):
    """Of the card that is shown last."""
    return cards[max(cards, key=lambda question: unescaped(screen).rfind(question.removeprefix("=")))][0]


async def answer_a_sheet(who, screen, spoil=None):
    form = await who.click(screen, label="Answer")
    typed, above = {}, ""
    for part in form._interaction.modal["components"]:
        if "label" in part:
            right = answer_to(above + part["label"])
            typed[part["component"]["custom_id"]] = spoil or right
        above = part.get("content", "")
    await who.submit_modal(form, typed)
    return len(typed)


async def test_the_reply_says_how_many_answers_could_not_be_checked(room):
    reply = private(await give_questions(room))
    assert all(
        words in reply for words in ("4 cards", "1 answer checked", "3 answers could not be checked", "quarters")
    )
    assert "90 seconds" in said(await room.teach("deck show", name="Mine"))


async def test_the_teacher_picks_columns_and_a_restart_loses_nothing(room):
    file = ("a.csv", b"Wie viel ist 8 : 2?,Teile,4\nDie Haelfte von 1?,Teile,0.5")
    asked = (await room.teach("deck import", name="Meins", file=file)).response
    assert "Wie viel" in text(asked)
    assert room.count("decks") == 0
    form = await room.teacher.click(asked, label="Choose columns")
    refused(await room.teacher.submit_modal(form, {"question": ["0"], "answer": ["0"]}), "different column")
    form = await room.teacher.click(asked, label="Choose columns")
    await room.teacher.submit_modal(form, {"question": ["0"], "answer": ["2"], "hint": ["1"]})
    assert "2 cards" in text(asked)
    assert not buttons_of(payload(asked))

    asked = (await room.teach("deck import", name="Other", file=file)).response
    await room.restart()
    refused(await room.teacher.click(asked, label="Choose columns"), "no longer have that file")
    assert room.count("decks") == 1


async def test_rows_of_three_numbers_need_one_tap(room):
    asked = (await room.teach("deck import", name="Tables", file=("a.csv", b"7,8,56\n6,9,54"))).response
    await room.teacher.click(asked, label="×")
    assert "7 × 8 = 56" in text(asked)


async def test_rows_that_cannot_be_used_are_named_and_the_rest_take_one_tap(room):
    asked = (await give_questions(room, CARDS | {"Name a shape with 4 sides": ("square", "")})).response
    assert "**Row 6** (Name a shape with 4 sides \\| square): The answer is not one number" in text(asked)
    assert room.count("decks") == 0
    await room.teacher.click(asked, label="Import the other 4 cards")
    assert "Rows left out: 6." in text(asked)
    assert room.count("decks") == 1


async def test_a_deck_may_have_any_name(room):
    await give_questions(room, name=":more")
    screen = (await room.slash(room.students[0], "practice")).response
    await room.pick(room.students[0], screen, ":more")
    assert "more" in text(screen).split("\n")[0]
    refused(await give_questions(room, name=":missed-in-match"), "built-in")


@pytest.mark.parametrize("hint", ["Make both into quarters", ""])
async def test_a_miss_gets_any_hint_then_a_second_try_then_the_answer(room, hint):
    ada = room.students[0]
    await give_questions(room, {"1/2 + 1/4": ("3/4", hint)})
    screen = (await room.slash(ada, "practice", deck="Mine")).response
    assert ("Hint" in buttons_of(payload(screen))) == bool(hint)
    for typed in ("6/8", "0.75", "1/2 + 1/4"):
        refused(await room.fill_in(ada, screen, "Answer", typed), "did not count as a mistake")
    assert room.count("attempts") == 0
    await room.fill_in(ada, screen, "Answer", "2/6")
    assert "It is not 2/6. Try again." in text(screen)
    assert ("quarters" in text(screen)) == bool(hint)
    await room.fill_in(ada, screen, "Answer", ",1")
    assert "Here is the answer.\n## 1/2 + 1/4 = 3/4\nType **3/4** to go on." in text(screen)
    await room.fill_in(ada, screen, "Answer", "¾")
    assert room.sql("SELECT answer, helped FROM attempts") == [("2/6", 0), ("0.1", 1)]


async def test_a_match_with_steals_outlives_a_restart_and_its_deck(room):
    ada, ben = room.students[:2]
    await give_questions(room)
    await room.start(ada, ben, deck="Mine")
    first = room.named(room.board.player)
    second = ben if first is ada else ada
    assert "**90 s**" in form_text(await room.tap(first, room.message, 1))
    assert "lined up" in private(await room.slash(second, "steal", value=answer_to(room.board.text), square=5))
    await room.teach("deck delete", name="Mine")
    await room.restart()
    await room.slash(first, "pass")
    assert "stole it" in room.board.text
    player = room.named(room.board.player)
    assert answer_to(said(await room.slash(player, "board", words=True))) == answer_to(room.board.text)
    await room.fill_in(player, room.message, 1, "99.5")
    while room.board.player:
        await room.fill_in(
            room.named(room.board.player), room.message, room.board.squares[0], answer_to(room.board.text)
        )
    review = (await player.click(room.message, label="Review")).response
    assert "You said 99.5" in text(review)
    await player.click(review, label="Practise these")
    await room.fill_in(player, review, "Answer", answer_to(text(review)))
    assert "✅" in text(review)


@pytest.mark.parametrize("together", [False, True])
async def test_the_computer_can_play_them(room, together):
    ada = room.students[0]
    await give_questions(room)
    await room.slash(ada, "tictac play", computer="easy", deck="Mine", together=together)
    for _ in range(80):
        if room.board.player in ("Computer", None):
            await room.wait(3)
        else:
            await room.slash(ada, "pass")
    assert "Computer wins" in room.board.text


@pytest.mark.slow
async def test_they_earn_points_finish_homework_move_no_level_and_are_reported_under_their_deck(room):
    ada = room.students[0]
    await give_questions(room)
    await room.teach("class homework set", deck="Mine", right=10, due="friday 15:00")
    screen = (await ada.click((await room.slash(ada, "homework")).response, label="Start")).response
    for _ in range(30):
        if "Ten more" in buttons_of(payload(screen)):
            await ada.click(screen, label="Ten more")
        right = answer_to(text(screen))
        for typed in ["9/7", right] if right == "3/4" else [right]:
            await room.fill_in(ada, screen, "Answer", typed)
            await room.wait(2)
    [(right, tried)] = room.sql("SELECT sum(right_answers), sum(tried) FROM marked")
    assert right >= 10
    assert tried - right >= 6
    assert f"{right} points" in await points(room, ada)
    report = said(await room.teach("class report"))
    assert f"📚 Mine\n{right} of {tried} right\n**1/2 + 1/4 = 3/4**\n{tried - right} wrong" in report
    assert "Teacher's questions" not in said(await room.teach("class levels"))
    sheet = await printout(room)
    assert "Homework done: <b>1 of 1" in sheet
    assert "No gap has shown" in sheet
    assert "Can do <b>" not in sheet

    book = openpyxl.load_workbook(io.BytesIO(await (await room.teach("class export")).response.attachments[0].read()))
    rows = list(book["Answers"].iter_rows(min_row=2))
    assert {row[7].value for row in rows} == {"3/4", 4, 0.5, 2}
    assert {(row[6].data_type, row[13].value) for row in rows} == {("s", "Mine")}
    await new_term(room)
    assert f"{right} right answers" in said(await room.teach("class report", student=ada))


async def test_a_starter_fits_long_cards_into_a_form_and_its_projector_goes_over_them(room):
    ada, ben = room.students[:2]
    cards = {f"Number {n}: {LONG}"[:200]: ("2°C", "") for n in range(6)}
    await give_questions(room, cards)
    await room.teach("class starter", deck="Mine", minutes=1)
    hers, his = [await sit(room, who, "Starter") for who in (ada, ben)]
    form = await ada.click(hers, label="Answer")
    assert [part["type"] for part in form._interaction.modal["components"]] == [10, 18, 10, 18]
    await ada.submit_modal(form, {"0": "2 C", "1": "4/2"})
    assert "Now type it as a whole number" in text(hers)
    await ben.submit_modal(await ben.click(his, label="Answer"), {"0": "-8", "1": ""})
    await room.wait(70)
    await room.teacher.click(post_of(room, "Starter"), label="Reveal")
    assert "1 right" in text(post_of(room, "Starter"))
    assert "→ 2°C" in text(post_of(room, "Starter"))


async def test_a_check_is_the_teachers_own_test_and_its_words_stay_text(room):
    ada, ben = room.students[:2]
    await give_questions(room)
    await room.teach("class check", deck="Mine")
    for who, spoil in ((ada, None), (ben, "77")):
        screen = await sit(room, who, "Check")
        assert await answer_a_sheet(who, screen, spoil) == 4
    results = (await room.teacher.click(post_of(room, "Check"), label="Teacher's results")).response
    assert "**2.0** of 4" in text(results)
    assert "missed by 1" in text(results)
    paper = (await (await room.teacher.click(results, label="Print a copy")).response.attachments[0].read()).decode()
    assert "What is it now? ______" in paper
    assert "1/2 + 1/4 = ______" in paper
    assert "<b?" not in paper
    await room.teacher.click(results, label="Close it, and show answers")
    mine = said(await ben.click(post_of(room, "Check"), label="Go over mine"))
    assert "@\u200beveryone \\*\\*now\\*\\*" in mine
    assert "Solve 2x + 3 = 11 → 4" in mine


async def test_a_tournaments_projector_and_debrief_have_its_most_missed(room):
    await give_questions(room)
    await begin(room, room.students[:4], deck="Mine")
    for _ in range(6):
        for message, board in room.boards():
            if board.player:
                await room.fill_in(room.named(board.player), message, 1, "77")
    await room.teach("tournament end")
    await room.wait(10)
    [projector] = room.showing("Most missed: 1 of 3")
    await room.teacher.click(projector, label="Reveal")
    assert answer_to(text(projector)) in text(projector)
    assert "📚 Mine\n0 of 12 right" in said(await room.teacher.click(podium(room), label="Teacher's debrief"))


def podium(room):
    return next(m for m in reversed(room.messages()) if "Teacher's debrief" in buttons_of(payload(m)))
