from random import Random
from statistics import mean

import pytest

from bot.rules.cards import MAP, OWN_LEVEL
from bot.rules.cards.decks import BUILT_IN
from bot.rules.cards.facts import too_easy_to_tell
from bot.rules.cards.skills import skill_of
from bot.rules.sheets.checks import Change, again, choose
from tests.minds import minds


@pytest.mark.parametrize("deck", [OWN_LEVEL, *BUILT_IN.values()], ids=lambda deck: deck.name)
def test_any_deck_makes_a_check_of_different_cards_and_a_like_one_to_follow(deck):
    first = choose(deck, 20, Random(1))
    second = again(first, deck, Random(2))
    assert len(set(first)) == len(set(second)) == min(20, len(deck))
    assert all(card in deck for card in (*first, *second))
    assert [(skill_of(card), card.op) for card in first] == [(skill_of(card), card.op) for card in second]


def test_a_check_of_every_skill_has_no_tricks():
    assert not [card for seed in range(20) for card in choose(OWN_LEVEL, 20, Random(seed)) if too_easy_to_tell(card)]


def changes(seed, learn, deck=OWN_LEVEL):
    dice = Random(seed)
    first = choose(deck, 20, dice)
    second, both = again(first, deck, dice), []
    for mind in (minds.uneven(dice) for _ in range(28)):
        before = [dice.random() < mind.chance(card) for card in first]
        for skill in learn:
            mind.chances[skill.place] = 0.95
        both.append((before, [dice.random() < mind.chance(card) for card in second]))
    return Change.between(both), [Change.between([pair]) for pair in both]


def test_luck_is_seldom_called_a_change_and_a_topic_learnt_nearly_always_is():
    classes, students = zip(*(changes(seed, ()) for seed in range(100)), strict=True)
    false = mean(change.real for change in classes), mean(each.real for group in students for each in group)
    true = mean(changes(seed, MAP[5:9], BUILT_IN["negative-numbers"])[0].real for seed in range(30))
    print(f"Called real with no learning: {false[0]:.0%} of classes and {false[1]:.0%} of students. With: {true:.0%}")
    assert max(false) <= 0.05
    assert true >= 0.8
