"""A student's figures. `/stats`, reports, the printout, the gradebook and a term's summary all show these."""

import math
from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

import msgspec

from bot.rules.cards import Skill, Topic
from bot.rules.homework.grades import Grade, Stand
from bot.rules.learning.progress import Summary, Tally
from bot.rules.learning.targets import Target, next_target
from bot.rules.sheets.checks import Score
from bot.transactions.homework.homework_grades import grades_of
from bot.transactions.learning import levels
from bot.transactions.learning.levels import Profile
from bot.transactions.reports import leaderboards, periods
from bot.transactions.reports.periods import Scope
from bot.transactions.sheets import checks
from db import Class, Homework, Player, Tx, classes, homework, players, progress, results, tallies, weeks
from db.players import Carried
from db.progress import TermSummary


class Progress(NamedTuple):
    player: Player
    total: Tally
    last_played: float | None
    summary: Summary
    grades: dict[int, Grade]  # by homework
    profile: Profile
    learnt: list[Skill]
    checks: dict[int, Score]  # by check
    deck: str | None  # that they get in place of cards at their level
    topic: Topic | None  # that a teacher keeps them to


def homework_in(tx: Tx, scope: Scope) -> list[Homework]:
    """What fell due in it. A period that runs up to now has the open one too."""
    if scope.tournament_id:
        return []
    still_running = scope.period is not periods.Period.LAST_WEEK
    return homework.due_between(tx, scope.class_id, scope.starts, math.inf if still_running else scope.ends)


def of_students(
    tx: Tx, scope: Scope, students: Collection[Player], was_set: list[Homework] | None = None
) -> dict[int, Progress]:
    was_set = homework_in(tx, scope) if was_set is None else was_set
    counted = tallies.of_players(tx, [player.id for player in students], scope.starts, scope.ends)
    scores = checks.scores_of(tx, classes.get(tx, scope.class_id), students)
    return {p.id: _progress(tx, scope, p, counted[p.id], was_set, scores[p.id]) for p in students}


def _progress(
    tx: Tx, scope: Scope, player: Player, counted: tallies.Counted, was_set: list[Homework], scores: dict[int, Score]
) -> Progress:
    klass = classes.get(tx, scope.class_id)
    learner = levels.peek(tx, player)
    learnt = learner.learnt_between(scope.starts, scope.ends)
    deck, topic = levels.fixed_deck(klass, player), levels.set_topic(klass, player)
    profile = Profile.of(learner.knowledge, topic)
    grades = grades_of(tx, player, was_set)
    marks, carried = grades.values(), _carried(scope, player)
    summary = Summary(
        counted.skills,
        next(iter(profile.gaps), None),
        moved_up=len(learnt),
        checks=tuple(scores.values()),
        can_do=len(learner.knowledge.can_do),
        homework_done=sum(grade.finished for grade in marks) + sum(earlier.homework_done for earlier in carried),
        homework_set=sum(grade.counts(tx.now) for grade in marks) + sum(earlier.homework_set for earlier in carried),
        homework_late=sum(grade.stand is Stand.LATE for grade in marks)
        + sum(earlier.homework_late for earlier in carried),
    )
    return Progress(player, counted.total, counted.last_played, summary, grades, profile, learnt, scores, deck, topic)


def _carried(scope: Scope, player: Player) -> tuple[Carried, ...]:
    return player.carried if scope.period is periods.Period.TERM and not scope.starts else ()


def record_of(tx: Tx, scope: Scope, player: Player) -> Counter[str]:
    """Wins, draws, losses and steals, in any class that they have been in this term."""
    here = results.record_of(tx, player.id, scope.starts, scope.ends)
    return sum((Counter(earlier.record) for earlier in _carried(scope, player)), here)


def to_carry(tx: Tx, klass: Class, player: Player, since: float) -> tuple[Carried, ...]:
    """For a student who is leaving this class."""
    term = periods.whole_term(tx, klass.id)._replace(starts=since)
    only_here = msgspec.structs.replace(player, carried=())
    summary = of_students(tx, term, [only_here])[player.id].summary
    homework_counts = (summary.homework_done, summary.homework_set, summary.homework_late)
    here = Carried(player.id, klass.term, dict(record_of(tx, term, only_here)), *homework_counts)
    return (*_carried(term, player), here)


def up_to(tx: Tx, player: Player, ends: float) -> Summary:
    scope = periods.whole_term(tx, player.class_id)._replace(ends=ends)
    return of_students(tx, scope, [player], homework.due_between(tx, player.class_id, 0, ends))[player.id].summary


def to_keep(tx: Tx, class_id: int) -> dict[int, Summary]:
    """What outlasts a new term. Homework that is still open belongs to the new one."""
    closed = homework.due_between(tx, class_id, 0, tx.now)
    found = of_students(tx, periods.whole_term(tx, class_id), players.students(tx, class_id), closed)
    return {player_id: theirs.summary for player_id, theirs in found.items()}


class Stats(NamedTuple):
    progress: Progress
    record: Counter[str]  # wins, draws, losses and steals
    points_this_week: int
    points_this_term: int
    last_term: TermSummary | None
    target: Target
    longest_run: int
    most_in_a_day: int


def stats(tx: Tx, player: Player) -> Stats:
    week = next(iter(weeks.latest(tx, player.class_id, 1)), None)
    this_week, this_term = (leaderboards.earned(tx, player.class_id, w, only=player) for w in (week, None))
    term = periods.whole_term(tx, player.class_id)
    theirs = of_students(tx, term, [player])[player.id]
    learner = levels.peek(tx, player)
    return Stats(
        theirs,
        record_of(tx, term, player),
        this_week.points[player.id] if week else 0,
        this_term.points[player.id],
        next(reversed(progress.earlier_terms(tx, player.id)), None),
        next_target(learner.knowledge, theirs.topic),
        learner.longest_run.count,
        learner.most_in_a_day.count,
    )
