"""What the bot says of simulated students, against what is true of them. `-rP` prints the figures."""

from statistics import mean, median

import pytest

from bot.rules.cards.facts import by_heart
from tests.minds import minds, pupils
from tests.minds.term import SIZE, KnownClass

pytestmark = pytest.mark.slow
KINDS = pytest.mark.parametrize("kind", [minds.steady, minds.by_the_fact, minds.uneven])


async def test_a_term_through_the_bot(open_room):
    async with open_room(SIZE) as room:
        figures = await KnownClass(room, minds.uneven, seed=7).play()
    print(*(f"{name}: {figure:.2f}" for name, figure in figures.items()), sep="\n")
    assert figures["placed within one skill in all four topics"] >= 0.5
    assert figures["least share of any student's cards on a skill of the unit"] >= 1 / 60
    assert figures["sheets that lead with a true gap in the unit"] >= 0.85
    assert figures["said to be able, and get under 60%"] <= 0.05
    assert figures["said to be learning, and get over 90%"] <= 0.08
    assert figures["bars within 10 points"] >= 0.7
    assert figures["said to have learnt, of those who did not"] <= 0.15
    assert figures["said to have learnt, of those who did"] > 0
    assert figures["slips held that are listed"] >= 0.75
    assert figures["students listed under a slip that they do not hold"] <= 4


@KINDS
@pytest.mark.parametrize(
    ("figure", "least", "most"),
    [
        (pupils.placed, 0.6, 1),
        (pupils.suited, 0.8, 1),
        (pupils.class_estimates, 0.85, 1),
        (pupils.falsely_improved, 0, 0.05),
        (pupils.truly_improved, 0.65, 1),
    ],
)
def test_many_classes_through_the_rules(kind, figure, least, most):
    share = figure(kind, seed=7)
    print(f"{figure.__name__}, {kind.__name__}: {share:.2f}")
    assert least <= share <= most


@KINDS
def test_a_skill_that_is_learnt_in_class_soon_shows(kind):
    taken = pupils.cards_to_show_a_lesson(kind, seed=7)
    methods, tables = ([cards for skill, cards in taken if bool(by_heart(skill)) is facts] for facts in (False, True))
    print(f"{kind.__name__}: median {median(methods)} cards, and {mean(n <= 15 for n in methods):.0%} within 15")
    print(f"A times table: median {median(tables)} cards")
    assert mean(cards <= 15 for cards in methods) >= 0.7
    assert median(tables) <= 15
