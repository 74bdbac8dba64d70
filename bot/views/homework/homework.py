"""Homework: its post, a student's progress, and the teacher's list."""

from collections.abc import Iterator, Mapping, Sequence

from discord import ButtonStyle

from bot.rules.cards import OWN_LEVEL
from bot.rules.cards.decks import BUILT_IN, OwnLevel
from bot.rules.homework.grades import LATE_FOR, Assignment, Grade, Stand
from bot.transactions.homework.homework_grades import HomeworkStatus, Marked, Task
from bot.views.common.components import BLUE, GOLD, GREY, Component, Rows, Screen, button, panel, route
from bot.views.common.naming import Names, deck_title
from bot.views.common.text import bar, count, listing
from db import Homework

_HEADINGS = {
    Stand.DONE: "✅ Done",
    Stand.LATE: "⏰ Done late",
    Stand.PART_WAY: "🔸 Part-way",
    Stand.NOT_STARTED: "⬜ Not started",
    Stand.EXCUSED: "🙋 Excused",
}
_AT_A_TIME = 25  # lines of a group that stay on one page


def _start_button() -> Component:
    return button("Start", "homework-start", ButtonStyle.success)


def _asked(asked: Assignment, level: str = "at your own level") -> str:
    cards = level if asked.deck == OWN_LEVEL.name else f"from **{deck_title(asked.deck)}**"
    if isinstance(BUILT_IN.get(asked.deck), OwnLevel):
        cards = f"in **{deck_title(asked.deck)}**, {level}"
    spread = f", over at least **{asked.days} days**" if asked.days > 1 else ""
    return f"Get **{count(asked.right, 'card')}** right, {cards}{spread}."


def _due(work: Homework) -> str:
    return f"Due <t:{int(work.due)}:F>"


def _closed(work: Homework) -> str:
    return f"This closed <t:{int(work.due)}:R>. Late work is taken until <t:{int(work.due + LATE_FOR)}:f>."


def homework_post(work: Homework) -> Screen:
    tag = f"Homework {work.id}"
    if work.status == "cancelled":
        return Screen(embed=panel("📚 Homework", "This homework was cancelled.", colour=GREY, footer=tag), tag=tag)
    if work.status == "closed":
        embed = panel("📚 Homework", _asked(work.assignment), _closed(work), colour=GREY, footer=tag)
        return Screen(embed=embed, rows=[[_start_button()]], tag=tag)
    where = "at your level" if work.assignment.deck == OWN_LEVEL.name else "on this deck"
    how = f"Tap **Start** to get them. Practice and games {where} count too. `/homework` shows how far you have got."
    return Screen(
        embed=panel("📚 Homework", _asked(work.assignment), _due(work), how, footer=tag),
        rows=[[_start_button()]],
        tag=tag,
    )


def reminder(due: float) -> Screen:
    return Screen(
        f"📚 Homework is due <t:{int(due)}:R>. `/homework` shows how far you have got.", rows=[[_start_button()]]
    )


def _so_far(grade: Grade) -> str:
    asked, _, done = grade
    days = f", on {min(len(done.days), asked.days)} of {asked.days} days" if asked.days > 1 else ""
    return f"{min(done.right, asked.right)} of {asked.right} right{days}"


def progress_line(task: Task) -> str:
    name = "Late homework" if task.overdue else "Homework"
    if task.grade.stand is Stand.EXCUSED:
        return "📚 You are excused from this homework."
    return f"📚 {name} done! 🎉 {_so_far(task.grade)}" if task.grade.finished else f"📚 {name}: {_so_far(task.grade)}"


def _task_lines(task: Task) -> Iterator[str]:
    work, _, grade, overdue = task
    yield from (_asked(work.assignment), _closed(work) if overdue else _due(work))
    yield from ("", bar(grade.percent / 100), f"**{_so_far(grade)}**")
    if grade.finished:
        yield "Done, and marked late." if grade.late else "Done! 🎉"
    elif grade.done.excused:
        yield "Your teacher has excused you from this one."
    elif grade.done.right >= grade.asked.right:
        yield "You have enough right answers. Come back on another day, and get one more."


def own_progress(tasks: Sequence[Task]) -> Screen:
    lines = list(_task_lines(tasks[0]))
    for earlier in tasks[1:4]:
        lines += ["### Earlier homework", *_task_lines(earlier)]
    owed = sum(task.grade.owed for task in tasks)
    if owed > 1:
        lines.append("\nYour answers go to the newest homework first, and then to the one before.")
    return Screen(
        embed=panel("📚 Your homework", *lines, colour=BLUE if owed else GOLD), rows=[[_start_button()]] if owed else []
    )


def waiting_line(work: Homework) -> str:
    return f"📚 Weekly homework is next set <t:{int(work.starts)}:f>, and is then due <t:{int(work.due)}:f>."


def as_set(work: Homework, now: float) -> list[str]:
    """For a teacher."""
    if work.status == "holiday":
        when = waiting_line(work)
    elif now < work.due:
        when = f"{_due(work)}, and set again each week" if work.assignment.weekly else _due(work)
    else:
        when = _closed(work) if now < work.due + LATE_FOR else f"This closed <t:{int(work.due)}:f>."
    return [_asked(work.assignment, "at their own level"), when]


def _student_line(name: str, grade: Grade) -> str:
    if not grade.done.tries:
        return name
    tries = count(grade.done.tries, "try", "tries")
    if grade.finished:
        return f"{name} · {grade.done.right} right in {tries}"
    return f"{name} · {_so_far(grade)}, in {tries}{' (late)' if grade.late else ''}"


def _groups(grades: Mapping[int, Grade], names: Names) -> Iterator[str]:
    in_order = names.in_order(grades)
    for stand, heading in _HEADINGS.items():
        lines = [_student_line(names.in_reports(p), grades[p]) for p in in_order if grades[p].stand is stand]
        if lines or stand in (Stand.DONE, Stand.PART_WAY, Stand.NOT_STARTED):
            lines.insert(0, f"**{heading}** · {len(lines)}")
        yield from ("\n".join(lines[first : first + _AT_A_TIME]) for first in range(0, len(lines), _AT_A_TIME))


def _last_time(last: Marked, names: Names) -> Iterator[str]:
    missed = listing(names.listed(p for p, grade in last.grades.items() if grade.owed), 3000)
    late = listing(names.listed(p for p, grade in last.grades.items() if grade.stand is Stand.LATE), 3000)
    yield f"**Last time,** these did not finish: {missed}" if missed else "**Last time,** nobody was left owing work."
    if late:
        yield f"These finished it late: {late}"


def status_lines(status: HomeworkStatus) -> Iterator[str]:
    names = Names(status.roster)
    if status.current and status.current.status == "holiday":
        yield waiting_line(status.current)
    for work, grades in status.latest[:1]:
        yield from as_set(work, status.now)
        yield from _groups(grades, names)
    for last in status.latest[1:]:
        yield from _last_time(last, names)
    yield "*Only students on the roster are listed. `/class student` adds one who has never played.*"


def status_buttons(status: HomeworkStatus) -> Rows:
    work = status.current or status.latest[0].work
    waiting = work.status == "holiday"
    buttons = [
        button(
            "Change the next one" if waiting else "Change", route("homework-change-form", work.id), ButtonStyle.primary
        )
    ]
    if status.latest:
        buttons.append(button("Excuse", "homework-excuse-form"))
    cancel = button(
        "Stop the weekly homework" if waiting else "Cancel this homework", route("homework-cancel", work.id)
    )
    return [buttons, [cancel] if status.current else []]


def cancel_question(work: Homework) -> str:
    if work.status == "holiday":
        return "Stop the weekly homework? The weeks that have closed stay in the gradebook."
    return f"Cancel the homework due <t:{int(work.due)}:f>? It will not go in the gradebook, or repeat."


def cancelled(work: Homework) -> str:
    if work.status == "skipped":
        return "The weekly homework will not be set again. The weeks that have closed stay in the gradebook."
    repeats = " It will not be set again." if work.assignment.weekly else ""
    return f"The homework is cancelled, and is not in the gradebook.{repeats}"


def changed(work: Homework, now: float) -> str:
    if work.status == "skipped":
        return cancelled(work)
    if work.status == "holiday":
        return "\n".join(["Changed, from the next one. The last one stays as it was.", *as_set(work, now)])
    once = "" if work.assignment.weekly else " It will not be set again."
    return "\n".join([f"Changed. Students keep the work that they have done.{once}", *as_set(work, now)])


def excused(work: Homework, grades: Mapping[int, Grade], names: Names) -> str:
    which = f"the homework due <t:{int(work.due)}:f>"
    sentences = {
        Stand.EXCUSED: f"Excused from {which}, so it will not count against them:",
        Stand.DONE: f"Already finished {which}, so it still counts as done:",
        None: f"No longer excused from {which}:",
    }
    groups: dict[Stand | None, list[str]] = {}
    for player in names.in_order(grades):
        grade = grades[player]
        kind = None if grade.owed else Stand.DONE if grade.finished else Stand.EXCUSED
        groups.setdefault(kind, []).append(names.in_reports(player))
    return "\n".join(f"{sentences[kind]} {listing(who, 800)}" for kind, who in groups.items())
