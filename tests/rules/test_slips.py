import pytest

from bot.rules.cards import MAP, Sum
from bot.rules.cards.slips import SLIPS, hint_for, slips_in


def slip_in(card, answer):
    return next(iter(slips_in(card, answer)), None)


@pytest.mark.parametrize(
    ("card", "answer", "name"),
    [
        ((7, "+", 3), 9, "Counts the starting number"),
        ((9, "-", 4), 6, "Counts the starting number"),
        ((9, "-", 4), 13, "Uses the other operation"),
        ((13, "-", 5), 18, "Uses the other operation"),
        ((63, "-", 29), 46, "Takes the smaller digit from the larger"),
        ((27, "+", 15), 32, "Loses a carry"),
        ((278, "+", 155), 333, "Loses a carry"),
        ((52, "-", 27), 35, "Forgets a borrow"),
        ((53, "-", 27), 36, "Forgets a borrow"),
        ((-9, "+", 2), 7, "Ignores a negative sign"),
        ((-9, "+", 2), 11, "Ignores a negative sign"),
        ((-9, "+", 2), -11, "Adds the sizes, then attaches a minus"),
        ((-1, "+", -5), 6, '"Two negatives make a plus"'),
        ((8, "-", -4), 4, "Drops one of two minus signs"),
        ((3, "-", 8), 5, "Subtracts the sizes, keeps the first sign"),
        ((-8, "-", 3), -5, "Subtracts the sizes, keeps the first sign"),
        ((3, "×", 9), 21, "Is a step or two out in a times table"),
        ((56, "÷", 8), 6, "Is one out in a division"),
        ((12, "÷", 3), 36, "Multiplies instead of dividing"),
        ((45, "+", 28), 613, "Writes column totals side by side"),
        ((7, "²", 2), 14, "Doubles instead of squaring"),
        ((2, "-", 5), -4, "Skips zero"),
    ],
)
def test_a_known_slip_is_named(card, answer, name):
    assert slip_in(Sum(*card), answer).name == name


@pytest.mark.parametrize(
    ("card", "answer"),
    [
        ((7, "+", 5), 12),
        ((7, "+", 5), 13),
        ((7, "+", 5), 99),
        ((21, "+", 15), 26),
        ((58, "-", 27), 41),
        ((5, "+", 1), 5),
    ],
)
def test_nothing_is_guessed_where_nothing_fits(card, answer):
    assert slip_in(Sum(*card), answer) is None


@pytest.mark.parametrize(
    ("card", "answer", "opening"), [((3, "×", 9), 21, "21 is 3 × 7."), ((56, "÷", 8), 6, "6 × 8 = 48.")]
)
def test_a_hint_says_which_fact_their_answer_belongs_to(card, answer, opening):
    assert hint_for(Sum(*card), answer, slip_in(Sum(*card), answer)).startswith(opening)


@pytest.mark.parametrize("slip", SLIPS, ids=lambda slip: slip.key)
def test_a_slip_tempts_only_where_it_gives_a_wrong_answer_and_is_always_told_to_the_student(slip):
    for card in (card for skill in MAP for card in skill.cards[::7]):
        assert card.answer not in slip.answers(card)
        for answer in (answer for answer in slip.answers(card) if slip_in(card, answer) is slip):
            hint = hint_for(card, answer, slip)
            assert slip.said_of(card, answer) in hint
            assert len(hint.split()) <= 15


@pytest.mark.parametrize(
    ("card", "answer", "remark"),
    [
        (Sum(-5, "-", 3), -2, "Subtracting jumps left."),
        (Sum(3, "-", 5), 2, "The order matters."),
        (Sum(5, "-", 3), 8, "You added. This is take away."),
    ],
)
def test_a_remark_suits_the_numbers(card, answer, remark):
    assert slip_in(card, answer).said_of(card, answer) == remark
