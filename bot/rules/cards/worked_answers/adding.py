"""Adding and subtracting with no negative numbers."""

from bot.rules.cards.answers import MINUS
from bot.rules.cards.sums import Sum
from bot.rules.cards.worked_answers.steps import Columns, Step, WorkedAnswer

CLOSE = 3  # or within 9 of each other, with a ten between
_PLACES = ("Ones", "Tens", "Hundreds", "Thousands", "Ten thousands")
_UNITS = ("one", "ten", "hundred", "thousand", "ten thousand")


def add_or_subtract(card: Sum) -> WorkedAnswer:
    if card.op == "+" and card.b >= 10 and len(str(card.a)) < len(str(card.b)):  # which no checkers move is
        swapped = Sum(card.b, "+", card.a)
        worked = add_or_subtract(swapped)
        first = Step(f"Swap them round, to {swapped}.")
        return worked._replace(hint=f"Swap them round. What is {swapped}?", steps=(first, *worked.steps))
    a, b, result = card.a, card.b, card.result
    if b == 0 or result == 0:
        return _nothing(card)
    if a == 0:
        return from_zero(card)
    if card.op == "-" and _close(card):
        return _counting_on(a, b)
    if max(a, result) <= 10:
        return _counting(card)
    if _regroups(card) and max(a, result) > 20 and b >= 10:
        return _carrying(a, b) if card.op == "+" else _borrowing(a, b)
    return _through_ten(card) if _regroups(card) and b < 10 else _place_by_place(card)


def _close(card: Sum) -> bool:
    gap = card.result
    return gap < card.b and (gap <= CLOSE or (gap < 10 and card.a > 20 and _regroups(card)))


def way(card: Sum) -> str:
    return "right" if card.step > 0 else "left"


def _digits(value: int, places: int) -> list[int]:
    """The ones first."""
    return [value // 10**place % 10 for place in range(places)]


def _regroups(card: Sum) -> bool:
    part = card.a if card.op == "+" else card.result
    return any(x + y >= 10 for x, y in zip(_digits(part, 4), _digits(card.b, 4), strict=True))


def _nothing(card: Sum) -> WorkedAnswer:
    if card.b == 0:
        return WorkedAnswer("No jump", "Does a jump of nothing move you?", (Step("A jump of 0 does not move.", card),))
    return WorkedAnswer("All gone", "You take it all away. What is left?", (Step("Take it all away.", card),))


def from_zero(card: Sum) -> WorkedAnswer:
    hint = f"Start at 0. Which way is {'plus' if card.step > 0 else 'minus'}?"
    size = abs(card.step)
    return WorkedAnswer(
        f"Jump {size} {way(card)}", hint, (Step(f"Start at 0. Jump {size} {way(card)}.", card),), jump=card
    )


def _counting(card: Sum) -> WorkedAnswer:
    step = 1 if card.step > 0 else -1
    counted = ", ".join(map(str, range(card.a + step, card.result + step, step)))
    jump = f"Start at {card.a}. Jump {card.b} {way(card)}."
    return WorkedAnswer(
        f"Jump {card.b} {way(card)}", jump, (Step(jump, card, f"Count: {counted}."),), jump=card, gist=counted
    )


def _counting_on(a: int, b: int) -> WorkedAnswer:
    hint = f"These are close. Count on from {b}."
    ten = b // 10 * 10 + 10
    if ten >= a:
        counted = ", ".join(map(str, range(b + 1, a + 1)))
        steps: tuple[Step, ...] = (Step(f"Count on from {b}: {counted}. How many steps?", Sum(a, "-", b)),)
        return WorkedAnswer("Count on", hint, steps, gist=f"{b} → {counted}")
    steps = (
        Step(f"Count on from {b} to {ten}.", Sum(ten, "-", b)),
        Step(f"Then from {ten} to {a}.", Sum(a, "-", ten)),
        Step("Add the two jumps.", Sum(ten - b, "+", a - ten)),
    )
    return WorkedAnswer("Count on", hint, steps, gist=f"{b} → {ten} → {a}")


def _through_ten(card: Sum) -> WorkedAnswer:
    to_ten = -card.a % 10 if card.op == "+" else card.a % 10
    if to_ten == 0:  # from a whole ten
        ones = Sum(10, "-", card.b)
        steps = (
            Step("Take it from one ten.", ones),
            Step(f"Put the {card.a - 10} back.", Sum(card.a - 10, "+", ones.result)),
        )
        return WorkedAnswer("Use one ten", f"Split {card.a} into {card.a - 10} and 10. Take {card.b} from 10.", steps)
    first, rest = Sum(card.a, card.op, to_ten), card.b - to_ten
    if rest == 0:
        ones = Sum(card.a % 10, "+", card.b)
        steps = (Step("Add the ones.", ones), Step("That is one more ten.", Sum(card.a - ones.a, "+", 10)))
        return WorkedAnswer("Make a ten", f"What do {ones.a} and {card.b} make?", steps)
    steps_through = (
        Step(f"Jump {to_ten} {way(card)}, to reach a ten.", first),
        Step("How much of the jump is still to go?", Sum(card.b, "-", to_ten)),
        Step(f"Jump {rest} more.", Sum(first.result, card.op, rest)),
    )
    hint = f"Jump {way(card)} from {card.a} to {first.result} first. Then jump the rest."
    return WorkedAnswer(
        f"Through {first.result}", hint, steps_through, gist=f"{card.a} → {first.result} → {card.result}"
    )


def _place_by_place(card: Sum) -> WorkedAnswer:
    if card.b < 10 and card.a % 10 == 0:
        return WorkedAnswer("Fill the ones", f"{card.a} has no ones yet.", (Step(f"{card.b} goes in the ones.", card),))
    if card.b < 10:
        ones = Sum(card.a % 10, card.op, card.b)
        back = Step(f"Put the {card.a - ones.a} back.", Sum(card.a - ones.a, "+", ones.result))
        return WorkedAnswer("Ones first", f"Start with the ones: {ones}.", (Step("Do the ones.", ones), back))
    steps, at = [], card.a
    for place, digit in reversed(list(enumerate(_digits(card.b, 4)))):
        if digit:
            jump = Sum(at, card.op, digit * 10**place)
            steps.append(Step(f"Jump {jump.b} {way(card)}.", jump))
            at = jump.result
    biggest = len(str(card.b)) - 1
    hint = f"Start at {card.a}. Jump the {_PLACES[biggest].lower()} first, to the {way(card)}."
    if len(steps) == 1:
        hint = f"Only the {_PLACES[biggest].lower()} change. Jump {card.b} {way(card)} from {card.a}."
    return WorkedAnswer(f"Jump {way(card)}", hint, tuple(steps))


def _row(value: int, places: int) -> tuple[str, ...]:
    return tuple(digit.strip() for digit in str(value).rjust(places))


def _carrying(a: int, b: int) -> WorkedAnswer:
    places = len(str(a + b))
    steps, marks, carry = [], [""] * places, 0
    for place, (top, bottom) in enumerate(zip(_digits(a, len(str(a))), _digits(b, places), strict=False)):
        column = Sum(top, "+", bottom)
        if carry:
            steps.append(Step(f"{_PLACES[place]}.", column))
            column = Sum(column.result, "+", 1)
        more = column.result >= 10
        then = f"Write {column.result % 10}, and carry 1." if more else ""
        steps.append(Step("Add the carry." if carry else f"{_PLACES[place]}.", column, then))
        carry = more
        if more:
            marks[place + 1] = "1"
    columns = Columns(tuple(reversed(marks)), "carried", _row(a, places), _row(b, places), _row(a + b, places), "+")
    place = marks.index("1") - 1
    hint = f"Add the {_PLACES[place].lower()}. They make a {_UNITS[place + 1]}, so carry 1."
    first = next(step.sum for step in steps if step.sum and step.then)
    return WorkedAnswer("Carry 1", hint, tuple(steps), columns, gist=first.solved)


def _borrowing(a: int, b: int) -> WorkedAnswer:
    places = len(str(a))
    steps, tops, hints, in_columns = [], [], [], []
    left = a
    for place, bottom in enumerate(_digits(b, places)):
        left, top = divmod(left, 10)
        if top < bottom:
            hints.append(f"You can't take {bottom} from {top}. Borrow a {_UNITS[place + 1]}.")
            steps.append(Step(f"{hints[-1]} How many {_UNITS[place + 1]}s are left?", Sum(left, "-", 1)))
            left, top = left - 1, top + 10
        tops.append(str(top))
        if bottom or left or top:
            steps.append(Step(f"{_PLACES[place]}.", Sum(top, "-", bottom)))
            in_columns.append(f"{top}{MINUS}{bottom}={top - bottom}")
    columns = Columns(_row(a, places), "becomes", tuple(reversed(tops)), _row(b, places), _row(a - b, places), MINUS)
    return WorkedAnswer("Borrow", hints[0], tuple(steps), columns, gist=", ".join(in_columns))
