"""Ten untimed cards. A miss gets a hint and another try, and a second miss gets the worked answer, to type in."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Self

from bot.rules.cards import OWN_LEVEL, Attempt, Card, Mark, Number
from bot.rules.cards.decks import MISSED_IN_MATCH, SET_BY_TEACHER, Deck, Listed, Pile
from bot.rules.cards.facts import same_family
from bot.rules.cards.skills import table_of
from bot.rules.learning.guided import GuidedExample
from bot.rules.value import Value

CARDS = 10
REST = 2  # cards before a fact may come round again


class Help(StrEnum):
    """How much the card in hand has had."""

    NONE = "none"
    HINT = "hint"  # they asked for it
    RETRY = "retry"
    COPY = "copy"
    GUIDED = "guided"  # the card is over, and they are working through an example
    OVER = "over"  # the next has yet to be dealt


class Practice(Value, frozen=True):
    seed: int
    pile: Pile
    card: Card
    done: tuple[Attempt, ...] = ()  # what they did first with each card
    owed: tuple[Card, ...] = ()  # missed in the set before, and sure to come up in this one. At the end, in the next
    earlier: tuple[Attempt, ...] = ()  # the last that they had just before, in practice or a match
    length: int = CARDS
    picked: bool = False  # the student chose the deck
    assigned: str = OWN_LEVEL.name  # the deck that their teacher had for them when they began
    homework_id: int | None = None  # that these cards are
    help: Help = Help.NONE
    first_try: Attempt | None = None
    said: Number | None = None  # their latest wrong answer to this card
    helped: tuple[int, ...] = ()  # the places in `done` of cards that they got with help
    example: GuidedExample | None = None  # a set has one at the most
    after_example: int = -1  # how many cards were done when it ended
    easier: tuple[Card, ...] = ()  # to come next
    steps: int = 0  # prompts other than a card's first

    @classmethod
    def of(cls, seed: int, deck: Deck, before: Self | None = None, earlier: Sequence[Attempt] = ()) -> Self:
        """It has yet to be dealt."""
        practice = cls(seed, Pile(deck), deck[0], earlier=tuple(earlier), help=Help.OVER)
        if before is None:
            return practice
        easier = before.easier if before.pile.deck.name == deck.name else ()
        return practice.but(owed=before.owed, easier=tuple(card for card in easier if card in deck))

    @classmethod
    def of_cards(cls, seed: int, name: str, cards: tuple[Card, ...]) -> Self:
        """Each card twice, if they are few."""
        return cls.of(seed, Listed.of(name, cards, imported=False)).but(length=min(CARDS, 2 * len(cards)))

    @property
    def turn(self) -> int:
        """Counts prompts, so that a button from an earlier one answers nothing."""
        return len(self.done) + self.steps

    @property
    def over(self) -> bool:
        return len(self.done) == self.length and self.help is not Help.GUIDED

    @property
    def asked(self) -> Card:
        return self.example.asked if self.example and self.help is Help.GUIDED else self.card

    @property
    def missed(self) -> list[Card]:
        return list(dict.fromkeys(a.card for a in self.done if a.card and a.mark is not Mark.RIGHT))

    @property
    def latest(self) -> tuple[Attempt, ...]:
        """Their cards rest, as their answers have only just been on the screen."""
        return (*self.earlier, *self.done)[-REST:]

    def rested(self, card: Card) -> bool:
        shown = [attempt.card for attempt in self.latest if attempt.card]
        shown += [self.example.card] if self.example and self.after_example == len(self.done) else []
        return not any(same_family(card, other) for other in shown)

    def may_have(self, card: Card) -> bool:
        """Only a times fact, or a card that they missed, comes twice in a set."""
        done_with = any(attempt.card == card and attempt.mark is Mark.RIGHT for attempt in self.done)
        return self.rested(card) and not (done_with and not table_of(card))

    @property
    def reviewing(self) -> bool:
        return self.pile.deck.name == MISSED_IN_MATCH

    @property
    def chosen_for_them(self) -> bool:
        """Card by card, so none is held back."""
        return self.pile.deck.name in (MISSED_IN_MATCH, SET_BY_TEACHER)

    @property
    def answer_just_shown(self) -> bool:
        """Review lists its answers first. And a deck of one card has no other to deal after a miss."""
        return self.reviewing or any(a.card == self.card and a.mark is not Mark.RIGHT for a in self.latest[-1:])

    def with_hint(self) -> tuple[Self, Attempt | None]:
        if self.help is not Help.NONE:
            return self, None
        attempt = Attempt(0, self.card, Mark.HINT, helped=self.reviewing)
        return self.but(first_try=attempt)._with(Help.HINT), attempt

    def answered(self, typed: Number | None) -> tuple[Self, Attempt | None]:
        """None is a pass. Copying the worked answer, or a step of an example, is no attempt at the card."""
        value = None if typed is None else self.asked.read(typed)
        if self.help is Help.GUIDED:
            return self._guided(value), None
        right = value == self.card.answer
        if self.help is Help.COPY:
            return (self._finished() if right else self._with(Help.COPY, value)), None
        mark = Mark.PASS if value is None else Mark.RIGHT if right else Mark.WRONG
        # All of Review is helped, or reviewing could only lower a student's figures.
        helped = self.first_try is not None or self.reviewing or (self.answer_just_shown and right)
        attempt = Attempt(0, self.card, mark, value, helped=helped)
        first = self.first_try or attempt
        if self.help is Help.HINT and not right:  # it may show a slip
            first = Attempt(0, self.card, Mark.HINT, value)
        practice = self.but(first_try=first)
        if right:
            places = (*self.helped, len(self.done)) if self.first_try else self.helped
            return practice.but(helped=places)._finished(), attempt
        another_try = mark is Mark.WRONG and self.help is not Help.RETRY
        return practice._with(Help.RETRY if another_try else Help.COPY, value), attempt

    def _with(self, help: Help, said: Number | None = None) -> Self:
        return self.but(help=help, said=said, steps=self.steps + 1)

    def _finished(self) -> Self:
        assert self.first_try
        return self.but(done=(*self.done, self.first_try), help=Help.OVER, first_try=None, said=None)

    def _guided(self, value: Number | None) -> Self:
        assert self.example
        example = self.example.after(value)
        practice = self.but(example=example, after_example=len(self.done))
        return practice._with(Help.OVER if example.over else Help.GUIDED)
