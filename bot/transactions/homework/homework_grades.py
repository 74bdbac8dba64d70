"""Counting each answer towards homework, and reading how far students have got."""

from typing import NamedTuple

from bot.rules.cards import Attempt, Deck, Mark
from bot.rules.cards.dealing import CardSource
from bot.rules.homework.grades import Done, Grade
from bot.rules.refusal import Refusal
from bot.transactions.classes import roster
from bot.transactions.classes.roster import Request, class_of
from bot.transactions.learning import decks
from db import Class, Homework, Player, Tx, homework, players


def grades_of(tx: Tx, player: Player, was_set: list[Homework]) -> dict[int, Grade]:
    """By homework. One that was due before they joined the roster is not theirs, unless they have taken it on."""
    done = homework.done_by(tx, player.id, [work.id for work in was_set])
    theirs = (work for work in was_set if player.joined < work.due or work.id in done)
    return {work.id: Grade(work.assignment, work.due, done.get(work.id, Done())) for work in theirs}


class Task(NamedTuple):
    """A homework that a student can work on."""

    work: Homework
    deck: Deck
    grade: Grade
    overdue: bool


def tasks_of(tx: Tx, klass: Class, player: Player | None) -> list[Task]:
    """The open one comes first. Of the rest, only those that they did not finish in time."""
    taking = homework.taking_work(tx, klass.id)
    if player and taking:
        grades = grades_of(tx, player, taking)
    else:
        grades = {work.id: Grade(work.assignment, work.due, Done()) for work in taking if tx.now < work.due}
    tasks = []
    for work in (work for work in taking if work.id in grades):
        grade = grades[work.id]
        overdue = work.due <= tx.now
        if (not overdue or grade.owed or grade.late) and (deck := decks.find(tx, klass, work.assignment.deck)):
            tasks.append(Task(work, deck, grade, overdue))
    return tasks


def mine(tx: Tx, request: Request) -> list[Task]:
    tasks = tasks_of(tx, class_of(tx, request), roster.player_of(tx, request))
    if not tasks:
        raise Refusal("There is no homework for you at the moment. `/practice` is always open.")
    return tasks


def to_start(tx: Tx, request: Request, player: Player) -> list[Task]:
    """A student who has never played is on no roster. By tapping Start, they can still hand in the last one late."""
    for work in homework.taking_work(tx, player.class_id)[:1]:
        if not grades_of(tx, player, [work]):
            homework.save_done(tx, player.id, work.id, Done())
    return mine(tx, request)


def count(tx: Tx, klass: Class, player: Player, attempt: Attempt, source: CardSource) -> None:
    """The open homework takes every answer, in case its target is raised. A late one gets those that it can spare."""
    if attempt.card is None or attempt.mark is Mark.TIMEOUT:
        return
    day = tx.day(tx.now, klass.zone)
    for work, deck, grade, overdue in tasks_of(tx, klass, player):
        if source.counts_for(deck, attempt.card) and (grade.wants(day) or not overdue):
            homework.save_done(tx, player.id, work.id, grade.done.after(attempt.mark is Mark.RIGHT, tx.now, day))
            if grade.wants(day):
                return


class Marked(NamedTuple):
    work: Homework
    grades: dict[int, Grade]  # by student


class HomeworkStatus(NamedTuple):
    roster: dict[int, Player]
    current: Homework | None
    latest: list[Marked]  # the newest, and the one before it
    now: float


def status(tx: Tx, class_id: int) -> HomeworkStatus:
    latest = homework.latest(tx, class_id, 2)
    current = homework.current(tx, class_id)
    if not (latest or current):
        raise Refusal("This class has no homework. Tap **Set homework** in `/help`.")
    everyone = players.of_class(tx, class_id)
    grades = {player.id: grades_of(tx, player, latest) for player in everyone.values() if player.student}
    marked = [
        Marked(work, {p: theirs[work.id] for p, theirs in grades.items() if work.id in theirs}) for work in latest
    ]
    return HomeworkStatus(everyone, current, marked, tx.now)


def excusable(tx: Tx, request: Request) -> list[Homework]:
    latest = homework.latest(tx, class_of(tx, request).id, 2)
    if not latest:
        raise Refusal("This class has no homework to excuse anyone from.")
    return latest


def excuse(
    tx: Tx, request: Request, user_ids: set[int], homework_id: int | None, on: bool
) -> tuple[Homework, dict[int, Grade]]:
    """From the newest homework, unless another is named. Returns it, and each student's grade as it now stands."""
    work = next((work for work in excusable(tx, request) if homework_id in (None, work.id)), None)
    if work is None:
        raise Refusal("That homework is no longer one of the last two. Open **Homework status** again.")
    grades = {}
    for player in roster.students_among(tx, request, user_ids):
        if grade := grades_of(tx, player, [work]).get(work.id):
            grades[player.id] = grade._replace(done=grade.done.but(excused=on))
            homework.save_done(tx, player.id, work.id, grades[player.id].done)
    if not grades:
        raise Refusal("Nothing has changed. Choose a student who was on the roster before that homework was due.")
    return work, grades
