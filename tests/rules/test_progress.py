import pytest

from bot.rules.learning.progress import Tally


@pytest.mark.parametrize(
    ("right", "tried", "percent"),
    [
        (1, 1, None),
        (2, 2, None),
        (3, 3, 100),
        (1, 30, 3),
        (29, 50, 58),
        (1, 8, 13),
        (399, 400, 99),
        (1, 400, 1),
        (0, 3, 0),
    ],
)
def test_a_percentage_needs_three_cards_and_never_rounds_to_all_or_none(right, tried, percent):
    assert Tally(right, tried).percent == percent
