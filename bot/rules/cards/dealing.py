"""How a student came by a card, which decides whether it earns a point and which homework it counts for."""

from typing import NamedTuple

from bot.rules.cards.card import Card
from bot.rules.cards.decks import OWN_LEVEL, SHARED_PILE, Deck, OwnLevel, Range
from bot.rules.cards.skills import MAP, Skill, Topic, skill_of

WELL_BELOW = 3  # skills
TINY = 10  # cards
_SHARED = SHARED_PILE.name


class CardSource(NamedTuple):
    level: Skill = MAP[0]  # their own, and never below what they once showed
    for_them: bool = False  # at that level, or chosen for them or their class by a teacher
    picked: bool = False  # by a student
    deck: str = ""  # its name
    tiny: bool = False  # its few cards can be learnt by heart
    eased: bool = False

    @classmethod
    def of(cls, deck: Deck, level: Skill, *, assigned: bool, picked: bool) -> "CardSource":
        """A student who has slipped far down gets easier practice, which is then not their homework."""
        if not isinstance(deck, OwnLevel):
            return cls(level, assigned, picked and not assigned, deck.name, tiny=len(deck) < TINY)
        theirs = assigned or deck.topic is None
        return cls(level, theirs and not deck.eased, picked and not theirs, deck.name, eased=deck.eased)

    @property
    def taught(self) -> bool:
        """Whether someone chose this deck, so that its skills should come back afterwards."""
        if self.deck == _SHARED:
            return self.for_them or self.picked
        return self.deck not in ("", OWN_LEVEL.name)

    def _below(self, card: Card) -> int | None:
        """By how many skills, if it is on the map."""
        place = skill_of(card).place
        return None if place is None else MAP.index(self.level) - place

    def scores(self, card: Card | None) -> bool:
        return not (self.picked and card) or (self._below(card) or 0) < WELL_BELOW

    def counts_for(self, homework: Deck, card: Card) -> bool:
        if homework == OWN_LEVEL:
            below = self._below(card)
            early_table = skill_of(card).topic is Topic.TABLES and self.level.topic is not Topic.TABLES  # may be easy
            return self.for_them or (below is not None and below <= 1 and not (self.tiny or early_table))
        if card not in homework or (self.eased and isinstance(homework, OwnLevel)):
            return False
        if self.deck == homework.name:
            return True
        # An easy corner of a deck is no way to finish it: not one that they picked, nor 2 + 3 for Integers.
        return not self.picked and (not isinstance(homework, Range) or homework.is_typical(card))
