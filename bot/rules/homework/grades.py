"""Homework: what is asked for, and how far a student has got."""

from enum import Enum, auto
from typing import NamedTuple, Self

from msgspec import field

from bot.rules.calendar import DAY
from bot.rules.cards import OWN_LEVEL, Attempt, Mark
from bot.rules.value import Value

MOST_RIGHT = 1000
LATE_FOR = 7 * DAY


class Assignment(Value, frozen=True):
    """All that a teacher chooses but the due time. Next week's homework has the same one."""

    right: int  # answers
    days: int = 1
    deck: str = OWN_LEVEL.name
    weekly: bool = False
    remind: bool = True


class Done(Value, frozen=True):
    """One student's work on one homework."""

    right_at: tuple[float, ...] = ()  # when they gave each right answer, helped or not
    days: dict[str, float] = field(default_factory=dict)  # and the first of each day
    cards: int = 0
    first_time: int | None = 0  # of those, how many were right with no help. Format 3 did not count them
    excused: bool = False

    @property
    def right(self) -> int:
        return len(self.right_at)

    def after(self, attempt: Attempt, at: float, day: str) -> Self:
        done = self if attempt.helped else self.but(cards=self.cards + 1)
        if attempt.mark is not Mark.RIGHT:
            return done
        if not attempt.helped and self.first_time is not None:
            done = done.but(first_time=self.first_time + 1)
        return done.but(right_at=(*self.right_at, at), days={day: at} | self.days)


class Stand(Enum):
    DONE = auto()
    LATE = auto()
    PART_WAY = auto()
    NOT_STARTED = auto()
    EXCUSED = auto()


class Grade(NamedTuple):
    """What that work comes to. Every screen and file shows this."""

    asked: Assignment
    due: float
    done: Done

    @property
    def percent(self) -> int:
        return min(100, 100 * self.done.right // self.asked.right, 100 * len(self.done.days) // self.asked.days)

    @property
    def finished(self) -> bool:
        return self.percent == 100

    @property
    def owed(self) -> bool:
        return not (self.finished or self.done.excused)

    @property
    def late(self) -> bool:
        """Whether any answer that it needed was."""
        needed = [*self.done.right_at[: self.asked.right], *sorted(self.done.days.values())[: self.asked.days]]
        return max(needed, default=0) >= self.due

    @property
    def stand(self) -> Stand:
        if self.finished:
            return Stand.LATE if self.late else Stand.DONE
        if self.done.excused:
            return Stand.EXCUSED
        return Stand.PART_WAY if self.done.cards else Stand.NOT_STARTED

    def counts(self, now: float) -> bool:
        """Work that is excused, or not yet due, is held against nobody."""
        return self.finished or (self.owed and self.due <= now)

    def wants(self, day: str) -> bool:
        """Whether a right answer on this day would take it further."""
        return self.owed and (self.done.right < self.asked.right or day not in self.done.days)
