"""Reading a class's points and highlights for a stretch of time."""

import math
from collections import Counter
from collections.abc import Collection
from typing import NamedTuple
from zoneinfo import ZoneInfo

from bot.rules.points import Earnings, scoring
from bot.rules.tournaments.standings import winners
from bot.transactions.learning import levels
from db import Class, Player, TournamentRow, Tx, Week, attempts, classes, players, results, tallies, tournaments, weeks

LONGEST_DAY = 50 * 3600  # if the class changes its time zone


class Earned(NamedTuple):
    points: Counter[int]
    right: dict[int, int]  # for each student who played
    steals: Counter[int]
    by_day: Earnings


def earned(tx: Tx, class_id: int, week: Week | None, game: str | None = None, only: Player | None = None) -> Earned:
    starts, ends = (week.starts, week.ends) if week else (0, math.inf)
    roster = [only] if only else players.students(tx, class_id)
    counted = [player.id for player in roster if player.student and player.joined < ends]  # not one moved in since
    teachers = players.teachers(tx, class_id)
    # A week can open in the middle of a day, and that day's caps are partly used up already.
    day_before = starts - LONGEST_DAY
    earlier, total = Earnings(), Earnings()
    right = dict[int, int]()
    steals = Counter[int]()
    for row in tallies.by_day(tx, counted, day_before, starts, game):
        for book in (earlier, total):
            book.add(row.player_id, row.day, row.points, solo=row.solo)
    for row in tallies.by_day(tx, counted, starts, ends, game):
        total.add(row.player_id, row.day, row.points, solo=row.solo)
        if row.tried:
            right[row.player_id] = right.get(row.player_id, 0) + row.right
    for result, points in scoring(results.between(tx, class_id, day_before, ends, only.id if only else None), teachers):
        if game in (None, result.game):
            total.add(result.player_id, result.day, points)
            if result.at < starts:
                earlier.add(result.player_id, result.day, points)
            else:
                steals[result.player_id] += result.steals
    return Earned(total.capped() - earlier.capped(), right, +steals, total)


class Leaderboard(NamedTuple):
    klass: Class
    zone: ZoneInfo
    week: Week | None  # None is all time
    game: str | None
    players: dict[int, Player]
    points: dict[int, int]  # for each student who played
    steals: Counter[int]
    moved_up: dict[int, int]
    bests: dict[int, int]
    champions: dict[int, tuple[str, float]]  # with their alias in that tournament, and when it opened
    right: int
    caps: dict[int, int]  # the limit that each has reached today, if any
    masked: set[int]  # the class has seen these same points under another name, which would give away an alias
    keep_alias: set[int]  # they had one earlier in this same week


def _scored_before_renaming(tx: Tx, klass: Class, player: Player, starts: float) -> bool:
    renamed = player.renamed_in(klass)
    return renamed > starts and (attempts.last_played(tx, player.id, renamed) or -1) >= starts


def _renamed_since(klass: Class, roster: Collection[Player], when: float) -> set[int]:
    return {player.id for player in roster if player.renamed_in(klass) >= when}


def build(tx: Tx, class_id: int, week: Week | None, game: str | None = None, *, posting: bool = False) -> Leaderboard:
    """Only a post waits for the honours of students who are still being rebuilt after an upgrade."""
    klass = classes.get(tx, class_id)
    roster = players.of_class(tx, class_id)
    starts, ends = (week.starts, week.ends) if week else (0, math.inf)
    points, right, steals, by_day = earned(tx, class_id, week, game)
    today = tx.day(tx.now, klass.zone)
    seen = weeks.first_seen(tx, class_id, starts, ends)
    honoured = right if week and not game else {}  # these honours are for a whole week's work
    moved_up, bests = {}, {}
    for player in (player for player in honoured if posting or not levels.far_behind(tx, [player])):
        learner = levels.peek(tx, roster[player])
        moved_up[player], bests[player] = len(learner.learnt_between(starts, ends)), learner.bests_between(starts, ends)
    return Leaderboard(
        klass,
        tx.zone(klass.zone),
        week,
        game,
        roster,
        points={player: points[player] for player in {*points, *right} if roster[player].student},
        steals=steals,
        moved_up=moved_up,
        bests=bests,
        champions=_champions(tournaments.ended_between(tx, class_id, starts, ends), game),
        right=sum(right.values()),
        caps={player: cap for player in roster if (cap := by_day.cap_reached(player, today))},
        masked=_renamed_since(klass, roster.values(), seen) if seen else set(),
        keep_alias={player for player in right if _scored_before_renaming(tx, klass, roster[player], starts)},
    )


def _champions(held: list[TournamentRow], game: str | None) -> dict[int, tuple[str, float]]:
    chosen = (tournament for tournament in held if game in (None, tournament.state.options.game))
    return {player: (t.state.aliases()[player], t.opened) for t in chosen for player in winners(t.state)}
