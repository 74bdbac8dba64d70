"""Setting and changing homework, closing it, and setting next week's."""

from typing import NamedTuple
from zoneinfo import ZoneInfo

from bot.rules.calendar import DAY
from bot.rules.homework.due_times import LONGEST, Due, days_between, read_due
from bot.rules.homework.grades import LATE_FOR, Assignment
from bot.rules.refusal import Refusal
from bot.transactions.classes.roster import Request, class_of, zone_of
from bot.transactions.learning import decks
from bot.transactions.matches.play import REPLY_WITHIN
from db import Class, Homework, Job, Tx, classes, homework, notices, timers
from db.classes import HomeworkDraft
from db.events import NotPosted, Obstacle


def check_none_set(tx: Tx, request: Request) -> None:
    if homework.current(tx, class_of(tx, request).id):
        raise Refusal("This class already has homework. **Homework status** in `/help` can change or cancel it.")


def set_new(tx: Tx, request: Request, asked: Assignment, typed_due: str | None) -> Homework:
    check_none_set(tx, request)
    klass = class_of(tx, request)
    zone = tx.zone(klass.zone)
    due = read_due(typed_due, tx.now, zone) if typed_due else Due(tx.now).a_week_on(zone)
    _check_room(asked, tx.now, due.at, zone)
    tx.change(klass, homework_draft=None)
    work = _create(tx, klass, request.channel_id, asked.but(deck=decks.named(tx, klass, asked.deck).name), tx.now, due)
    tx.change(work, status="open")
    if asked.weekly:
        _plan_next_week(tx, klass, work)
    timers.put(tx, Job.HOMEWORK, work.id, klass.id, tx.now + REPLY_WITHIN)
    return work


def _create(tx: Tx, klass: Class, channel_id: int, asked: Assignment, starts: float, due: Due) -> Homework:
    when = {"starts": starts, "due": due.at, "shift": due.shift}
    return tx.create(Homework, class_id=klass.id, channel_id=channel_id, assignment=asked, status="holiday", **when)


def _check_room(asked: Assignment, starts: float, due: float, zone: ZoneInfo) -> None:
    room = min(days_between(starts, due, zone), asked.right, 7 if asked.weekly else LONGEST)
    if asked.days > room:
        raise Refusal(f"Students could not spread that over {asked.days} days. It has room for {room} at the most.")


def keep_draft(tx: Tx, request: Request, draft: HomeworkDraft) -> None:
    """A form that was refused opens again as the teacher left it."""
    tx.change(class_of(tx, request), homework_draft=draft)


def draft(tx: Tx, request: Request) -> HomeworkDraft:
    check_none_set(tx, request)
    kept = class_of(tx, request).homework_draft
    if kept is None:
        raise Refusal("That form has been used already. Tap **Set homework** in `/help` for another.")
    return kept


def to_change(tx: Tx, request: Request, homework_id: int | None = None) -> Homework:
    """With none named, the one that is set now, or else next week's, or else the last."""
    class_id = class_of(tx, request).id
    for work in filter(None, [homework.current(tx, class_id), *homework.changeable(tx, class_id)]):
        if homework_id in (None, work.id):
            return work
    if homework_id:
        raise Refusal("That homework was cancelled, or its late week is over, so nothing has changed.")
    raise Refusal("This class has no homework that can still be changed. Tap **Set homework** in `/help`.")


class Changes(NamedTuple):
    due: str | None = None
    right: int | None = None
    weekly: bool | None = None


class Planned(NamedTuple):
    work: Homework
    next_week: Homework | None
    zone: ZoneInfo


def planned(tx: Tx, request: Request, homework_id: int | None) -> Planned:
    work = to_change(tx, request, homework_id)
    return Planned(work, homework.next_week(tx, work.class_id), zone_of(tx, request))


class WhichHomework(Refusal):
    """A new due time could be for more than one."""

    def __init__(self, choices: list[Homework], due: Due, zone: ZoneInfo) -> None:
        self.choices, self.due, self.zone = choices, due, zone


def change(tx: Tx, request: Request, homework_id: int | None, changes: Changes) -> Planned:
    """Students keep their work. A new due time is for that week alone, and opens a closed homework again."""
    work, next_week, zone = planned(tx, request, homework_id)
    klass = class_of(tx, request)
    due = read_due(changes.due, tx.now, zone) if changes.due else work.due_time
    choices = {other.id: other for other in (work, *homework.taking_work(tx, klass.id))}
    if changes.due and homework_id is None and len(choices) > 1:
        raise WhichHomework(list(choices.values()), due, zone)
    was = work.assignment
    asked = was.but(
        right=changes.right or was.right, weekly=bool(next_week) if changes.weekly is None else changes.weekly
    )
    _check_room(asked, due.a_week_on(zone, -1).at if work.waiting else work.starts, due.at, zone)
    tx.change(work, assignment=asked)
    if changes.due:
        tx.change(work, due=due.at, shift=due.shift, not_before=due.a_week_on(zone, -1).at)
        tx.change(work, status="holiday" if work.waiting else "open")
    timers.put(tx, Job.HOMEWORK, work.id, klass.id)
    newest = next(iter(homework.latest(tx, klass.id, 1)), work)
    if work.waiting:
        next_week = work
    elif next_week and work.id == newest.id and asked.right != was.right:
        tx.change(next_week, assignment=next_week.assignment.but(right=asked.right))
    if next_week and asked.weekly:
        _open_when_it_begins(tx, klass, next_week)
    elif next_week:
        tx.change(next_week, status="skipped")
    elif asked.weekly:
        _plan_next_week(tx, klass, newest)
    return Planned(work, homework.next_week(tx, klass.id), zone)


class Cancelling(NamedTuple):
    work: Homework
    begun: int  # students
    stops_repeating: bool


def if_cancelled(tx: Tx, request: Request, homework_id: int | None) -> Cancelling:
    work, next_week, _ = planned(tx, request, homework_id)
    newest = work.waiting or work.id == homework.latest(tx, work.class_id, 1)[0].id
    return Cancelling(work, homework.begun_by(tx, work.id), newest and next_week is not None)


def cancel(tx: Tx, request: Request, homework_id: int) -> Cancelling:
    """Cancelling the newest stops it repeating too."""
    cancelling = if_cancelled(tx, request, homework_id)
    work = cancelling.work
    if not work.waiting:
        tx.change(work, status="cancelled")
        timers.put(tx, Job.HOMEWORK, work.id, work.class_id)
    if cancelling.stops_repeating and (next_week := homework.next_week(tx, work.class_id)):
        tx.change(next_week, status="skipped")
    return cancelling


def follow_settings(tx: Tx, klass: Class, old_zone: ZoneInfo) -> None:
    """After a change of zone or holiday. A teacher who typed "Friday 3pm" meant it by their own clock."""
    for work in homework.changeable(tx, klass.id):
        if work.status != "closed":
            due = work.due_time.moved(old_zone, tx.zone(klass.zone), tx.now)
            tx.change(work, due=due.at, shift=due.shift)
            timers.put(tx, Job.HOMEWORK, work.id, klass.id)
        if work.waiting:  # now, so that the teacher is told its true dates
            _open_when_it_begins(tx, klass, work)


def not_posted(tx: Tx, work: Homework, obstacle: Obstacle) -> None:
    notices.add(tx, work.class_id, NotPosted("homework", work.channel_id, obstacle))


def tick(tx: Tx, homework_id: int) -> Homework | None:
    """Open it, remind, close it or end its late week. Returns it if it has a message to keep up."""
    work = tx.get(Homework, homework_id)
    if work is None:
        return None
    if work.waiting:
        _open_when_it_begins(tx, classes.get(tx, work.class_id), work)
    if work.status in ("open", "closed"):
        tx.change(work, status="open" if tx.now < work.due else "closed")
        if to_come := [moment for moment in (work.reminder_at, work.due, work.due + LATE_FOR) if tx.now < moment]:
            timers.put(tx, Job.HOMEWORK, work.id, work.class_id, min(to_come))
    return work if work.status == "open" or work.message_id else None


def _plan_next_week(tx: Tx, klass: Class, work: Homework) -> None:
    next_week = _create(tx, klass, work.channel_id, work.assignment.but(weekly=True), work.due, work.due_time)
    tx.change(next_week, not_before=work.due)
    _open_when_it_begins(tx, klass, next_week)


def _open_when_it_begins(tx: Tx, klass: Class, work: Homework) -> None:
    """Weeks that went by while the bot was off are not set, and nor is one that is too nearly over to be done."""
    zone = tx.zone(klass.zone)
    time_needed = DAY * max(1, work.assignment.days - 1)
    soonest = max(tx.now + time_needed, work.not_before + 2 * DAY)  # a change of zone moves a time by less than that
    due = work.due_time.first_after_holiday(klass.holiday_until, soonest, zone)
    begins = due.a_week_on(zone, -1).at
    tx.change(work, starts=max(begins, tx.now), due=due.at, shift=due.shift)
    timers.put(tx, Job.HOMEWORK, work.id, klass.id, work.starts)
    if begins <= tx.now:
        tx.change(work, status="open")
        _plan_next_week(tx, klass, work)
