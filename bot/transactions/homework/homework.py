"""Setting and changing homework, closing it, and setting next week's."""

from typing import NamedTuple
from zoneinfo import ZoneInfo

from bot.rules.calendar import DAY
from bot.rules.homework.due_times import LONGEST, Due, days_between, read_due, reminder_time
from bot.rules.homework.grades import Assignment
from bot.rules.refusal import Refusal
from bot.transactions.classes.roster import Request, class_of
from bot.transactions.learning import decks
from bot.transactions.matches.play import REPLY_WITHIN
from db import Class, Homework, Job, Tx, classes, homework, notices, outbox, timers
from db.classes import HomeworkDraft
from db.events import HomeworkDueSoon, HomeworkOver, NotPosted, Obstacle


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
    """The one that is set now, or else the last. A button names the one that it was shown with."""
    class_id = class_of(tx, request).id
    work = homework.current(tx, class_id) or next(iter(homework.latest(tx, class_id, 1)), None)
    if homework_id and (work is None or work.id != homework_id):
        raise Refusal("That was about an earlier homework, so nothing has changed. Open **Homework status** again.")
    if work is None:
        raise Refusal("This class has no homework. Tap **Set homework** in `/help`.")
    return work


class Changes(NamedTuple):
    due: str | None = None
    right: int | None = None
    weekly: bool | None = None


def change(tx: Tx, request: Request, homework_id: int | None, changes: Changes) -> Homework:
    """Students keep their work. A new due time opens a closed homework again."""
    work = to_change(tx, request, homework_id)
    klass = class_of(tx, request)
    zone = tx.zone(klass.zone)
    if work.status == "closed" and not changes.due:
        raise Refusal("That homework has closed. Give it a new due time to open it again.")
    if work.status == "holiday" and changes.weekly is False:
        return cancel(tx, request, work.id)
    decks.named(tx, klass, work.assignment.deck)
    weekly = work.assignment.weekly and work.status != "closed" if changes.weekly is None else changes.weekly
    asked = work.assignment.but(right=changes.right or work.assignment.right, weekly=weekly)
    due = read_due(changes.due, tx.now, zone) if changes.due else work.due_time
    _check_room(asked, due.a_week_on(zone, -1).at if work.status == "holiday" else work.starts, due.at, zone)
    if changes.due:
        tx.change(work, due=due.at, shift=due.shift, reminded=False)
    tx.change(work, assignment=asked, status="open" if work.status == "closed" else work.status)
    timers.put(tx, Job.HOMEWORK, work.id, klass.id)
    if work.status == "holiday":
        _open_when_it_begins(tx, klass, work)
    return work


def cancel(tx: Tx, request: Request, homework_id: int | None) -> Homework:
    work = to_change(tx, request, homework_id)
    if work.status == "closed":
        raise Refusal("The last homework has closed already, so there is none to cancel.")
    tx.change(work, status="cancelled" if work.status == "open" else "skipped")
    timers.put(tx, Job.HOMEWORK, work.id, work.class_id)
    return work


def follow_settings(tx: Tx, klass: Class, old_zone: ZoneInfo) -> None:
    """After a change of zone or holiday. A teacher who typed "Friday 3pm" meant it by their own clock."""
    if work := homework.current(tx, klass.id):
        due = work.due_time.moved(old_zone, tx.zone(klass.zone), tx.now)
        tx.change(work, due=due.at, shift=due.shift)
        timers.put(tx, Job.HOMEWORK, work.id, klass.id)


def end_with_the_term(tx: Tx, class_id: int) -> None:
    """Their posts still offer to take late work."""
    for work in homework.taking_work(tx, class_id):
        if work.status == "closed" and work.message_id:
            outbox.send(tx, class_id, work.channel_id, HomeworkOver(), replacing=work.message_id)


def not_posted(tx: Tx, work: Homework, obstacle: Obstacle) -> None:
    notices.add(tx, work.class_id, NotPosted("homework", work.channel_id, obstacle))


def tick(tx: Tx, homework_id: int) -> Homework | None:
    """Open it, remind, or close it and set next week's. Returns it if it has a message to keep up."""
    work = tx.get(Homework, homework_id)
    if work is None:
        return None
    klass = classes.get(tx, work.class_id)
    if work.status == "holiday":
        _open_when_it_begins(tx, klass, work)
    if work.status == "open" and tx.now >= work.due:
        _close(tx, klass, work)
    elif work.status == "open":
        _remind_if_due(tx, work)
    return work if work.status == "open" or work.message_id else None


def _remind_if_due(tx: Tx, work: Homework) -> None:
    wanted = work.assignment.remind and not work.reminded
    moment = reminder_time(work.starts, work.due)
    if wanted and tx.now >= moment:
        tx.change(work, reminded=True)
        if work.message_id:
            outbox.send(tx, work.class_id, work.channel_id, HomeworkDueSoon(work.id, work.due))
    timers.put(tx, Job.HOMEWORK, work.id, work.class_id, moment if wanted and tx.now < moment else work.due)


def _close(tx: Tx, klass: Class, work: Homework) -> None:
    tx.change(work, status="closed")
    if work.assignment.weekly:
        due = work.due_time.a_week_on(tx.zone(klass.zone))
        _open_when_it_begins(tx, klass, _create(tx, klass, work.channel_id, work.assignment, work.due, due))


def _open_when_it_begins(tx: Tx, klass: Class, work: Homework) -> None:
    """Weeks that went by while the bot was off are not set, and nor is one that is too nearly over to be done."""
    zone = tx.zone(klass.zone)
    due = work.due_time.first_after_holiday(klass.holiday_until, tx.now + DAY * max(1, work.assignment.days - 1), zone)
    begins = due.a_week_on(zone, -1).at
    tx.change(
        work, starts=max(begins, tx.now), due=due.at, shift=due.shift, status="holiday" if tx.now < begins else "open"
    )
    timers.put(tx, Job.HOMEWORK, work.id, klass.id, work.starts)
