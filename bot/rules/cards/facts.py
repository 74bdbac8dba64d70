"""Which cards are the same fact, which facts are worth knowing by heart, and which cards are too easy to tell much."""

from collections.abc import Iterable, Sequence
from functools import cache

from bot.rules.cards.card import Card
from bot.rules.cards.questions import Question
from bot.rules.cards.skills import Skill, Topic, skill_of, table_of
from bot.rules.cards.sums import Sum


def fact_of(card: Card) -> str:
    """7 × 8 and 8 × 7 are one fact. So are 56 ÷ 7, 56 ÷ 8 and 7 × ? = 56. It is a stored key."""
    if isinstance(card, Question):
        return f"?{card.question}"
    if table := table_of(card):
        return f"{table[0]}{'÷' if card.missing_number else card.op}{table[1]}"
    if pair := _single_digits(card):
        return f"{pair[0]}{card.op}{pair[1]}"
    return f"{card.a},{card.op},{card.b},{int(card.blank)}"


def same_family(one: Card, other: Card) -> bool:
    """Whether either, written out, shows the other's answer: 7 × 8 and 56 ÷ 8, or 11² and √121."""
    both_sums = isinstance(one, Sum) and isinstance(other, Sum) and _numbers(one) == _numbers(other)
    return both_sums or fact_of(one) == fact_of(other)


def _numbers(card: Sum) -> tuple[bool, list[int]]:
    numbers = [card.a, card.b, card.result]
    if card.op in ("²", "√"):
        root = min(card.a, card.result)
        numbers = [root, root, root * root]
    return card.op in ("+", "-"), sorted(numbers)


def times_fact_behind(card: Card) -> str | None:
    """The product that a division turns round."""
    table = table_of(card) if isinstance(card, Sum) and (card.op == "÷" or card.missing_number) else None
    return f"{table[0]}×{table[1]}" if table else None


def _single_digits(card: Sum) -> tuple[int, int] | None:
    low, high = sorted((card.a if card.op == "+" else card.result, card.b))
    return (low, high) if card.is_jump and low >= 2 and high <= 9 else None


def too_easy_to_tell(card: Card) -> bool:
    """A student can get it right by a trick, with none of its skill."""
    if isinstance(card, Question):
        return False
    if table := table_of(card):
        return table[0] <= 1 or 10 in table
    smallest = min(abs(card.a), abs(card.b))
    return smallest <= 1 or (card.is_jump and (card.result == 0 or card.a % 10 == card.b % 10 == 0))


def subtracts(card: Card) -> bool:
    return isinstance(card, Sum) and card.op == "-"


def starts_from_zero(card: Card) -> bool:
    return isinstance(card, Sum) and card.a == 0


def place_on_a_grid(card: Card) -> tuple[str, int, int] | None:
    """Its sign, row and column. Divisions and missing numbers do not fill a grid."""
    if isinstance(card, Sum) and card.op in ("+", "-", "×") and not card.missing_number:
        return card.op, card.a, card.b
    return None


def nearest_like(card: Card, among: Iterable[Card], taken: Sequence[Card]) -> Card:
    """Of the same skill, sign and shape, with the nearest numbers. It is the card itself if all are taken."""

    def kind(each: Sum) -> object:
        return each.op, each.blank, each.a < 0, each.b < 0, each.result < 0, skill_of(each), too_easy_to_tell(each)

    if isinstance(card, Question):
        return card
    wanted, sums = kind(card), [each for each in among if isinstance(each, Sum)]
    sums.sort(key=lambda other: abs(other.a - card.a) + abs(other.b - card.b))
    alike = (each for each in sums if kind(each) == wanted)
    return next((each for each in alike if not any(same_family(each, other) for other in taken)), card)


@cache
def by_heart(skill: Skill) -> frozenset[str]:
    """The facts that this skill consists of. Other skills are methods, and have none."""
    if skill.topic is not Topic.TABLES or skill.cards[0].missing_number:
        return frozenset()
    return frozenset(fact_of(card) for card in skill.cards if min(table_of(card) or [0]) > 1)


@cache
def basic_facts(topic: Topic) -> frozenset[str]:
    """Those in which fluency is counted."""
    if topic is Topic.ADDING:
        return frozenset(f"{low}{op}{high}" for low in range(2, 10) for high in range(low, 10) for op in "+-")
    return frozenset().union(*map(by_heart, topic.skills))
