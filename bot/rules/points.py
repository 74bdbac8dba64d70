"""Leaderboard points, derived from recorded answers and results."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from itertools import groupby
from operator import attrgetter
from statistics import median_low
from typing import Literal, NamedTuple, TypeVar

from bot.rules.tournaments.standings import Standing

RESULT_POINTS = {"win": 5, "draw": 2, "loss": 0}
DAILY_CAP = 100
SOLO_CAP = 30
MATCHES_PER_RIVAL = 3
MOST_LEADERS = 10
GOAL_WEEKS = 4


class Result(NamedTuple):
    """How one match ended for one player."""

    match_id: int
    player_id: int
    at: float
    day: str
    game: str
    side: int
    result: Literal["win", "draw", "loss"]
    cards: int
    right_answers: int
    steals: int


def scoring(results: Iterable[Result], teachers: Set[int]) -> Iterator[tuple[Result, int]]:
    """Each row of each match that earned result points, with that player's share. Give whole days, in order."""
    met: dict[tuple[str, int, int], int] = {}

    def points_for(row: Result, match: list[Result]) -> int:
        most_meetings = 0
        for rival in match:
            if rival.side != row.side and rival.player_id not in teachers:
                meeting = (row.day, row.player_id, rival.player_id)
                met[meeting] = met.get(meeting, 0) + 1
                most_meetings = max(most_meetings, met[meeting])
        counts = 0 < most_meetings <= MATCHES_PER_RIVAL and row.right_answers and row.player_id not in teachers
        return RESULT_POINTS[row.result] if counts else 0

    for _, rows in groupby(results, attrgetter("match_id")):
        match = list(rows)
        earned = [points_for(row, match) for row in match]
        if any(earned):
            yield from zip(match, earned, strict=True)


def class_goal(earlier: Sequence[int], students: int, last_goal: int | None) -> int:
    """A round number that the class has lately been reaching. `earlier` has its right answers in the weeks it played.

    One big week does not set the pace: the goal rises by at most half, unless every recent week has passed it.
    """
    guess = max(100, 20 * students)
    usual = median_low([guess, *earlier][-GOAL_WEEKS:])
    proven = min(earlier) if len(earlier) > 1 else 0
    goal = min(usual, max(proven, int(1.5 * max(last_goal or 0, guess))))
    step = 50 if goal >= 500 else 10
    return max(step, goal // step * step)


class Earnings:
    """What each student has earned on each day, before the caps."""

    def __init__(self) -> None:
        self._earned = Counter[tuple[int, str, bool]]()

    def add(self, player: int, day: str, amount: int, *, solo: bool = False) -> None:
        self._earned[player, day, solo] += amount

    def cap_reached(self, player: int, day: str) -> int | None:
        solo = min(SOLO_CAP, self._earned[player, day, True])
        if solo + self._earned[player, day, False] >= DAILY_CAP:
            return DAILY_CAP
        return SOLO_CAP if solo == SOLO_CAP else None

    def capped(self) -> Counter[int]:
        points = Counter[int]()
        for player, day in {key[:2] for key in self._earned}:
            solo = min(SOLO_CAP, self._earned[player, day, True])
            points[player] += min(DAILY_CAP, solo + self._earned[player, day, False])
        return points


class Ranked(NamedTuple):
    place: int
    player: int
    points: int


P = TypeVar("P", Ranked, Standing)


def rank(points: Mapping[int, int]) -> list[Ranked]:
    order = sorted(points.values(), reverse=True)
    return sorted(Ranked(order.index(score) + 1, player, score) for player, score in points.items())


def whole_ties(rows: list[P], most: int) -> list[P]:
    """As many of the best as fit. A tie is shown whole or not at all."""
    return [row for row in rows[:most] if most >= len(rows) or row.place != rows[most].place]


def leaders(points: Mapping[int, int], hidden: Set[int]) -> tuple[list[Ranked], Ranked | None]:
    """Those fit to name in public, and one of the tie that comes next, if that was too large to show.

    Naming most of a class would point at the rest. Students who hide take no place, and lift nobody into view.
    """
    everyone = rank(points)
    half = max(1, len(everyone) // 2)
    room = min(MOST_LEADERS, sum(row.player not in hidden for row in everyone[:half]))
    visible = [row for row in rank({p: score for p, score in points.items() if p not in hidden}) if row.points]
    in_upper_half = {row.player for row in whole_ties(everyone, half)}
    shown = [row for row in whole_ties(visible, room) if row.player in in_upper_half]
    return shown, visible[len(shown)] if len(shown) < min(room, len(visible)) else None
