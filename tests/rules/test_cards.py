from random import Random

import pytest

from bot.rules.cards import Sum
from bot.rules.cards.answers import read_integer
from bot.rules.cards.decks import BUILT_IN, Listed, Pile, Range, built_in
from bot.rules.refusal import Refusal


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        *[(text, 12) for text in ("12", " 12 ", "+12", "+ 12", "12.0", "12.00", "١٢", "१२", "１２", "\u200f12")],
        *[(text, -5) for text in ("-5", "−5", "–5", "—5", "- 5", "(-5)", "( −5 )", "－５", "-5.0", "\xa0-5")],
        ("1,000", 1000),
        ("0", 0),
        ("-0", 0),
    ],
)
def test_an_answer_is_read_as_people_type_it(typed, value):
    assert read_integer(typed) == value


@pytest.mark.parametrize(
    "typed",
    [
        "",
        "twelve",
        "1 2",
        "7+5",
        "12.5",
        "1.000",
        "1,2",
        "0,500",
        "--5",
        "5-",
        "(5)",
        "(-5",
        "1e3",
        "1_0",
        "1²",
        "9" * 30,
    ],
)
def test_anything_but_one_integer_is_refused(typed):
    with pytest.raises(Refusal, match="type one number"):
        read_integer(typed)


def test_a_card_is_written_with_a_real_minus_and_brackets():
    assert [Sum(-3, "-", -4).solved, Sum(7, "+", 5).question] == ["−3 − (−4) = 1", "7 + 5 = ?"]


RANGES = {name: deck for name, deck in BUILT_IN.items() if isinstance(deck, Range)}


@pytest.mark.parametrize("deck", RANGES.values(), ids=RANGES)
def test_a_built_in_deck_holds_each_of_its_facts_once(deck):
    indexes = range(0, len(deck), 1 + len(deck) // 10_001)
    cards = [deck[index] for index in indexes]
    assert len(set(cards)) == len(cards)
    assert all(card in deck for card in [*cards, deck[len(deck) - 1]])
    assert {card.op for card in cards} == set(deck.operations)
    assert any(card.answer < 0 for card in cards) == deck.name.startswith("integers")
    if deck.top <= 20:
        span = range(-21, 22)
        assert len(deck) == sum(Sum(a, op, b) in deck for a in span for op in "+-" for b in span)


def test_decks_are_found_by_title_and_harder_ones_have_longer_clocks():
    assert len(RANGES) == 18
    assert built_in("Within 10, ADDITION").name == "within-10-addition"
    assert [BUILT_IN[f"within-{top}"].seconds for top in (20, 100, 1000)] == [30, 45, 60]


def test_t2_every_card_is_drawn_before_the_discards_are_shuffled():
    deck, dice = BUILT_IN["within-5"], Random(1)
    pile, drawn = Pile(deck), []
    for _ in range(2 * len(deck)):
        card, pile = pile.draw(dice)
        drawn.append(card)
    first, second = drawn[: len(deck)], drawn[len(deck) :]
    assert sorted(first) == sorted(second) == sorted(deck)
    assert first != second


def test_a_pile_carries_only_the_cards_its_match_can_reach():
    deck = Listed.of("big", tuple(Sum(n, "+", 1) for n in range(2000)))
    assert len(Pile.of(deck, 60, Random(1)).deck) == 60
