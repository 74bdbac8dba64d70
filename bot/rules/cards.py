"""A flash card, and how its sum is written and worked."""

from typing import Literal

from msgspec import Struct

MINUS = "−"

Operation = Literal["+", "-"]


def number(value: int) -> str:
    return f"{MINUS}{-value}" if value < 0 else str(value)


def signed(value: int) -> str:
    return f"+{value}" if value > 0 else number(value)


class Card(Struct, frozen=True, order=True, array_like=True):
    a: int
    op: Operation
    b: int

    @property
    def step(self) -> int:
        """The jump along the number line."""
        return self.b if self.op == "+" else -self.b

    @property
    def answer(self) -> int:
        return self.a + self.step

    @property
    def solved(self) -> str:
        return f"{self} = {number(self.answer)}"

    def __str__(self) -> str:
        b = f"({number(self.b)})" if self.b < 0 else self.b
        return f"{number(self.a)} {'+' if self.op == '+' else MINUS} {b}"


def jump_of(card: Card) -> str:
    return f"{abs(card.step)} {'up' if card.step > 0 else 'down'}"


def jump_path(card: Card) -> str:
    stones = _stepping_stones(card.a, card.answer)
    if len(stones) == 2 and abs(card.step) < 10:  # nowhere to rest, so count it out
        way = 1 if card.step > 0 else -1
        return f"{number(card.a)} → {', '.join(map(number, range(card.a + way, card.answer + way, way)))}"
    return " → ".join(map(number, stones))


def worked_jump(card: Card) -> str:
    """The sum as a walk along the number line, such as "Jump 5 up:" over "7 → 10 → 12"."""
    if card.step == 0:
        return f"A jump of 0 stays on {number(card.a)}"
    if card.b < 0:
        doing = "Adding" if card.op == "+" else "Subtracting"
        return f"{doing} {number(card.b)} jumps {jump_of(card)}:\n{jump_path(card)}"
    return f"Jump {jump_of(card)}:\n{jump_path(card)}"


def _stepping_stones(start: int, end: int) -> list[int]:
    """Rest on 0 when crossing it. Otherwise jump the big places first, then bridge through a ten."""
    if start * end < 0:
        return [start, 0, end]
    way = 1 if end > start else -1
    stones = [start]
    for place in (100, 10):
        stones.append(stones[-1] + way * (abs(end - stones[-1]) // place * place))
    stones += [ten for ten in range(stones[-1], end, way) if ten % 10 == 0]
    return list(dict.fromkeys([*stones, end]))
