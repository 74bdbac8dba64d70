"""An example whose steps the student answers, for a slip or a skill that keeps going wrong."""

from random import Random
from typing import Self

from bot.rules.cards import Card, Number
from bot.rules.cards.easier import easy_cards
from bot.rules.cards.facts import by_heart
from bot.rules.cards.skills import skill_of
from bot.rules.cards.slips import Slip
from bot.rules.cards.worked_answers import worked_answer
from bot.rules.value import Value

EASIER_CARDS = 3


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

    def after(self, value: Number | None) -> Self:
        """A step that is missed is shown, so nobody is held up."""
        return self.but(answered=self.answered + 1, just_right=value == self.asked.answer)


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
