"""A miss in practice gets a hint, then a worked answer, and in the end a guided example."""

import re

import pytest

from bot.rules.cards import Skill
from bot.rules.cards.skills import skill_of
from tests.flows.kit import form_text, give_deck, move_to, new_term, payload, points, private, refused, said, text
from tests.reading import Board, buttons_of, number_line


def shown(screen):
    return Board(text(screen), {})


async def practising(room, sums=("63 - 29",), homework=True):
    await give_deck(room, sums)
    if not homework:
        return (await room.slash(room.students[0], "practice", deck="Mine")).response
    await room.teach("class homework set", right=5, deck="Mine")
    return (
        await room.students[0].click((await room.slash(room.students[0], "homework")).response, label="Start")
    ).response


@pytest.mark.parametrize(
    ("taps", "stored", "for_homework"),
    [
        ([34], ["right"], 1),
        ([46, 34], ["wrong", "right"], 1),
        ([46, 44, 34], ["wrong", "wrong"], 0),
        ([46, "Show me", 7, 34], ["wrong", "pass"], 0),
        (["Show me", 34], ["pass"], 0),
        (["Hint", 34], ["hint", "right"], 1),
        (["Hint", 46, 34], ["hint", "wrong", "right"], 1),
        (["Hint", 46, 44, 34], ["hint", "wrong", "wrong"], 0),
        (["Hint", "Show me", 34], ["hint", "pass"], 0),
    ],
)
@pytest.mark.slow
async def test_what_each_way_through_a_card_counts_for_even_across_restarts(room, taps, stored, for_homework):
    ada, screen = room.students[0], await practising(room)
    for tap in taps:
        assert "Card 2" not in text(screen)
        assert not (shown(screen).card and "34" in text(screen))
        await (ada.click(screen, label=tap) if isinstance(tap, str) else room.fill_in(ada, screen, "Answer", tap))
        await room.restart()
    assert "Card 2 of 10" in text(screen)
    assert "34" not in text(screen)
    assert room.sql("SELECT mark, helped FROM attempts") == [(mark, place > 0) for place, mark in enumerate(stored)]
    assert f"{for_homework} of 5 right" in text(screen)
    assert f"{stored[:1].count('right')} point" in said(await room.slash(ada, "stats"))


async def test_the_hint_is_in_the_form_too_and_the_working_matches_it(room):
    ada, screen = room.students[0], await practising(room)
    await room.fill_in(ada, screen, "Answer", 46)
    assert "Borrow a ten" in text(screen)
    form, stale = [await ada.click(screen, label="Answer") for _ in range(2)]
    assert "Borrow a ten" in form_text(form)
    await ada.submit_modal(form, {"value": "44"})
    assert "   6  3  becomes\n   5 13\n-  2  9" in text(screen)
    assert list(buttons_of(payload(screen))) == ["Answer"]
    refused(await ada.submit_modal(stale, {"value": "34"}), "earlier")
    assert "Type **34** to go on" in said(await room.slash(ada, "pass"))


async def test_a_jump_with_negatives_is_drawn_on_the_tiles(room):
    screen = await practising(room, ["2 - 5"])
    await room.students[0].click(screen, label="Show me")
    assert number_line(text(screen)) == {-3: "red_on"} | dict.fromkeys(range(-2, 3), "jumped")


async def test_a_weak_slip_is_named_only_once_it_is_a_habit(room):
    ada, screen = room.students[0], await practising(room, ["5 + 3", "4 + 3", "6 + 3", "7 + 2"])
    named = []
    for _ in range(3):
        await room.fill_in(ada, screen, "Answer", shown(screen).answer - 1)
        named.append("number that you start on" in text(screen))
        await room.tap_through_the_help(ada, screen)
    assert named == [False, False, True]


async def always_drops_a_minus(room, screen, cards):
    """Returns the cards that she was given, with None for a guided example."""
    ada, given = room.students[0], []
    while len(given) < cards:
        card = shown(screen).card
        if card is None:
            await ada.click(screen, label="Ten more")
        elif "together" in text(screen):
            given.append(None)
            await room.tap_through_the_help(ada, screen)
        else:
            given.append(card)
            slips = card.op == "-" and card.b < 0
            await room.fill_in(ada, screen, "Answer", card.a + card.b if slips else card.answer)
            if slips:
                await room.fill_in(ada, screen, "Answer", card.answer)
        await room.wait(2)
    return given


async def test_the_third_of_one_slip_brings_a_guided_example_then_easier_cards_and_the_teacher_is_told(room):
    ada = room.students[0]
    screen = (await room.slash(ada, "practice", deck="subtracting-a-negative")).response
    given = await always_drops_a_minus(room, screen, 10)
    assert given.index(None) == 3
    assert given.count(None) == 1
    assert all(abs(card.a) + abs(card.b) <= 10 for card in given[4:7])
    assert room.count("marked") == 9
    for view in ("class levels", "class report"):
        assert re.search(r"Drops one of two minus signs.*\nSuch as .*\nAda \(9 of 9\)", private(await room.teach(view)))
    await new_term(room)
    assert "Drops one of two" in private(await room.teach("class levels"))
    await room.practise(ada, 8, deck="subtracting-a-negative")
    assert "Drops one" not in private(await room.teach("class levels"))


async def test_at_her_own_level_she_is_named_within_twenty_cards_and_does_not_move_up(room):
    ada = room.students[0]
    await move_to(room, ada, Skill.SUBTRACTING_NEGATIVES.place)
    given = await always_drops_a_minus(room, (await room.slash(ada, "practice")).response, 20)
    assert None in given
    assert "Drops one of two minus signs" in private(await room.teach("class levels"))
    assert "🟨 Subtracting a negative" in said(await room.slash(ada, "stats"))


async def test_a_guided_step_that_is_missed_is_shown_and_none_is_counted(room):
    ada = room.students[0]
    screen = (await room.slash(ada, "practice", deck="carrying-and-borrowing")).response
    while "together" not in text(screen):
        await ada.click(screen, label="Show me")
        await room.fill_in(ada, screen, "Answer", shown(screen).to_go_on)
    assert room.count("attempts") == 6
    assert "Carrying and borrowing (63 − 29)** · 1\nAda" in private(await room.teach("class levels"))
    step = shown(screen).card
    await room.restart()
    await room.fill_in(ada, screen, "Answer", 999)
    assert f"**{step.solved}**" in text(screen)
    assert "It is not 999." in text(screen)
    await room.tap_through_the_help(ada, screen)
    assert "Now try it yourself" in text(screen)
    assert skill_of(shown(screen).card) is Skill.REGROUPING
    assert room.count("attempts") == 6
    assert "no points" in await points(room, ada)


async def test_review_counts_a_right_secret_answer_and_its_practice_has_hints(room):
    ada, ben = room.students[:2]
    await give_deck(room, ["63 - 29"])
    await room.start(ada, ben, deck="Mine")
    await room.slash(ben, "steal", value="34")
    await room.turn(off=12)
    await room.slash(ada, "resign")
    assert "You got **1 card** right" in private(await ben.click(room.message, label="Review"))
    review = (await ada.click(room.message, label="Review")).response
    await ada.click(review, label="Practise these")
    for _ in range(2):
        assert "34" not in text(review)
        await room.fill_in(ada, review, "Answer", 46)
        assert "Borrow a ten" in text(review)
        await room.fill_in(ada, review, "Answer", 34)


async def test_review_offers_practice_after_timeouts_in_checkers(room):
    ada, ben = room.students[:2]
    await room.start(ada, ben, "checkers")
    await room.wait(46)
    await room.slash(ben, "resign")
    review = (await ada.click(room.message, label="Review")).response
    assert "Time ran out on 1 turn" in text(review)
    await ada.click(review, label="Practise these")
    assert "Practice · Negative numbers" in text(review)
