"""An example whose steps the student answers, for a slip or a skill that keeps going wrong."""

from collections.abc import Sequence
from random import Random
from typing import Self

from bot.rules.cards import Card
from bot.rules.cards.facts import by_heart, too_easy_to_tell
from bot.rules.cards.skills import skill_of, table_of
from bot.rules.cards.slips import Slip
from bot.rules.cards.worked_answers import worked_answer
from bot.rules.value import Value

EASIER_CARDS = 3
_LOOKED_AT, _SMALLEST = 120, 12


class GuidedExample(Value, frozen=True):
    card: Card
    answered: int = 0  # of its sums
    just_right: bool = True

    @property
    def over(self) -> bool:
        return self.answered >= len(worked_answer(self.card).sums)

    @property
    def asked(self) -> Card:
        return worked_answer(self.card).sums[self.answered]

    def after(self, value: int | None) -> Self:
        """A step that is missed is shown, so nobody is held up."""
        return self.but(answered=self.answered + 1, just_right=value == self.asked.answer)


def easy_cards(missed: Card, slip: Slip | None, among: Sequence[Card], dice: Random) -> list[Card]:
    """With small numbers, but still of the kind that goes wrong."""
    some = dice.sample(among, min(len(among), _LOOKED_AT))
    cards = [card for card in some if skill_of(card) is skill_of(missed) and not too_easy_to_tell(card)]
    tempting = [card for card in cards if slip and slip.answers(card)]
    alike = [card for card in cards if card.op == missed.op]
    smallest = sorted(tempting or alike or cards, key=lambda card: abs(card.a) + abs(card.b))[:_SMALLEST]
    return dice.sample(smallest, len(smallest))


def stepping_stones(fact: Card) -> list[Card]:
    """The facts of its two tables that the others are worked out from."""
    return [Card(lots, "×", size) for lots in (2, 5) for size in dict.fromkeys(table_of(fact) or ())]


def example_for(missed: Card, slip: Slip | None, dice: Random) -> GuidedExample:
    """A fact is learnt by working that very fact. A method is shown on a new card, with as many steps as any."""
    skill = skill_of(missed)
    fresh = [] if by_heart(skill) else easy_cards(missed, slip, skill.cards, dice)
    alike = [
        card
        for card in fresh
        if card != missed and bool(worked_answer(card).columns) == bool(worked_answer(missed).columns)
    ]
    return GuidedExample(max(alike, key=lambda card: len(worked_answer(card).sums), default=missed))
