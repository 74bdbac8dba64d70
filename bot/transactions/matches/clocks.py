"""A match's clock: starting it, what is left of it, and what falls due on it."""

from typing import NamedTuple

from bot.rules.games import referee
from db import Job, Match, Tx, timers, tournaments

GRACE = 0.75  # for an answer already on its way
THINKING = 2.0  # the computer waits, so that the student can read the board
THINKING_AFTER_A_MISS = 4.0  # and its worked answer


class TimeLeft(NamedTuple):
    """For the player on turn."""

    now: float
    ends: float | None  # None if they are untimed
    bell: bool  # the round ends then, before their own clock would

    @property
    def seconds(self) -> int:
        return max(0, round((self.ends or 0) - self.now))


def start(tx: Tx, match: Match) -> None:
    """Unless it is running already, or there is no play to time."""
    if match.clock_started is None and not match.game.outcome and not match.paused:
        match.clock_started = tx.now
        _set_alarm(tx, match, tx.now)


def waited(tx: Tx, match: Match) -> float:
    return tx.now - (match.clock_started or tx.now)


def time_left(tx: Tx, match: Match) -> TimeLeft:
    ends = None if match.game.untimed else (match.clock_started or tx.now) + referee.allowance(match.game)
    bell = tournaments.bell(tx, match.tournament_id) if match.tournament_id else None
    if bell is not None and (ends is None or bell < ends):
        return TimeLeft(tx.now, bell, bell=True)
    return TimeLeft(tx.now, ends, bell=False)


def nearly_out(match: Match, now: float) -> bool:
    return match.clock_started is not None and now >= match.clock_started + referee.warn_after(match.game)


def long_wait(match: Match, now: float) -> bool:
    """Whether the player who is waiting at a tournament table may as well practise."""
    return match.game.tournament and match.clock_started is not None and now >= match.clock_started + referee.LONG_WAIT


def overdue(tx: Tx, match: Match) -> float | None:
    """Seconds since the clock ran out. If it has not, its timer is set for what comes next."""
    if match.clock_started is None:
        return None
    due = _due(match, match.clock_started)
    if tx.now < due:
        _set_alarm(tx, match, match.clock_started)
        return None
    return tx.now - due


def _set_alarm(tx: Tx, match: Match, started: float) -> None:
    alarm = _due(match, started)
    warning = started + referee.warn_after(match.game)
    redraws = (warning, started + referee.LONG_WAIT) if match.game.tournament else (warning,)
    for at in redraws:
        if tx.now < at < alarm:
            alarm = at
    timers.put(tx, Job.CLOCK, match.id, match.class_id, alarm)


def _due(match: Match, started: float) -> float:
    if not match.computer_to_play:
        return started + referee.allowance(match.game) + GRACE
    just_wrong = any(match.game.seats[seat].wrong for seat in match.participants)
    return started + (THINKING_AFTER_A_MISS if just_wrong else THINKING)
