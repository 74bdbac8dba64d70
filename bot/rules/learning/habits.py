"""The slips that a student makes more often than not, when a card gives them the chance."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from bot.rules.cards import Card, Number
from bot.rules.cards.slips import SLIPS, Slip, slips_in
from bot.rules.value import Value

REPEATED = 3  # fewer may be chance


class Try(Value, frozen=True, array_like=True):
    card: Card
    answer: Number | None  # None if they passed, or asked for the hint

    @property
    def right(self) -> bool:
        return self.answer == self.card.answer


class Habit(NamedTuple):
    slip: Slip
    made: list[Try]
    chances: int

    @property
    def rate(self) -> float:
        return len(self.made) / self.chances


def habits_in(tries: Sequence[Try]) -> list[Habit]:
    """A wrong answer that fits two slips goes to the one that explains more of their others."""
    unexplained = [(each, slips_in(each.card, each.answer)) for each in tries if not each.right]
    habits = []
    while len(unexplained) >= REPEATED and (times := Counter(slip for _, slips in unexplained for slip in slips)):
        slip = max(times, key=lambda slip: (times[slip], -SLIPS.index(slip)))
        chances = sum(each.answer is not None and bool(slip.answers(each.card)) for each in tries)
        if times[slip] >= REPEATED and times[slip] > chances - times[slip]:
            habits.append(Habit(slip, [each for each, slips in unexplained if slip in slips], chances))
        unexplained = [(each, slips) for each, slips in unexplained if slip not in slips]
    return habits


def slip_to_name(habits: Iterable[Habit], card: Card, answer: Number | None) -> Slip | None:
    """Their own if one fits, or else any that a single answer is enough to name."""
    fitting = slips_in(card, answer)
    own = [habit.slip for habit in habits if habit.slip in fitting]
    return next(iter(own or [slip for slip in fitting[:1] if not slip.weak]), None)
