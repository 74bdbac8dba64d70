"""Whether a student needs their teacher at this moment, and why."""

from collections.abc import Sequence
from enum import IntEnum, auto
from typing import NamedTuple

from bot.rules.calendar import MINUTE
from bot.rules.cards import Card, Mark, Number
from bot.rules.learning.habits import Habit, Try, habits_in

LESSON = 45 * MINUTE  # what is older belongs to another lesson
JUST_NOW = 10 * MINUTE
IDLE_AFTER = 3 * MINUTE
LOOKED_AT = 12  # cards
IN_A_ROW, OF_THE_LAST, MISSED = 3, 6, 4
TIMED_OUT, OF_SO_MANY = 2, 4


class Sign(IntEnum):
    """The most pressing first. The first two keep a classmate waiting."""

    HOLDING_UP = auto()
    NOT_AT_BOARD = auto()
    MISSED_MATCH = auto()
    SAME_SLIP = auto()
    MISSING = auto()
    TIMING_OUT = auto()
    IDLE = auto()
    NOT_JOINED = auto()
    NOT_STARTED = auto()


class Need(NamedTuple):
    sign: Sign
    amount: float = 0  # of cards or of seconds. More is more pressing
    out_of: int = 0
    habit: Habit | None = None


class LatestCard(NamedTuple):
    at: float
    card: Card | None
    mark: Mark
    answer: Number | None


def need_in(latest: Sequence[LatestCard], now: float) -> Need | None:
    """From their own latest cards, oldest first."""
    if not latest or latest[-1].at < now - JUST_NOW:
        return None
    tried = [each for each in latest if each.mark not in (Mark.TIMEOUT, Mark.HINT)]
    timeouts = sum(each.mark is Mark.TIMEOUT for each in latest[-OF_SO_MANY:])
    timing_out = Need(Sign.TIMING_OUT, timeouts, len(latest[-OF_SO_MANY:])) if timeouts >= TIMED_OUT else None
    return _same_slip(tried) or _missing(tried) or timing_out


def _same_slip(tried: Sequence[LatestCard]) -> Need | None:
    habits = habits_in([Try(each.card, each.answer) for each in tried if each.card])
    return Need(Sign.SAME_SLIP, len(habits[0].made), habit=habits[0]) if habits else None


def _missing(tried: Sequence[LatestCard]) -> Need | None:
    right = [each.mark is Mark.RIGHT for each in reversed(tried)]
    in_a_row = [*right, True].index(True)
    if in_a_row >= IN_A_ROW:
        return Need(Sign.MISSING, in_a_row, in_a_row)
    lately = right[:OF_THE_LAST]
    picked_up = all(lately[:2])
    return (
        Need(Sign.MISSING, lately.count(False), len(lately))
        if lately.count(False) >= MISSED and not picked_up
        else None
    )
