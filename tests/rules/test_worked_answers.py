"""Every step is true, and leads to the card's answer."""

import re
from itertools import product
from random import Random

import pytest

from bot.rules.cards import MAP, Skill, Sum
from bot.rules.cards.decks import BUILT_IN, OwnLevel
from bot.rules.cards.slips import SLIPS, hint_for, slips_in
from bot.rules.cards.sums import Blank
from bot.rules.cards.worked_answers import worked_answer
from bot.rules.learning.guided import example_for
from bot.views.common.text import ROOM, width
from bot.views.learning.worked_answers import working
from tests.reading import NUMBER, WORK_OUT, integer

DECKS = {name: deck for name, deck in BUILT_IN.items() if not isinstance(deck, OwnLevel)}


def imported(dice):
    a, b = (dice.choice((1, 1, 1, -1)) * dice.randrange(dice.choice((3, 13, 100, 1000, 10_000))) for _ in range(2))
    a, b = (n // 10 * 10 if dice.random() < 0.15 else n for n in (a, b))
    op, blank = dice.choice("+-×÷"), dice.choice([Blank.RESULT] * 4 + list(Blank))
    if op in "×÷" and 0 in (a, b) and (blank is not Blank.RESULT or (op == "÷" and b == 0)):
        return imported(dice)
    return Sum(a * b if op == "÷" else a, op, b, blank)


def numbers_in(text):
    return [integer(found) for found in re.findall(NUMBER, text)]


def check(card):
    worked = worked_answer(card)
    written = "\n".join(working(card, None))
    for a, op, b, result in re.findall(rf"({NUMBER}) ([+−×÷]) \(?({NUMBER})\)? = ({NUMBER})", written):
        assert WORK_OUT[op.replace("−", "-")](integer(a), integer(b)) == integer(result), written
        assert op != "÷" or integer(a) % integer(b) == 0, written
    if worked.columns:
        check_columns(card, worked)
    else:
        last = worked.sums[-1]
        reached = {last.answer, last.a if card.op == "√" and last.a == last.b else None}
        if found := re.search(r"So you end (\d+) left of 0\.$", written):
            reached = {-int(found[1])} & {-last.answer}
        assert card.answer in reached, written
    assert len(worked.hint.split()) <= 15, worked.hint
    assert not re.search(r"\b(up|down)\b", f"{worked.hint} {written}")
    assert min(map(width, worked.one_liners)) <= ROOM


def check_columns(card, worked):
    above, _, top, bottom, result, sign = worked.columns
    a, b, answer = (int("".join(row)) for row in (top if sign == "+" else above, bottom, result))
    assert answer == card.answer == (a + b if sign == "+" else a - b)
    for carry, over, under, digit in zip(above, top, bottom, result, strict=True):
        over, under, digit = (int(cell or 0) for cell in (over, under, digit))
        assert digit == ((int(carry or 0) + over + under) % 10 if sign == "+" else over - under)
    assert a == sum(int(cell or 0) * 10**place for place, cell in enumerate(reversed(top)))


@pytest.mark.parametrize("deck", DECKS.values(), ids=DECKS)
@pytest.mark.slow
def test_every_built_in_card(deck):
    for index in range(0, len(deck), 1 + len(deck) // 15_000):
        check(deck[index])


@pytest.mark.parametrize("seed", range(4))
def test_random_imported_cards(seed):
    dice = Random(seed)
    for _ in range(5000):
        check(imported(dice))


@pytest.mark.parametrize("skill", MAP)
def test_a_hint_is_short_whatever_the_slip_and_never_states_the_cards_answer(skill):
    for card in Random(1).sample(skill.cards, min(300, len(skill.cards))):
        slips = [(slip, answer) for slip in SLIPS for answer in slip.answers(card) if answer != card.answer]
        for hint in [hint_for(card), *(hint_for(card, answer, slip) for slip, answer in slips)]:
            assert len(hint.split()) <= 15
            assert card.solved not in hint
            if abs(card.answer) > 10 and card.answer not in numbers_in(str(card)):  # a small one may be there by chance
                assert card.answer not in numbers_in(hint), card


def test_every_regrouping_card_carries_borrows_or_counts_on():
    assert {worked_answer(card).method for card in Skill.REGROUPING.cards} == {"Carry 1", "Borrow", "Count on"}


@pytest.mark.parametrize(
    ("card", "hint", "sums"),
    [
        ((63, "-", 29), "You can't take 9 from 3. Borrow a ten.", "6 − 1, 13 − 9, 5 − 2"),
        ((402, "-", 158), "You can't take 8 from 2. Borrow a ten.", "40 − 1, 12 − 8, 9 − 5, 3 − 1"),
        ((52, "-", 49), "These are close. Count on from 49.", "50 − 49, 52 − 50, 1 + 2"),
        ((8, "+", 7), "Jump right from 8 to 10 first. Then jump the rest.", "8 + 2, 7 − 2, 10 + 5"),
        ((-35, "+", 58), "Jump right from −35. How far is it to 0?", "58 − 35, 0 + 23"),
        ((8, "-", -4), "Subtracting a negative is adding. Jump right.", "8 + 4"),
        ((56, "÷", 8), "8 times what makes 56?", "5 × 8, 56 − 40, 16 ÷ 8, 5 + 2"),
        ((7, "×", 9), "Find 10 × 7. Then take one 7 away.", "10 × 7, 70 − 7"),
        ((8, "×", -1), "Find 8 × 1. Then count the negatives.", "8 × 1, 8 × (−1)"),
        ((100, "×", 100), "Leave the zeros until last. Find 1 × 1.", "1 × 1, 1 × 10000"),
    ],
)
def test_the_method_suits_the_numbers_and_matches_the_hint(card, hint, sums):
    worked = worked_answer(Sum(*card))
    assert (worked.hint, ", ".join(map(str, worked.sums))) == (hint, sums)


def all_that_is_said(card):
    return f"{worked_answer(card).hint} {' '.join(working(card, None))}".replace("**", "")


def test_a_checkers_move_is_worked_from_where_the_piece_stands():
    for start, op, value in product(range(-19, 20), "+-", (n for n in range(-9, 10) if n)):
        card = Sum(start, op, value)
        check(card)
        said = all_that_is_said(card)
        assert {integer(at) for at in re.findall(rf"(?:Start at|(?:left|right) from) ({NUMBER})", said)} <= {start}
        assert "jump of 0" not in said
        assert "Swap" not in said
        assert (op == "-" and value < 0) == ("Subtracting a negative is adding" in said)


@pytest.mark.parametrize(
    ("card", "words"),
    [
        (Sum(400, "√", 2), "400 is 4 × 100. What is √4?"),
        (Sum(63, "÷", 7), "9 × 7 = 63"),
        (Sum(0, "-", -4), "the same as 0 + 4"),
        (Sum(85, "-", 29), "   8  5  becomes\n   7 15\n-  2  9"),
    ],
)
def test_the_working_says_what_a_teacher_would(card, words):
    assert words in all_that_is_said(card)


@pytest.mark.parametrize(
    ("card", "answer", "words"),
    [(Sum(81, "√", 2), -9, "√ means the positive one"), (Sum(63, "-", 29), 46, "You swapped 3 and 9. You can't")],
)
def test_a_hint_rules_out_the_answer_that_was_given(card, answer, words):
    assert words in hint_for(card, answer, slips_in(card, answer)[0])


@pytest.mark.parametrize("slip", SLIPS, ids=lambda slip: slip.key)
def test_a_guided_example_ends_on_a_card_that_tempts_its_slip(slip):
    dice = Random(1)
    for skill in MAP:
        tempting = [card for card in skill.cards if slip.answers(card)]
        for missed in dice.sample(tempting, min(5, len(tempting))):
            example = example_for(missed, slip, dice)
            assert slip.answers(example.sums[-1])
            if skill is Skill.REGROUPING:
                assert re.search("Borrow a ten|carry 1", all_that_is_said(example.card))
