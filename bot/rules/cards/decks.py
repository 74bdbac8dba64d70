"""Decks of flash cards, and the pile that a match draws from."""

import dataclasses
from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate
from math import isqrt
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from bot.rules.cards.card import Card
from bot.rules.cards.questions import Question
from bot.rules.cards.skills import MAP, Skill, Topic, skill_of
from bot.rules.cards.sums import Blank, Jump, Sum, seconds_for
from bot.rules.value import Value


class Range(Struct, frozen=True, tag="range"):
    """A built-in deck. Cards are worked out from their index, as "within 1000" has a million."""

    top: int
    operations: tuple[Jump, ...]
    integers: bool

    @property
    def name(self) -> str:
        return "-".join(filter(None, ["integers" if self.integers else f"within-{self.top}", _MIXES[self.operations]]))

    @property
    def title(self) -> str:
        return ", ".join(filter(None, ["Integers" if self.integers else f"Within {self.top}", _MIXES[self.operations]]))

    @property
    def seconds(self) -> int:
        return seconds_for(self.top)

    def _count(self, op: Jump) -> int:
        if self.integers:
            return (2 * self.top) ** 2
        rows = self.top - (op == "+")
        return rows * (rows + 1) // 2

    def __len__(self) -> int:
        return sum(map(self._count, self.operations))

    def __getitem__(self, index: int) -> Sum:
        for op in self.operations:
            if index < self._count(op):
                return self._card(op, index)
            index -= self._count(op)
        raise IndexError(index)

    def _card(self, op: Jump, index: int) -> Sum:
        if self.integers:
            a, b = (n - self.top + (n >= self.top) for n in divmod(index, 2 * self.top))
            return Sum(a, op, b)
        row = (isqrt(8 * index + 1) + 1) // 2
        b = index - row * (row - 1) // 2 + 1
        return Sum(row + 1 - b if op == "+" else row, op, b)

    def __contains__(self, card: Card) -> bool:
        if isinstance(card, Question) or card.op not in self.operations or card.missing_number or 0 in (card.a, card.b):
            return False
        if self.integers:
            return max(abs(card.a), abs(card.b)) <= self.top
        return all(0 <= n <= self.top for n in (card.a, card.b, card.answer))


class Listed(Struct, frozen=True, tag="listed"):
    """A deck that is a list of cards, as a teacher's own is."""

    name: str
    cards: tuple[Card, ...]
    seconds: int
    imported: bool = False  # then its name is what a teacher typed. Otherwise it is one of our keys

    @classmethod
    def of(cls, name: str, cards: tuple[Card, ...], *, imported: bool = True) -> "Listed":
        return cls(name, cards, max(card.seconds for card in cards), imported)

    @classmethod
    def imported_as(cls, name: str, cards: Sequence[Card]) -> "Listed":
        """Each question remembers its deck, wherever it is later asked."""
        named = (dataclasses.replace(card, deck=name) if isinstance(card, Question) else card for card in cards)
        return cls.of(name, tuple(named))

    @property
    def title(self) -> str:
        return self.name if self.imported else _TITLES[self.name]

    def __len__(self) -> int:
        return len(self.cards)

    def __getitem__(self, index: int) -> Card:
        return self.cards[index]

    def __contains__(self, card: Card) -> bool:
        return card in self.cards


class OneSkill(Struct, frozen=True, tag="skill"):
    skill: Skill

    @property
    def title(self) -> str:
        return self.skill.title

    @property
    def name(self) -> str:
        return self.skill.key

    @property
    def seconds(self) -> int:
        return self.skill.seconds

    def __len__(self) -> int:
        return len(self.skill.cards)

    def __getitem__(self, index: int) -> Card:
        return self.skill.cards[index]

    def __contains__(self, card: Card) -> bool:
        return skill_of(card) is self.skill


class Share(Value, frozen=True, array_like=True):
    """Part of what one student is dealt."""

    weight: int
    skill: Skill
    only: tuple[Card, ...] = ()  # in place of all the skill's cards


class OwnLevel(Value, frozen=True, tag="level"):
    """Cards at a student's level, in one topic or in all. It is filled in once it is known whose."""

    topic: Topic | None = None
    level: Skill = MAP[0]  # in that topic, or else in the one that they get most of
    shares: tuple[Share, ...] = ()

    @property
    def name(self) -> str:
        return self.topic.value if self.topic else "own-level"

    @property
    def title(self) -> str:
        return self.topic.title if self.topic else "Own level"

    @property
    def seconds(self) -> int:
        return max((share.skill.seconds for share in self.shares), default=30)

    def __len__(self) -> int:
        return 1_000_000  # many more than any skill has cards, so that all come up equally

    def __getitem__(self, index: int) -> Card:
        shares = self.shares or (Share(1, self.topic.skills[0] if self.topic else MAP[0]),)
        edges = list(accumulate(share.weight for share in shares))
        number, lot = divmod(index, edges[-1])
        share = shares[bisect_right(edges, lot)]
        cards = share.only or share.skill.cards
        return cards[number % len(cards)]

    def __contains__(self, card: Card) -> bool:
        topic = skill_of(card).topic
        return topic is not None and self.topic in (None, topic)


Deck = Range | Listed | OneSkill | OwnLevel


_MIXES: dict[tuple[Jump, ...], str] = {("+", "-"): "", ("+",): "addition", ("-",): "subtraction"}
_TOPS = (5, 10, 20, 100, 1000)
_RANGES = [Range(top, mix, False) for top in _TOPS for mix in _MIXES]
_RANGES += [Range(10, mix, True) for mix in _MIXES]

BUILT_IN: dict[str, Deck] = {deck.name: deck for deck in _RANGES}
SKILL_DECKS = {skill: BUILT_IN.setdefault(skill.key, OneSkill(skill)) for skill in MAP}
TOPICS = [OwnLevel(topic) for topic in Topic]
_TO_12 = range(1, 13)
TABLES = [Listed(f"{n}-times-table", tuple(Sum(a, "×", n) for a in _TO_12), 30) for n in _TO_12[1:]]
_WITHIN_20 = Range(20, ("+", "-"), False)
_MISSING = tuple(
    replace(card, blank=blank)
    for card in map(_WITHIN_20.__getitem__, range(len(_WITHIN_20)))
    for blank in (Blank.FIRST, Blank.SECOND)
)
MISSING_NUMBERS = Listed("missing-numbers", _MISSING, 30)
_OTHERS: list[Deck] = [*TOPICS, *TABLES, MISSING_NUMBERS]
BUILT_IN |= {deck.name: deck for deck in _OTHERS}
SET_BY_TEACHER, MISSED_IN_MATCH = ":set-by-teacher", ":missed-in-match"  # a few cards, chosen for one student
_TITLES = {
    "times-tables": "Times tables",
    "division-facts": "Division facts",
    "missing-numbers": "Missing numbers",
    SET_BY_TEACHER: "From your teacher",
    MISSED_IN_MATCH: "Cards from your match",
    **{f"{n}-times-table": f"{n} times table" for n in _TO_12},
}
OWN_LEVEL = OwnLevel()
SHARED_PILE = BUILT_IN["within-20"]  # for classmates who choose no deck


def deck_key(name: str) -> str:
    """What two spellings of one deck's name have in common."""
    return "".join(char for char in name.casefold() if char not in " -_,")


_BY_KEY: dict[str, Deck] = {deck_key(deck.name): deck for deck in (*BUILT_IN.values(), OWN_LEVEL)}


def built_in(name: str) -> Deck | None:
    return _BY_KEY.get(deck_key(name))


class Pile(Struct, frozen=True):
    """A shuffled deck. Drawing any card not yet discarded is the same as drawing from the top."""

    deck: Deck
    discards: tuple[int, ...] = ()

    @classmethod
    def of(cls, deck: Deck, most: int, dice: Random) -> "Pile":
        """A match carries the cards it could reach, so deleting a deck cannot harm it."""
        if isinstance(deck, Listed) and len(deck) > most:
            deck = replace(deck, cards=tuple(dice.sample(deck.cards, most)))
        return cls(deck)

    def draw(self, dice: Random, on_show: Sequence[Card | None] = ()) -> tuple[Card, "Pile"]:
        """Steers clear of cards whose answers are on show, the latest above all. It reshuffles early if it must."""
        for avoided, earlier in ((on_show, self.discards), (on_show, ()), (on_show[-2:], ()), (on_show[-1:], ())):
            for _ in range(30):
                index, discards = draw_index(len(self.deck), earlier, dice)
                if self.deck[index] not in avoided:
                    return self.deck[index], Pile(self.deck, discards)
        return self.deck[index], Pile(self.deck, discards)


def draw_index(size: int, discards: tuple[int, ...], dice: Random) -> tuple[int, tuple[int, ...]]:
    """One of `size` cards and the new discards, reshuffling when the pile is empty."""
    if len(discards) == size:
        discards = ()
    index = dice.randrange(size - len(discards))
    for discard in discards:
        index += discard <= index
    return index, tuple(sorted((*discards, index)))
