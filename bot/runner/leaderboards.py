"""Reading a class's points and highlights for a stretch of time."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import NamedTuple
from zoneinfo import ZoneInfo

from bot.rules.game import PLAYED, Mark, accuracy, answers_in
from bot.rules.points import IMPROVED_ANSWERS, Earnings, scoring
from bot.rules.tournament.standings import winners
from db import attempts, classes, players, results, tournaments, weeks
from db.classes import Class
from db.players import Player
from db.tx import Tx
from db.weeks import Week

LONGEST_DAY = 26 * 3600


class Leaderboard(NamedTuple):
    klass: Class
    zone: ZoneInfo
    week: Week | None  # None is all time
    game: str | None
    players: dict[int, Player]
    points: dict[int, int]  # for each student who played
    steals: Counter[int]
    improved: dict[int, int]  # percentage points of accuracy gained
    champions: dict[int, str]  # with the alias that each had in that tournament
    right: int
    right_before: int | None


def build(tx: Tx, class_id: int, week: Week | None, game: str | None = None) -> Leaderboard:
    klass, roster = classes.get(tx, class_id), players.of_class(tx, class_id)
    starts, ends = (week.starts, week.ends) if week else (0, math.inf)
    teachers = {player.id for player in roster.values() if player.teacher}

    # A week can open in the middle of a day, and that day's caps are partly used up already.
    day_before = starts - LONGEST_DAY
    earlier, total = Earnings(), Earnings()
    marks, steals = defaultdict[int, Counter[Mark]](Counter), Counter[int]()
    for row in attempts.by_day(tx, class_id, day_before, starts, game):
        for book in (earlier, total):
            book.add(row.player_id, row.day, row.right, solo=row.solo)
    for row in attempts.by_day(tx, class_id, starts, ends, game):
        total.add(row.player_id, row.day, row.right, solo=row.solo)
        if row.mark in PLAYED:
            marks[row.player_id][row.mark] += row.times
    for result, earned in scoring(results.between(tx, class_id, day_before, ends), teachers):
        if game in (None, result.game):
            total.add(result.player_id, result.day, earned)
            if result.at < starts:
                earlier.add(result.player_id, result.day, earned)
            else:
                steals[result.player_id] += result.steals
    points = total.capped() - earlier.capped()

    held = tournaments.ended_between(tx, class_id, starts, ends)
    states = [tournament.state for tournament in held if game in (None, tournament.state.options.game)]
    before = weeks.holding(tx, class_id, starts - 1e-3) if week else None
    counted = attempts.by_day(tx, class_id, before.starts, before.ends, game) if before else None
    return Leaderboard(
        klass,
        tx.zone(klass.zone),
        week,
        game,
        roster,
        points={player: points[player] for player in {*points, *marks} if roster[player].student},
        steals=+steals,
        improved=_improved(tx, week, marks) if week and not game else {},
        champions={player: state.aliases()[player] for state in states for player in winners(state)},
        right=sum(counts[Mark.RIGHT] for counts in marks.values()),
        right_before=None if counted is None else sum(row.right for row in counted),
    )


def _improved(tx: Tx, week: Week, marks: Mapping[int, Counter[Mark]]) -> dict[int, int]:
    gains = {}
    for player, now in marks.items():
        last_seen = attempts.last_played(tx, player, week.starts)
        last_week = weeks.holding(tx, week.class_id, last_seen) if last_seen else None
        then = attempts.marks(tx, player, last_week.starts, last_week.ends) if last_week else {}
        if min(answers_in(now), answers_in(then)) >= IMPROVED_ANSWERS:
            gains[player] = round(100 * ((accuracy(now) or 0) - (accuracy(then) or 0)))
    return {player: gain for player, gain in gains.items() if gain > 0}
