"""Which stretch of a class's play a report covers."""

import math
from enum import Enum
from typing import NamedTuple
from zoneinfo import ZoneInfo

from bot.rules.calendar import midnight
from bot.rules.refusal import Refusal
from bot.transactions.classes.roster import Request, class_of
from bot.transactions.reports import weeks as calendar
from db import Player, TournamentRow, Tx, classes, matches, players, tallies, weeks


class Period(Enum):
    TODAY = "today"
    WEEK = "this week"
    LAST_WEEK = "last week"
    TERM = "the term"


class Scope(NamedTuple):
    class_id: int
    zone: ZoneInfo
    period: Period | None = Period.TERM  # None is a tournament
    starts: float = 0
    ends: float = math.inf
    tournament_id: int | None = None
    entrants: frozenset[int] = frozenset()
    missed_a_match: frozenset[int] = frozenset()

    @property
    def title(self) -> str:
        return self.period.value if self.period else "the tournament"


def whole_term(tx: Tx, class_id: int) -> Scope:
    return Scope(class_id, tx.zone(classes.get(tx, class_id).zone))


def scope(tx: Tx, request: Request, period: Period) -> Scope:
    klass = class_of(tx, request)
    term = whole_term(tx, klass.id)._replace(period=period)
    if period is Period.TERM:
        return term
    if period is Period.TODAY:
        return term._replace(starts=midnight(tx.now, term.zone))
    if period is Period.WEEK:
        week = calendar.current(tx, klass)
        return term._replace(starts=week.starts if week else tx.now)
    _, week = calendar.counting_back(tx, request, 1)
    assert week
    return term._replace(starts=week.starts, ends=week.ends)


def on_offer(tx: Tx, class_id: int) -> list[Period]:
    return [period for period in Period if period is not Period.LAST_WEEK or len(weeks.latest(tx, class_id, 2)) == 2]


def week_just_taught(tx: Tx, this_week: Scope) -> Scope:
    """Last week, until this one is properly under way: half as many students have played, and ten cards."""
    last = next(iter(weeks.latest(tx, this_week.class_id, 2)[1:]), None)
    if last is None:
        return this_week
    last_week = this_week._replace(period=Period.LAST_WEEK, starts=last.starts, ends=last.ends)
    students = [player.id for player in players.students(tx, this_week.class_id)]

    def cards_of_each_who_played(week: Scope) -> list[int]:
        counted = tallies.of_players(tx, students, week.starts, week.ends).values()
        return [student.total.tried for student in counted if student.total.tried]

    now, before = map(cards_of_each_who_played, (this_week, last_week))
    return this_week if 2 * len(now) >= len(before) and sum(now) >= min(10, sum(before)) else last_week


def during(tx: Tx, tournament: TournamentRow) -> Scope:
    """From its first round to its end, with whatever its entrants practised while they waited."""
    starts = matches.first_made(tx, tournament.id) or tournament.ended or tx.now
    ends = math.nextafter(tournament.ended, math.inf) if tournament.ended else math.inf
    zone = whole_term(tx, tournament.class_id).zone
    entrants, missed = frozenset(tournament.state.entrants), frozenset(tournament.state.missed_a_match)
    return Scope(tournament.class_id, zone, None, starts, ends, tournament.id, entrants, missed)


def of_tournament(tx: Tx, request: Request, tournament_id: int) -> Scope:
    tournament = tx.get(TournamentRow, tournament_id)
    if tournament is None or tournament.class_id != class_of(tx, request).id:
        raise Refusal("This class no longer has that tournament.")
    return during(tx, tournament)


def students_in(tx: Tx, scope: Scope) -> list[Player]:
    return [p for p in players.students(tx, scope.class_id) if not scope.tournament_id or p.id in scope.entrants]
