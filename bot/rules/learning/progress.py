"""Plain counts of a student's cards. The dealer holds them near four in five, so they do not measure the student."""

from collections.abc import Iterable
from typing import Self

from msgspec.structs import astuple

from bot.rules.cards import Skill
from bot.rules.sheets.checks import Score
from bot.rules.value import Value

FEWEST_FOR_A_PERCENTAGE = 3


def whole_percent(part: int, whole: int) -> int:
    """To the nearest, but 100 only for all and 0 only for none."""
    nearest = int(100 * part / whole + 0.5)
    return nearest if part in (0, whole) else min(99, max(1, nearest))


class Tally(Value, frozen=True, array_like=True):
    right: int = 0
    tried: int = 0  # cards. A timeout may only mean that nobody was there
    passes: int = 0
    timeouts: int = 0
    hints: int = 0

    @classmethod
    def of_all(cls, tallies: Iterable[Self]) -> Self:
        return cls(*map(sum, zip(*map(astuple, tallies), strict=True)))

    @property
    def wrong(self) -> int:
        return self.tried - self.right - self.passes - self.hints

    @property
    def faced(self) -> int:
        return self.tried + self.timeouts

    @property
    def percent(self) -> int | None:
        return whole_percent(self.right, self.tried) if self.tried >= FEWEST_FOR_A_PERCENTAGE else None


class Summary(Value, frozen=True):
    """A stretch of one student's work."""

    skills: dict[Skill, Tally]
    level: Skill | None  # that they were working on at its end
    moved_up: int  # skills learnt
    homework_done: int
    homework_set: int
    homework_late: int = 0
    can_do: int = 0  # skills
    checks: tuple[Score, ...] = ()

    @property
    def total(self) -> Tally:
        return Tally.of_all(self.skills.values())
