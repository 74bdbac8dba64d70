"""A card that is two whole numbers and a sign, and how it is written."""

from enum import IntEnum
from math import isqrt
from typing import Literal, assert_never

from msgspec import Struct

from bot.rules.cards.answers import Number, number, read_integer

Jump = Literal["+", "-"]  # the operations that are a move along the number line
Arithmetic = Literal[Jump, "×", "÷"]
Operation = Literal[Arithmetic, "²", "√", "%"]  # a square and a root leave `b` at 2, and a percentage is `a`% of `b`


LARGEST = 9999
EASY_PERCENTAGES = (50, 25, 10, 20, 5, 1)  # that others are worked out from

_WRITTEN: dict[Operation, str] = {
    "+": "{0} + {1} = {2}",
    "-": "{0} − {1} = {2}",
    "×": "{0} × {1} = {2}",
    "÷": "{0} ÷ {1} = {2}",
    "²": "{0}² = {2}",
    "√": "√{0} = {2}",
    "%": "{0}% of {1} = {2}",
}


class Blank(IntEnum):
    """Which of a card's three numbers the student must find."""

    FIRST = 0
    SECOND = 1
    RESULT = 2


def signed(value: int) -> str:
    return f"+{value}" if value > 0 else number(value)


def seconds_for(largest: int) -> int:
    return 30 if largest <= 20 else 45 if largest <= 100 else 60


class Sum(Struct, frozen=True, order=True, array_like=True, omit_defaults=True):
    a: int
    op: Operation
    b: int
    blank: Blank = Blank.RESULT

    @property
    def result(self) -> int:
        match self.op:
            case "+":
                return self.a + self.b
            case "-":
                return self.a - self.b
            case "×":
                return self.a * self.b
            case "÷":
                return self.a // self.b
            case "²":
                return self.a**2
            case "√":
                return isqrt(self.a)
            case "%":
                return self.a * self.b // 100
        assert_never(self.op)

    @property
    def answer(self) -> int:
        return (self.a, self.b, self.result)[self.blank]

    @property
    def missing_number(self) -> bool:
        return self.blank is not Blank.RESULT

    @property
    def is_jump(self) -> bool:
        return self.op in ("+", "-") and not self.missing_number

    @property
    def start(self) -> int:
        """Of its jump along the number line."""
        return self.a

    @property
    def jump(self) -> tuple[Jump, int]:
        """What a checkers card says."""
        assert self.op in ("+", "-")
        return "+" if self.op == "+" else "-", self.b

    @property
    def step(self) -> int:
        """The way along the number line, from the first number to the result."""
        return self.result - self.a

    @property
    def question(self) -> str:
        return self._written(self.blank)

    @property
    def solved(self) -> str:
        return self._written(None)

    @property
    def written(self) -> str:
        return number(self.answer)

    @property
    def seconds(self) -> int:
        return seconds_for(max(abs(self.a), abs(self.b)))

    @property
    def size(self) -> int:
        return abs(self.a) + abs(self.b)

    def read(self, typed: Number) -> int:
        return read_integer(str(typed))

    def __str__(self) -> str:
        return self.question.removesuffix(" = ?")

    def _written(self, hidden: Blank | None) -> str:
        numbers = [number(self.a), f"({number(self.b)})" if self.b < 0 else str(self.b), number(self.result)]
        if hidden is not None:
            numbers[hidden] = "?"
        return _WRITTEN[self.op].format(*numbers)


def backwards(a: int, op: Operation, b: int, result: int, blank: Blank) -> Sum:
    """The plain sum that finds a missing number. It does not use the one that is blank."""
    first = blank is Blank.FIRST
    match op:
        case "+":
            return Sum(result, "-", b if first else a)
        case "-":
            return Sum(result, "+", b) if first else Sum(a, "-", result)
        case "×":
            return Sum(result, "÷", b if first else a)
        case "÷":
            return Sum(result, "×", b) if first else Sum(a, "÷", result)
    raise ValueError(f"No {op} card has a missing number")


def easy_percentage(part: int, whole: int) -> int | None:
    """The first that goes into `part`, and gives a whole number."""
    return next((easy for easy in EASY_PERCENTAGES if part % easy == easy * whole % 100 == 0), None)


def sum_of(a: int, op: Operation, b: int, blank: Blank = Blank.RESULT) -> Sum | None:
    """None unless we can work it out in whole numbers."""
    if max(abs(a), abs(b)) > LARGEST or (op in ("²", "√", "%") and min(a, b) < 1):
        return None
    match op:
        case "÷":
            whole = b != 0 and a % b == 0
        case "√":
            whole = isqrt(a) ** 2 == a
        case _:
            whole = op != "%" or easy_percentage(a, b) is not None
    return Sum(a, op, b, blank) if whole else None


def with_gap_filled(a: int | None, op: Operation, b: int | None, result: int) -> Sum | None:
    """None unless just one whole number fills it."""
    blank = Blank.FIRST if a is None else Blank.SECOND
    back = backwards(a or 0, op, b or 0, result, blank)
    if back.op == "÷" and (back.b == 0 or back.a % back.b):
        return None
    return sum_of(back.result if a is None else a, op, back.result if b is None else b, blank)
