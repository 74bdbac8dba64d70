"""A flash card, and how its sum is written."""

from enum import IntEnum
from math import isqrt
from typing import Literal, assert_never

from msgspec import Struct

MINUS = "−"

Jump = Literal["+", "-"]  # the operations that are a move along the number line
Arithmetic = Literal[Jump, "×", "÷"]
Operation = Literal[Arithmetic, "²", "√", "%"]  # a square and a root leave `b` at 2, and a percentage is `a`% of `b`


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


def number(value: int) -> str:
    return f"{MINUS}{-value}" if value < 0 else str(value)


def signed(value: int) -> str:
    return f"+{value}" if value > 0 else number(value)


class Card(Struct, frozen=True, order=True, array_like=True, omit_defaults=True):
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
    def step(self) -> int:
        """The way along the number line, from the first number to the result."""
        return self.result - self.a

    @property
    def question(self) -> str:
        return self._written(self.blank)

    @property
    def solved(self) -> str:
        return self._written(None)

    def __str__(self) -> str:
        return self.question.removesuffix(" = ?")

    def _written(self, hidden: Blank | None) -> str:
        numbers = [number(self.a), f"({number(self.b)})" if self.b < 0 else str(self.b), number(self.result)]
        if hidden is not None:
            numbers[hidden] = "?"
        return _WRITTEN[self.op].format(*numbers)


def backwards(a: int, op: Operation, b: int, result: int, blank: Blank) -> Card:
    """The plain sum that finds a missing number. It does not use the one that is blank."""
    first = blank is Blank.FIRST
    match op:
        case "+":
            return Card(result, "-", b if first else a)
        case "-":
            return Card(result, "+", b) if first else Card(a, "-", result)
        case "×":
            return Card(result, "÷", b if first else a)
        case "÷":
            return Card(result, "×", b) if first else Card(a, "÷", result)
    raise ValueError(f"No {op} card has a missing number")
