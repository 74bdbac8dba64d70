"""Opening and closing a class's weeks, and deciding which one to post."""

from collections.abc import Iterable

from bot.rules.calendar import DAY, next_close
from bot.rules.points import GOAL_WEEKS, class_goal
from bot.rules.refusal import Refusal
from bot.transactions.classes.roster import Request, class_of
from db import Class, Job, Naming, Player, Tx, Week, classes, notices, players, tallies, timers, weeks
from db.events import NotPosted, Obstacle, WeekHasNoChannel, WeekReady

RETRY_FOR = 7 * DAY


def _next_close(tx: Tx, klass: Class, after: float) -> float:
    """Never within a day of the last close, or a change of time or zone could bring two posts in one day."""
    closed = [week.ends + DAY for week in weeks.latest(tx, klass.id, 2) if week.status != "open"]
    return next_close(max([after, *closed]), tx.zone(klass.zone), klass.post_day, klass.post_minute)


def _open(tx: Tx, klass: Class, starts: float) -> Week:
    earlier = weeks.played(tx, klass.id, GOAL_WEEKS)
    students = len(players.students(tx, klass.id))
    goal = class_goal([week.right_answers for week in earlier], students, earlier[-1].goal if earlier else None)
    week = tx.create(Week, class_id=klass.id, starts=starts, ends=_next_close(tx, klass, starts), goal=goal)
    timers.put(tx, Job.WEEK, klass.id, klass.id, week.ends)
    return week


def begin(tx: Tx, klass: Class, playing: Iterable[Player], channel_id: int, *, practice: bool = False) -> None:
    """A class's first week opens when it first plays. A teacher's try-out does not choose where it is posted."""
    column = "practice_channel_id" if practice else "post_channel_id"
    if getattr(klass, column) is None and any(player.student for player in playing):
        reschedule(tx, klass, **{column: channel_id})
    if not weeks.latest(tx, klass.id, 1):
        _open(tx, klass, tx.now)


def take_in(tx: Tx, klass: Class, player: Player, channel_id: int, their_week: Week | None) -> None:
    """A moved student keeps this week's points, so a class's first week is taken to have begun with theirs."""
    begin(tx, klass, [player], channel_id, practice=True)
    week, *earlier = weeks.latest(tx, klass.id, 2)
    if their_week and not earlier:
        tx.change(week, starts=min(week.starts, max(their_week.starts, klass.term_began)))


def current(tx: Tx, klass: Class) -> Week | None:
    """The open week, after closing every one whose time has come."""
    week = next(iter(weeks.latest(tx, klass.id, 1)), None)
    while week and week.ends <= tx.now:
        _close(tx, klass, week)
        week = _open(tx, klass, week.ends)
    return week


def _close(tx: Tx, klass: Class, week: Week) -> None:
    students = [player.id for player in players.students(tx, klass.id)]
    right = sum(day.right for day in tallies.by_day(tx, students, week.starts, week.ends, None))
    tx.change(week, right_answers=right, holiday=week.ends <= klass.holiday_until)
    if week.holiday or not (klass.posting and right):
        tx.change(week, status="skipped")
        return
    if older := weeks.due(tx, klass.id):
        tx.change(older, status="skipped")
    tx.change(week, status="due")
    timers.put(tx, Job.WEEKLY_POST, klass.id, klass.id)


def counting_back(tx: Tx, request: Request, back: int | None) -> tuple[int, Week | None]:
    """The asker's class and one of its weeks: 0 is the open one, and None is all time."""
    klass = class_of(tx, request)
    current(tx, klass)
    if back is None:
        return klass.id, None
    found = weeks.latest(tx, klass.id, back + 1)[back:]
    if not found:
        raise Refusal("This class has not finished a week yet." if back else "Nobody in this class has played yet.")
    return klass.id, found[0]


def turn_over(tx: Tx, class_id: int) -> None:
    if week := current(tx, classes.get(tx, class_id)):
        timers.put(tx, Job.WEEK, class_id, class_id, week.ends)


def reschedule(tx: Tx, klass: Class, **changes: object) -> None:
    """Change a class's settings. Weeks that have closed stay as they were; only the open one's end moves."""
    week = current(tx, klass)
    tx.change(klass, **changes)
    if week and not changes.keys().isdisjoint({"zone", "post_day", "post_minute"}):
        tx.change(week, ends=_next_close(tx, klass, tx.now))
        timers.put(tx, Job.WEEK, klass.id, klass.id, week.ends)
    if weeks.due(tx, klass.id):
        timers.put(tx, Job.WEEKLY_POST, klass.id, klass.id)


def to_post(tx: Tx, class_id: int) -> tuple[int, Week] | None:
    """The week that is due, and the channel that it goes in."""
    klass = classes.get(tx, class_id)
    current(tx, klass)
    week = weeks.due(tx, class_id)
    if week is None:
        return None
    if not klass.posting or tx.now <= klass.holiday_until:
        tx.change(week, status="skipped")
    elif klass.naming is Naming.TEACHER_ONLY:
        tx.change(week, status="posted")
        notices.add(tx, class_id, WeekReady())
    elif klass.posts_in is None:
        notices.add(tx, class_id, WeekHasNoChannel())
    else:
        return klass.posts_in, week
    return None


def not_posted(tx: Tx, week: Week, channel_id: int, obstacle: Obstacle) -> None:
    notices.add(tx, week.class_id, NotPosted("leaderboard", channel_id, obstacle))
    if tx.now < week.ends + RETRY_FOR:
        timers.put(tx, Job.WEEKLY_POST, week.class_id, week.class_id, tx.now + DAY)
