"""Ten untimed cards, leaning on the facts that a student has missed."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import Self

from bot.rules.cards import Card
from bot.rules.decks import Deck, Listed, Pile
from bot.rules.game import Attempt, Mark, Value

CARDS = 10
WEAK_SHARE = 0.6
REST = 2  # cards before a fact may come round again
MOST_WEAK = 30  # more than ten cards could get through


class WeakFact(Value, frozen=True, array_like=True):
    card: Card
    tries: tuple[bool, ...]  # the last three, oldest first


def _mastered(tries: Sequence[bool]) -> bool:
    return sum(tries[-3:]) >= 2


def weak_facts(history: Iterable[tuple[Card, Mark]]) -> list[WeakFact]:
    """Facts that were missed, and are not yet right in two of their last three tries. The latest tried is last."""
    tries: dict[Card, list[bool]] = {}
    for card, mark in history:
        tries[card] = [*tries.pop(card, [])[-2:], mark is Mark.RIGHT]
    return [WeakFact(card, tuple(last)) for card, last in tries.items() if not all(last) and not _mastered(last)]


class Practice(Value, frozen=True):
    seed: int
    pile: Pile
    chosen_deck: str | None  # when the student or their teacher named one, only its facts come back
    card: Card
    done: tuple[Attempt, ...] = ()
    weak: tuple[WeakFact, ...] = ()
    length: int = CARDS

    @classmethod
    def begin(cls, seed: int, deck: Deck, chosen: bool, weak: Sequence[WeakFact]) -> Self:
        return cls(seed, Pile(deck), deck.name if chosen else None, deck[0]).leaning_on(weak)._deal()

    @classmethod
    def of_misses(cls, seed: int, cards: tuple[Card, ...]) -> Self:
        """Each card twice, which is what it takes for a fact to stop coming back."""
        pile = Pile(Listed.of("Cards from your match", cards))
        return cls(seed, pile, None, cards[0], length=min(CARDS, 2 * len(cards)))._deal()

    def leaning_on(self, weak: Sequence[WeakFact]) -> Self:
        fitting = [fact for fact in weak if not self.chosen_deck or fact.card in self.pile.deck]
        return self.but(weak=tuple(fitting[-MOST_WEAK:]))

    @property
    def over(self) -> bool:
        return len(self.done) == self.length

    def marked(self, answer: int | None) -> Attempt:
        mark = Mark.PASS if answer is None else Mark.RIGHT if answer == self.card.answer else Mark.WRONG
        return Attempt(0, self.card, mark, answer)

    def after(self, attempt: Attempt) -> Self:
        earlier = next((fact.tries for fact in self.weak if fact.card == self.card), ())
        tries = (*earlier[-2:], attempt.mark is Mark.RIGHT)
        weak = [fact for fact in self.weak if fact.card != self.card]
        if not all(tries) and not _mastered(tries):
            weak.append(WeakFact(self.card, tries))
        return self.but(done=(*self.done, attempt), weak=tuple(weak))._deal()

    def _deal(self) -> Self:
        dice = Random(self.seed << 8 | len(self.done))
        resting = [attempt.card for attempt in self.done[-REST:]]
        due = [fact.card for fact in self.weak if fact.card not in resting]
        if due and dice.random() < WEAK_SHARE:
            return self.but(card=dice.choice(due))
        card, pile = self.pile.draw(dice, resting)
        return self.but(card=card, pile=pile)
