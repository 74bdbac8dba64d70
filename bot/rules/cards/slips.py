"""Known ways of getting a sum wrong. A slip is named only when it gives exactly the answer typed."""

from collections.abc import Callable, Iterable, Sequence
from itertools import islice, zip_longest
from random import Random
from typing import NamedTuple

from bot.rules.cards.answers import Number, number
from bot.rules.cards.card import Card
from bot.rules.cards.decks import MISSING_NUMBERS
from bot.rules.cards.skills import Skill, skill_of
from bot.rules.cards.sums import Blank, Sum
from bot.rules.cards.worked_answers import worked_answer

MOST_WORDS = 15


class Slip(NamedTuple):
    key: str
    name: str  # for the teacher
    remark: str | Callable[[Sum, int], str]  # for the student
    gives: Callable[[Sum], Iterable[int]]
    kind: str = "jump"  # of card
    weak: bool = False  # chance gives it as often, so it is named only once it repeats

    def answers(self, card: Card) -> Sequence[int]:
        """The wrong ones that it gives."""
        if not isinstance(card, Sum) or _kind(card) != self.kind:
            return ()
        return [answer for answer in self.gives(card) if answer != card.answer]

    def __reduce__(self) -> tuple[Callable[[str], "Slip"], tuple[str]]:
        """Its functions cannot be sent from the worker."""
        return slip_called, (self.key,)

    def said_of(self, card: Card, answer: Number) -> str:
        assert isinstance(card, Sum)
        return self.remark if isinstance(self.remark, str) else self.remark(card, int(answer))


def _check(card: Sum, answer: int) -> str:
    """The fact that their answer belongs to."""
    if card.op == "÷":
        return f"{Sum(answer, '×', card.b).solved}."
    nearest = min(_neighbours(card, 2), key=lambda other: other.result != answer)
    return f"{number(answer)} is {nearest}."


def _order_or_way(card: Sum, _: int) -> str:
    return "The order matters." if card.a >= 0 else "Subtracting jumps left."


def _other_way(card: Sum, answer: int) -> str:
    if min(card.a, card.b, card.answer, answer) < 0:
        return "You jumped the other way."
    return "You added. This is take away." if card.op == "-" else "You took away. This is adding."


def _swapped(card: Sum, _: int) -> str:
    pairs = zip(reversed(str(card.a)), reversed(str(card.b)), strict=False)
    return "You swapped {} and {}.".format(*next(pair for pair in pairs if pair[0] < pair[1]))


def _other_root(card: Sum, answer: int) -> str:
    return f"{Sum(answer, '×', answer)} is {card.a} too, but √ means the positive one."


def _halved(card: Sum) -> Iterable[int]:
    return [] if card.a % 2 else [card.a // 2]


def _kind(card: Sum) -> str:
    return "?" if card.missing_number else "jump" if card.is_jump else card.op


def _by_columns(card: Sum, column: Callable[[int, int], int]) -> int:
    pairs = zip_longest(*(map(int, reversed(str(n))) for n in (card.a, card.b)), fillvalue=0)
    return sum(column(a, b) * 10**place for place, (a, b) in enumerate(pairs))


def _regroupings(card: Sum) -> list[int]:
    """The value of each carry or borrow that a written sum of this card needs."""
    if min(card.a, card.b, card.answer) < 0 or max(card.a, card.b) < 10:
        return []
    places = (10**n for n in range(1, len(str(max(card.a, card.b))) + 1))
    return [place for place in places if not 0 <= Sum(card.a % place, card.op, card.b % place).answer < place]


def _two_negatives(card: Sum) -> Iterable[int]:
    return [-card.answer] if card.a < 0 and card.op == "+" and card.b < 0 else []


def _dropped_minus(card: Sum) -> Iterable[int]:
    return [card.a + card.b] if card.op == "-" and card.b < 0 else []


def _sizes_added(card: Sum) -> Iterable[int]:
    return [-abs(card.a) - abs(card.b)] if card.op == "+" and card.a * card.b < 0 else []


def _sizes_subtracted(card: Sum) -> Iterable[int]:
    gap = abs(abs(card.a) - abs(card.b))
    return [-gap if card.a < 0 else gap] if card.op == "-" and card.b > 0 else []


def _ignored_sign(card: Sum) -> Iterable[int]:
    if min(card.a, card.b) >= 0:
        return []
    unsigned = [Sum(a, card.op, b).answer for a in {card.a, abs(card.a)} for b in {card.b, abs(card.b)}]
    return [*unsigned, abs(card.answer)]


def _skipped_zero(card: Sum) -> Iterable[int]:
    return [card.answer + (1 if card.step > 0 else -1)] if card.a * card.answer < 0 else []


def _smaller_from_larger(card: Sum) -> Iterable[int]:
    return [_by_columns(card, lambda a, b: abs(a - b))] if card.op == "-" and _regroupings(card) else []


def _lost_carry(card: Sum) -> Iterable[int]:
    carries = _regroupings(card) if card.op == "+" else []
    return [card.answer - lost for lost in (*carries, sum(carries)) if lost < card.answer]


def _forgotten_borrow(card: Sum) -> Iterable[int]:
    borrows = _regroupings(card) if card.op == "-" else []
    return [card.answer + kept for kept in (*borrows, sum(borrows))]


def _other_operation(card: Sum) -> Iterable[int]:
    return [card.a - card.step]


def _counted_start(card: Sum) -> Iterable[int]:
    return [card.answer - (1 if card.step > 0 else -1)] if 2 <= abs(card.step) <= 10 else []


def _wrong_sign(card: Sum) -> Iterable[int]:
    return [-card.answer] if min(card.a, card.b) < 0 else []


def _neighbours(card: Sum, steps: int) -> list[Sum]:
    """In either of its tables, the nearest first."""
    ways = [way * step for step in range(1, steps + 1) for way in (-1, 1)]
    pairs = (pair for way in ways for pair in ((card.a, card.b + way), (card.a + way, card.b)))
    return [Sum(a, "×", b) for a, b in pairs if a * card.a > 0 and b * card.b > 0 and min(abs(card.a), abs(card.b)) > 1]


def _side_by_side(card: Sum) -> Iterable[int]:
    if card.op != "+" or min(card.a, card.b) < 10 or not _regroupings(card):
        return []
    pairs = zip_longest(*(map(int, reversed(str(n))) for n in (card.a, card.b)), fillvalue=0)
    return [int("".join(reversed([str(a + b) for a, b in pairs])))]


def _used_both_numbers(card: Sum) -> Iterable[int]:
    shown = card.b if card.blank is Blank.FIRST else card.a
    if card.op == "-" and card.blank is Blank.SECOND:
        return [card.result + shown]
    if card.op == "÷" and (shown == 0 or card.result % shown):
        return []
    return [Sum(card.result, card.op, shown).result]


_SIGNS = "The digits are right. Count the negatives."

# Most specific first: when two fit and neither is the student's habit, the earlier one is named.
# fmt: off
SLIPS = (
    Slip("product-sign", "Gives a product the wrong sign", _SIGNS, _wrong_sign, "×"),
    Slip("adds-for-times", "Adds instead of multiplying", "You added. This is times.", lambda c: [c.a + c.b], "×"),
    Slip("table-step", "Is a step or two out in a times table", _check,
         lambda card: [other.result for other in _neighbours(card, 2)], "×"),
    Slip("quotient-sign", "Divides with the wrong sign", _SIGNS, _wrong_sign, "÷"),
    Slip("quotient-step", "Is one out in a division", _check, lambda card: [card.answer - 1, card.answer + 1], "÷"),
    Slip("subtracts-for-divide", "Subtracts instead of dividing", "You subtracted. This is dividing.",
         lambda card: [card.a - card.b], "÷"),
    Slip("times-for-divide", "Multiplies instead of dividing", "You multiplied. This is dividing.",
         lambda card: [card.a * card.b], "÷"),
    Slip("repeats-divisor", "Answers with the number to divide by", _check, lambda card: [card.b], "÷", weak=True),
    Slip("doubles-for-square", "Doubles instead of squaring", "You doubled it.", lambda card: [2 * card.a], "²"),
    Slip("halves-for-root", "Halves instead of finding a root", "You halved it.", _halved, "√"),
    Slip("negative-root", "Gives the negative root", _other_root, lambda card: [-card.answer], "√"),
    Slip("subtracts-percent", "Subtracts the percentage", "You subtracted.", lambda card: [card.b - card.a], "%"),
    Slip("works-forwards", "Works forwards to a missing number", "Try your number in the gap.",
         _used_both_numbers, "?"),
    Slip("two-negatives", '"Two negatives make a plus"', "These two negatives do not make a plus.", _two_negatives),
    Slip("drops-a-minus", "Drops one of two minus signs", "There are two minus signs.", _dropped_minus),
    Slip("adds-sizes", "Adds the sizes, then attaches a minus", "These two pull opposite ways.", _sizes_added),
    Slip("subtracts-sizes", "Subtracts the sizes, keeps the first sign", _order_or_way, _sizes_subtracted),
    Slip("ignores-a-sign", "Ignores a negative sign", "Look at each minus sign.", _ignored_sign),
    Slip("skips-zero", "Skips zero", "0 counts as a step too.", _skipped_zero, weak=True),
    Slip("other-operation", "Uses the other operation", _other_way, _other_operation),
    Slip("loses-a-carry", "Loses a carry", "A carry got lost.", _lost_carry),
    Slip("side-by-side", "Writes column totals side by side", "One digit goes in each column.", _side_by_side),
    Slip("forgets-a-borrow", "Forgets a borrow", "You kept what you borrowed.", _forgotten_borrow),
    Slip("smaller-from-larger", "Takes the smaller digit from the larger", _swapped,
         _smaller_from_larger),
    Slip("counts-the-start", "Counts the starting number", "Do not count the number that you start on.",
         _counted_start, weak=True),
)
# fmt: on


def slip_called(key: str) -> Slip:
    return next(slip for slip in SLIPS if slip.key == key)


def slips_in(card: Card, answer: Number | None) -> list[Slip]:
    """All that give this wrong answer."""
    if not (isinstance(card, Sum) and isinstance(answer, int)) or answer == card.answer:
        return []
    kind = _kind(card)
    return [slip for slip in SLIPS if slip.kind == kind and answer in slip.gives(card)]


def hint_for(card: Card, answer: Number | None = None, slip: Slip | None = None) -> str:
    """What they did, if it is known, and the method's first move, if there is room for both."""
    hint = worked_answer(card).hint
    if slip is None or answer is None:
        return hint
    remark = slip.said_of(card, answer)
    return f"{remark} {hint}" if len(f"{remark} {hint}".split()) <= MOST_WORDS else remark


def cards_for(slip: Slip, examples: Sequence[Card], dice: Random) -> tuple[Card, ...]:
    """Ten cards on which this slip could be made: some that it was made on, and others of the same skills."""
    skills = dict.fromkeys(map(skill_of, examples))
    decks = (MISSING_NUMBERS.cards if skill is Skill.MISSING_NUMBERS else skill.cards for skill in skills)
    alike = [card for cards in decks for card in dice.sample(cards, min(200, len(cards)))]
    dice.shuffle(alike)
    tempting = (card for card in alike if slip.answers(card))
    return tuple(dict.fromkeys([*examples[:4], *islice(tempting, 10), *examples]))[:10]
