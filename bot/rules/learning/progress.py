"""How a student is getting on in each skill. Skills are never pooled, or moving up would look like getting worse."""

from collections.abc import Iterable, Mapping
from statistics import median
from typing import Self

from bot.rules.cards import Skill
from bot.rules.value import Value

FEWEST_FOR_A_PERCENTAGE = 3
COMPARED = 30  # the first so many cards, against the latest
FEWEST_COMPARED = 8
IMPROVED_CARDS = 20


def whole_percent(part: int, whole: int) -> int:
    """To the nearest, but 100 only for all and 0 only for none."""
    nearest = (200 * part + whole) // (2 * whole)
    return nearest if part in (0, whole) else min(99, max(1, nearest))


class Tally(Value, frozen=True, array_like=True):
    right: int = 0
    tried: int = 0  # cards. A timeout may only mean that nobody was there
    seconds: float | None = None  # for a usual right answer
    passes: int = 0
    timeouts: int = 0
    hints: int = 0

    @classmethod
    def of_all(cls, tallies: Iterable[Self]) -> Self:
        tallies = list(tallies)
        times = [tally.seconds for tally in tallies if tally.seconds]
        return cls(
            sum(tally.right for tally in tallies),
            sum(tally.tried for tally in tallies),
            median(times) if times else None,
            sum(tally.passes for tally in tallies),
            sum(tally.timeouts for tally in tallies),
            sum(tally.hints for tally in tallies),
        )

    @property
    def wrong(self) -> int:
        return self.tried - self.right - self.passes - self.hints

    @property
    def faced(self) -> int:
        return self.tried + self.timeouts

    @property
    def percent(self) -> int | None:
        return whole_percent(self.right, self.tried) if self.tried >= FEWEST_FOR_A_PERCENTAGE else None


class Trend(Value, frozen=True, array_like=True):
    whole: Tally
    first: Tally | None = None  # with too few cards, there is nothing to compare
    latest: Tally | None = None
    compared: tuple[int, int] = (1, 1)  # how many students are in those two, of how many who tried it

    @property
    def lately(self) -> Tally:
        return self.latest or self.whole


class Summary(Value, frozen=True):
    """A stretch of one student's work."""

    skills: dict[Skill, Trend]
    level: Skill | None  # at its end. None until they are placed
    moved_up: int
    homework_done: int
    homework_set: int
    homework_late: int = 0

    @property
    def total(self) -> Tally:
        return Tally.of_all(trend.whole for trend in self.skills.values())


def how_many_to_compare(whole: Tally) -> int:
    some = min(COMPARED, whole.tried // 2)
    return some if some >= FEWEST_COMPARED else 0


def together(students: Iterable[Mapping[Skill, Trend]]) -> dict[Skill, Trend]:
    """A class's. The same students are on both sides of a comparison, and a few cannot speak for the rest."""
    students = list(students)
    trends = {}
    for skill in Skill:
        if theirs := [student[skill] for student in students if skill in student]:
            trends[skill] = Trend(Tally.of_all(trend.whole for trend in theirs))
            compared = [(trend.first, trend.latest) for trend in theirs if trend.first and trend.latest]
            if 2 * len(compared) >= len(theirs):
                first, latest = map(Tally.of_all, zip(*compared, strict=True))
                trends[skill] = trends[skill].but(first=first, latest=latest, compared=(len(compared), len(theirs)))
    return trends


def improvement(then: Mapping[Skill, Tally], now: Mapping[Skill, Tally]) -> int:
    """Percentage points gained, on the skills that were tried in both."""
    weights = {skill: min(then[skill].tried, now[skill].tried) for skill in then.keys() & now.keys()}
    if sum(weights.values()) < IMPROVED_CARDS:
        return 0
    gains = (n * (now[s].right / now[s].tried - then[s].right / then[s].tried) for s, n in weights.items())
    return round(100 * sum(gains) / sum(weights.values()))
