"""Ten untimed cards, leaning on the facts that a student has missed."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from random import Random
from typing import Self

from bot.rules.cards import Card
from bot.rules.decks import Deck, Pile
from bot.rules.game import Attempt, Mark, Value

CARDS = 10
WEAK_SHARE = 0.6
REST = 2  # cards before a fact may come round again


def weak_facts(history: Iterable[tuple[Card, Mark]]) -> list[Card]:
    """Facts that were missed, and are not yet right in two of their last three tries."""
    tries = defaultdict(list)
    for card, mark in history:
        tries[card].append(mark is Mark.RIGHT)
    return [card for card, rights in tries.items() if not all(rights) and sum(rights[-3:]) < 2]


class Practice(Value, frozen=True):
    seed: int
    pile: Pile
    chosen_deck: str | None  # when the student or their teacher named one, only its facts come back
    card: Card
    done: tuple[Attempt, ...] = ()

    @classmethod
    def begin(cls, seed: int, deck: Deck, chosen: bool, weak: Sequence[Card]) -> Self:
        return cls(seed, Pile(deck), deck.name if chosen else None, deck[0])._deal(weak)

    @property
    def over(self) -> bool:
        return len(self.done) == CARDS

    def marked(self, answer: int | None) -> Attempt:
        mark = Mark.PASS if answer is None else Mark.RIGHT if answer == self.card.answer else Mark.WRONG
        return Attempt(0, self.card, mark, answer)

    def after(self, attempt: Attempt, weak: Sequence[Card]) -> Self:
        return self.but(done=(*self.done, attempt))._deal(weak)

    def _deal(self, weak: Sequence[Card]) -> Self:
        dice = Random(self.seed << 8 | len(self.done))
        resting = [attempt.card for attempt in self.done[-REST:]]
        due = [card for card in weak if card not in resting and (not self.chosen_deck or card in self.pile.deck)]
        if due and dice.random() < WEAK_SHARE:
            return self.but(card=dice.choice(due))
        card, pile = self.pile.draw(dice, resting)
        return self.but(card=card, pile=pile)
