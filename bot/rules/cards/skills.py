"""What a card asks of a student. Every card belongs to one skill, and most skills are steps of a topic.

To add a skill, add its row. Nothing stored knows a skill by its position, so every student will come to it.
"""

from collections.abc import Callable, Iterable
from enum import Enum
from functools import cached_property, lru_cache
from itertools import product
from typing import Self

from bot.rules.cards.card import Card
from bot.rules.cards.questions import Question
from bot.rules.cards.sums import Blank, Operation, Sum

Test = Callable[[Sum], bool]
Cards = Callable[[], Iterable[Sum]]


class Topic(Enum):
    """A student who is left alone takes them in this order."""

    ADDING = "adding-and-subtracting"
    NEGATIVES = "negative-numbers"
    TABLES = "times-tables"
    FURTHER = "further-skills"

    @property
    def title(self) -> str:
        return _TOPIC_TITLES[self]

    @cached_property
    def skills(self) -> tuple["Skill", ...]:
        return tuple(skill for skill in Skill if skill.topic is self)


_TOPIC_TITLES = {
    Topic.ADDING: "Adding and subtracting",
    Topic.NEGATIVES: "Negative numbers",
    Topic.TABLES: "Times tables",
    Topic.FURTHER: "Further skills",
}


def _has_a_negative(card: Sum) -> bool:
    return min(card.a, card.b, card.result) < 0


def _sums(least: int, most: float, ones: range = range(19)) -> Test:
    """Adding and subtracting, by the largest number and by what the ones of the two parts come to."""

    def test(card: Sum) -> bool:
        if not card.is_jump or _has_a_negative(card):
            return False
        whole, part = (card.result, card.a) if card.op == "+" else (card.a, card.result)
        return least <= whole <= most and part % 10 + card.b % 10 in ones

    return test


def _signed(small: bool, test: Test = lambda card: True) -> Test:
    return lambda c: c.is_jump and _has_a_negative(c) and (max(abs(c.a), abs(c.b)) <= 20) == small and test(c)


def table_of(card: Card) -> tuple[int, int] | None:
    """The two factors, the smaller first, if this card is in the times tables."""
    if isinstance(card, Question) or card.op not in ("×", "÷"):
        return None
    low, high = sorted((card.a, card.b) if card.op == "×" else (card.b, card.result))
    return (low, high) if low >= 0 and high <= 12 else None


def _tables(*factors: int, without: tuple[int, ...] = ()) -> Test:
    def test(card: Sum) -> bool:
        both = set(table_of(card) or ()) if card.op == "×" and not card.missing_number else set()
        return not both.isdisjoint(factors) and both.isdisjoint(without)

    return test


def _plain(*operations: Operation, test: Test = lambda card: True) -> Test:
    return lambda card: card.op in operations and not card.missing_number and test(card)


def _every(operations: tuple[Operation, ...], numbers: Iterable[int], test: Test = lambda card: True) -> Cards:
    return lambda: filter(test, (Sum(a, op, b) for a, b in product(numbers, repeat=2) for op in operations))


def _shared_out(times: Cards) -> Cards:
    return lambda: (Sum(card.result, "÷", card.b) for card in times())


def _missing_factors() -> Iterable[Sum]:
    return (Sum(a, "×", b, blank) for a, b in product(range(2, 13), repeat=2) for blank in (Blank.FIRST, Blank.SECOND))


def _signed_products() -> Iterable[Sum]:
    times = _every(("×",), [n for n in range(-9, 10) if abs(n) > 1], _has_a_negative)
    return [*times(), *_shared_out(times)()]


def _squares_and_roots() -> Iterable[Sum]:
    return (card for n in (*range(2, 16), 20, 30) for card in (Sum(n, "²", 2), Sum(n * n, "√", 2)))


def _percentages() -> Iterable[Sum]:
    return (Sum(part, "%", whole) for part in (5, 10, 20, 25, 30, 40, 50, 75) for whole in range(20, 401, 20))


_SIGNED = [n for n in range(-10, 11) if n]
_SMALL = _every(("+", "-"), range(1, 21))
_TWO_DIGITS = _every(("+", "-"), range(11, 100))
_INTEGERS = _every(("+", "-"), _SIGNED)
_ACROSS_ZERO = _every(("+", "-"), _SIGNED, lambda card: card.a * card.result < 0)
_LARGER = _every(("+", "-"), [sign * n for n in range(12, 60) if n % 10 for sign in (1, -1)])
_TIMES = _every(("×",), range(1, 13), lambda card: card.b > 1)
_EASIEST = (0, 1, 2, 5, 10)


class Skill(Enum):
    """Each row is a key, which is stored and must never change, a title, an example, a topic, a test of whether a card
    is the skill's, the cards to deal for it, and seconds for one. A card belongs to the first row whose test it passes.
    """

    # fmt: off
    WITHIN_10 = "within-10", "Within 10", "3 + 4", Topic.ADDING, _sums(0, 10), _SMALL
    TEENS = "teens", "Teens", "12 + 5", Topic.ADDING, _sums(11, 20, range(11)), _SMALL
    CROSSING_TEN = "crossing-ten", "Crossing ten", "8 + 7", Topic.ADDING, _sums(11, 20), _SMALL
    TWO_DIGITS = "two-digits", "Two digits", "42 + 35", Topic.ADDING, _sums(21, 100, range(10)), _TWO_DIGITS, 45
    REGROUPING = ("carrying-and-borrowing", "Carrying and borrowing", "63 − 29", Topic.ADDING,
                  _sums(21, 100), _TWO_DIGITS, 45)

    CROSSING_ZERO = ("crossing-zero", "Crossing zero", "3 − 8", Topic.NEGATIVES,
                     _signed(True, lambda card: card.b >= 0), _ACROSS_ZERO)
    ADDING_NEGATIVES = ("adding-a-negative", "Adding a negative", "6 + (−9)", Topic.NEGATIVES,
                        _signed(True, lambda card: card.op == "+"), _INTEGERS)
    SUBTRACTING_NEGATIVES = ("subtracting-a-negative", "Subtracting a negative", "8 − (−4)", Topic.NEGATIVES,
                             _signed(True), _INTEGERS)
    LARGER_INTEGERS = "larger-integers", "Larger integers", "−35 + 18", Topic.NEGATIVES, _signed(False), _LARGER, 45

    TABLES_2_5_10 = "tables-2-5-10", "2, 5 and 10 times tables", "7 × 5", Topic.TABLES, _tables(*_EASIEST), _TIMES
    TABLES_3_4 = "tables-3-4", "3 and 4 times tables", "8 × 3", Topic.TABLES, _tables(3, 4, without=(11, 12)), _TIMES
    TABLES_6_TO_9 = ("tables-6-to-9", "6 to 9 times tables", "6 × 7", Topic.TABLES,
                     _tables(6, 7, 8, 9, without=(11, 12)), _TIMES)
    TABLES_11_12 = "tables-11-12", "11 and 12 times tables", "7 × 12", Topic.TABLES, _tables(11, 12), _TIMES
    DIVISION_FACTS = ("division-facts", "Division facts", "56 ÷ 8", Topic.TABLES,
                      _plain("÷", test=lambda card: bool(table_of(card))), _shared_out(_TIMES))
    MISSING_FACTORS = ("missing-factors", "Missing factors", "6 × ? = 42", Topic.TABLES,
                       lambda card: card.missing_number and bool(table_of(card)), _missing_factors)

    SIGNED_PRODUCTS = ("multiplying-negatives", "Negatives with × and ÷", "−6 × 7", Topic.FURTHER,
                       _plain("×", "÷", test=_has_a_negative), _signed_products)
    SQUARES = "squares-and-roots", "Squares and roots", "√49", Topic.FURTHER, _plain("²", "√"), _squares_and_roots
    PERCENTAGES = "percentages-of-an-amount", "Percentages", "25% of 80", Topic.FURTHER, _plain("%"), _percentages, 45

    # These are in reports, but are dealt only from a deck.
    HUNDREDS = "hundreds", "Hundreds and thousands", "450 + 275", None, _plain("+", "-")
    MULTIPLYING = "multiplying", "Multiplying", "23 × 4", None, _plain("×")
    DIVIDING = "dividing", "Dividing", "92 ÷ 4", None, _plain("÷")
    MISSING_NUMBERS = "missing-numbers", "Missing numbers", "3 + ? = 10", None, lambda card: True
    QUESTIONS = "questions", "Teacher's questions", "", None, lambda card: False
    # fmt: on

    def __new__(cls, key: str, *row: object) -> Self:
        skill = object.__new__(cls)
        skill._value_ = key
        return skill

    def __init__(
        self,
        key: str,
        title: str,
        example: str,
        topic: Topic | None,
        test: Test,
        cards: Cards = tuple,
        seconds: int = 30,
    ) -> None:
        self.key, self.title, self.example, self.topic, self.seconds = key, title, example, topic, seconds
        self._test, self._candidates = test, cards

    def __str__(self) -> str:
        return self.title

    @cached_property  # finding them takes up to 20 ms
    def cards(self) -> tuple[Sum, ...]:
        earlier = self.topic.skills[: self.step] if self.topic else ()
        fitting = filter(self._test, self._candidates())
        return tuple(card for card in fitting if not any(skill._test(card) for skill in earlier))

    @cached_property
    def step(self) -> int:
        """Its place in its topic."""
        return self.topic.skills.index(self) if self.topic else 0

    @cached_property
    def place(self) -> int | None:
        """Its place on the whole map."""
        return MAP.index(self) if self.topic else None

    @cached_property
    def adds_and_subtracts(self) -> bool:
        return {"+", "-"} <= {card.op for card in self.cards}


MAP = tuple(skill for topic in Topic for skill in topic.skills)


@lru_cache(4096)  # several times for each answer
def skill_of(card: Card) -> Skill:
    if isinstance(card, Question):
        return Skill.QUESTIONS
    return next(skill for skill in Skill if skill._test(card))
