"""Homework: what is asked for, and how far a student has got."""

from enum import Enum, auto
from typing import NamedTuple, Self

from bot.rules.calendar import DAY
from bot.rules.cards import OWN_LEVEL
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

    right: int = 0
    tries: int = 0
    days: tuple[str, ...] = ()  # on which they got one right
    last_right: float = 0
    excused: bool = False

    def after(self, right: bool, at: float, day: str) -> Self:
        if not right:
            return self.but(tries=self.tries + 1)
        days = self.days if day in self.days else (*self.days, day)
        return self.but(right=self.right + 1, tries=self.tries + 1, days=days, last_right=at)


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
        """Whether some of it was."""
        return self.done.last_right >= self.due

    @property
    def stand(self) -> Stand:
        if self.finished:
            return Stand.LATE if self.late else Stand.DONE
        if self.done.excused:
            return Stand.EXCUSED
        return Stand.PART_WAY if self.done.tries else Stand.NOT_STARTED

    def counts(self, now: float) -> bool:
        """Work that is excused, or not yet due, is held against nobody."""
        return self.finished or (self.owed and self.due <= now)

    def wants(self, day: str) -> bool:
        """Whether a right answer on this day would take it further."""
        return self.owed and (self.done.right < self.asked.right or day not in self.done.days)
