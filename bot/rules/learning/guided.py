"""An example whose steps the student answers, for a slip or a skill that keeps going wrong."""

from random import Random
from typing import Self

from bot.rules.cards import Card, Number, Sum
from bot.rules.cards.easier import easy_cards
from bot.rules.cards.facts import by_heart
from bot.rules.cards.skills import skill_of
from bot.rules.cards.slips import Slip
from bot.rules.cards.worked_answers import guided_steps
from bot.rules.value import Value

EASIER_CARDS = 3


class GuidedExample(Value, frozen=True):
    card: Card
    answered: int = 0  # of its sums
    wrong: Number | None = None  # what they have just said, if it was

    @property
    def sums(self) -> list[Sum]:
        return [step.sum for step in guided_steps(self.card) if step.sum]

    @property
    def over(self) -> bool:
        return self.answered >= len(self.sums)

    @property
    def asked(self) -> Card:
        return self.sums[min(self.answered, len(self.sums) - 1)]

    def after(self, value: Number | None) -> Self:
        """A step that is missed is shown, so nobody is held up."""
        return self.but(answered=self.answered + 1, wrong=None if value == self.asked.answer else value)


def example_for(missed: Card, slip: Slip | None, dice: Random) -> GuidedExample:
    """A fact is learnt by working that very fact. A method is shown on a new card, with the fullest working."""
    skill = skill_of(missed)
    fresh = [card for card in easy_cards(missed, slip, skill.cards, dice) if card != missed and not by_heart(skill)]
    fresh = [card for card in fresh if slip is None or slip.answers(card)]
    return GuidedExample(max(fresh, key=lambda card: len(guided_steps(card)), default=missed))
