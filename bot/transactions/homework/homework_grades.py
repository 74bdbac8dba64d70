"""Counting each answer towards homework, and reading how far students have got."""

from typing import NamedTuple
from zoneinfo import ZoneInfo

from bot.rules.cards import Attempt, Deck
from bot.rules.homework.grades import Done, Grade
from bot.rules.refusal import Refusal
from bot.transactions.classes import roster
from bot.transactions.classes.roster import Request, class_of
from bot.transactions.learning import decks
from db import Class, Homework, Player, Tx, classes, homework, players

_NONE = "There is no homework for you at the moment. `/practice` is always open."


def grades_of(tx: Tx, player: Player, was_set: list[Homework]) -> dict[int, Grade]:
    """By homework. One that was due before they joined the class is theirs only if they have finished it."""
    grades = _all_grades(tx, player, was_set)
    return {work.id: grades[work.id] for work in was_set if player.joined < work.due or grades[work.id].finished}


def _all_grades(tx: Tx, player: Player | None, was_set: list[Homework]) -> dict[int, Grade]:
    done = homework.done_by(tx, player.id, [work.id for work in was_set]) if player and was_set else {}
    return {work.id: Grade(work.assignment, work.due, done.get(work.id, Done())) for work in was_set}


class Task(NamedTuple):
    """A homework that a student can work on."""

    work: Homework
    deck: Deck
    grade: Grade
    overdue: bool


def _taking_work(tx: Tx, klass: Class, player: Player | None) -> list[Task]:
    taking = homework.taking_work(tx, klass.id)
    grades = _all_grades(tx, player, taking)
    found = ((work, decks.find(tx, klass, work.assignment.deck)) for work in taking)
    return [Task(work, deck, grades[work.id], work.due <= tx.now) for work, deck in found if deck]


def task(tx: Tx, klass: Class, player: Player, homework_id: int | None) -> Task | None:
    """While that homework takes work."""
    tasks = _taking_work(tx, klass, player) if homework_id else ()
    return next((task for task in tasks if task.work.id == homework_id), None)


def tasks_of(tx: Tx, klass: Class, player: Player | None) -> list[Task]:
    """Newest first: what is open, and what they did not finish in time."""

    def is_late_work(task: Task) -> bool:
        theirs = task.grade.done.cards > 0 or (player is not None and player.joined < task.work.due)
        return theirs and (task.grade.owed or task.grade.late)

    return [task for task in _taking_work(tx, klass, player) if not task.overdue or is_late_work(task)]


def mine(tx: Tx, request: Request) -> list[Task]:
    tasks = tasks_of(tx, class_of(tx, request), roster.player_of(tx, request))
    if not tasks:
        raise Refusal(_NONE)
    return tasks


def to_start(tx: Tx, klass: Class, player: Player, homework_id: int | None) -> Task:
    """With none named, the newest that they still have to do."""
    today = tx.day(tx.now, klass.zone)
    to_do = [task for task in tasks_of(tx, klass, player) if task.grade.wants(today)]
    for task in [*to_do, *_taking_work(tx, klass, player)]:
        if homework_id in (None, task.work.id):
            return task
    raise Refusal("That homework takes no more work. `/homework` shows any that does." if homework_id else _NONE)


def count(tx: Tx, klass: Class, player: Player, homework_id: int | None, attempt: Attempt) -> None:
    """Extra answers are kept too, in case the teacher asks for more."""
    if found := task(tx, klass, player, homework_id):
        done = found.grade.done.after(attempt, tx.now, tx.day(tx.now, klass.zone))
        homework.save_done(tx, player.id, found.work.id, done)


class Marked(NamedTuple):
    work: Homework
    grades: dict[int, Grade]  # by student


class HomeworkStatus(NamedTuple):
    roster: dict[int, Player]
    marked: list[Marked]  # the one that was asked for, and the one before it
    changeable: list[Homework]
    now: float
    zone: ZoneInfo


def status(tx: Tx, class_id: int, homework_id: int | None) -> HomeworkStatus:
    """Of the newest, unless another is named."""
    latest = [work for work in homework.latest(tx, class_id, 5) if work.id <= (homework_id or work.id)][:2]
    changeable = homework.changeable(tx, class_id)
    if not (latest or changeable):
        raise Refusal("This class has no homework. Tap **Set homework** in `/help`.")
    everyone = players.of_class(tx, class_id)
    grades = {player.id: grades_of(tx, player, latest) for player in everyone.values() if player.student}
    marked = [
        Marked(work, {p: theirs[work.id] for p, theirs in grades.items() if work.id in theirs}) for work in latest
    ]
    return HomeworkStatus(everyone, marked, changeable, tx.now, tx.zone(classes.get(tx, class_id).zone))


def excusable(tx: Tx, request: Request) -> list[Homework]:
    latest = homework.latest(tx, class_of(tx, request).id, 3)
    if not latest:
        raise Refusal("This class has no homework to excuse anyone from.")
    return latest


def excuse(
    tx: Tx, request: Request, user_ids: set[int], homework_id: int | None, on: bool
) -> tuple[Homework, dict[int, Grade]]:
    """From the newest homework, unless another is named. Returns it, and each student's grade as it now stands."""
    work = next((work for work in excusable(tx, request) if homework_id in (None, work.id)), None)
    if work is None:
        raise Refusal("That homework is no longer one of the last three. Open **Homework status** again.")
    grades = {}
    for player in roster.students_among(tx, request, user_ids):
        if grade := grades_of(tx, player, [work]).get(work.id):
            grades[player.id] = set_excused(tx, player, work, grade, on)
    if not grades:
        raise Refusal("Nothing has changed. Choose a student who was on the roster before that homework was due.")
    return work, grades


def set_excused(tx: Tx, player: Player, work: Homework, grade: Grade, on: bool) -> Grade:
    done = grade.done.but(excused=on and not grade.finished)
    homework.save_done(tx, player.id, work.id, done)
    return grade._replace(done=done)
