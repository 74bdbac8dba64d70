"""Homework: its post, a student's progress, and the teacher's list."""

from collections.abc import Iterator, Mapping, Sequence

from discord import ButtonStyle

from bot.rules.calendar import day_label
from bot.rules.cards import OWN_LEVEL
from bot.rules.cards.decks import BUILT_IN, OwnLevel
from bot.rules.homework.grades import LATE_FOR, Assignment, Grade, Stand
from bot.transactions.homework.homework import Cancelling, Changes, Planned, WhichHomework
from bot.transactions.homework.homework_grades import HomeworkStatus, Marked, Task
from bot.views.common.components import BLUE, GOLD, GREY, Component, Rows, Screen, button, panel, route, with_note
from bot.views.common.naming import Names, deck_title
from bot.views.common.pages import page_button
from bot.views.common.text import bar, count, listing
from db import Homework

_HEADINGS = {
    Stand.DONE: "✅ Done",
    Stand.LATE: "⏰ Done late",
    Stand.PART_WAY: "🔸 Part-way",
    Stand.NOT_STARTED: "⬜ Not started",
    Stand.EXCUSED: "🙋 Excused",
}
_STOPPED = "The weekly homework will not be set again. What has been set already stays, and keeps its marks."
REPEATS = (None, False, True)  # as a button carries them
_AT_A_TIME = 25  # lines of a group that stay on one page


def _start_button(work: Homework, label: str = "Start") -> Component:
    return button(label, route("homework-start", work.id), ButtonStyle.success)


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


def _when(work: Homework, now: float) -> str:
    if now < work.due:
        return _due(work)
    return _closed(work) if now < work.due + LATE_FOR else f"This closed <t:{int(work.due)}:f>."


def homework_post(work: Homework, now: float) -> Screen:
    tag = f"Homework {work.id}"
    if work.status == "cancelled":
        return Screen(embed=panel("📚 Homework", "This homework was cancelled.", colour=GREY, footer=tag), tag=tag)
    is_open = now < work.due
    how = "Only the cards that **Start** deals count. `/homework` shows how far you have got." if is_open else None
    lines = (_asked(work.assignment), _when(work, now), how)
    embed = panel("📚 Homework", *lines, colour=BLUE if is_open else GREY, footer=tag)
    return Screen(embed=embed, rows=[[_start_button(work)]] if now < work.due + LATE_FOR else [], tag=tag)


def reminder(work: Homework) -> Screen:
    words = f"📚 Homework is due <t:{int(work.due)}:R>. `/homework` shows how far you have got."
    return Screen(words, rows=[[_start_button(work)]])


def _so_far(grade: Grade, word: str = "right") -> str:
    asked, _, done = grade
    days = f", on {min(len(done.days), asked.days)} of {asked.days} days" if asked.days > 1 else ""
    return f"{min(done.right, asked.right)} of {asked.right} {word}{days}"


def progress_line(task: Task) -> str:
    name = "Late homework" if task.overdue else "Homework"
    if task.grade.stand is Stand.EXCUSED:
        return "📚 You are excused from this homework."
    return f"📚 {name} done! 🎉 {_so_far(task.grade)}" if task.grade.finished else f"📚 {name}: {_so_far(task.grade)}"


def progress_lines(tasks: Sequence[Task]) -> list[str]:
    several = sum(not task.overdue for task in tasks) > 1
    return [progress_line(task) + (f" · due <t:{int(task.work.due)}:R>" if several else "") for task in tasks]


def _task_lines(task: Task) -> Iterator[str]:
    work, _, grade, overdue = task
    yield from (_asked(work.assignment), _closed(work) if overdue else _due(work))
    yield from ("", bar(grade.percent / 100), f"**{_so_far(grade)}**")
    if grade.finished:
        yield "Done, and marked late." if grade.late else "Done! 🎉"
    elif grade.done.excused:
        yield "You are excused from this one. You can still do it, if you like."
    elif grade.done.right >= grade.asked.right:
        yield "You have enough right answers. Come back on another day, and get one more."


def own_progress(tasks: Sequence[Task]) -> Screen:
    lines = list(_task_lines(tasks[0]))
    for earlier in tasks[1:4]:
        lines += ["### Earlier homework", *_task_lines(earlier)]
    owed = [task.work for task in tasks[:4] if not task.grade.finished]
    labels = ("Start", "Start the earlier one", "Start the one before that", "Start the oldest")
    rows = [[_start_button(work, label)] for work, label in zip(owed, labels, strict=False)]
    return Screen(embed=panel("📚 Your homework", *lines, colour=BLUE if owed else GOLD), rows=rows)


def waiting_line(work: Homework) -> str:
    return f"📚 Weekly homework is next set <t:{int(work.starts)}:f>, and is then due <t:{int(work.due)}:f>."


def as_set(work: Homework, next_week: Homework | None, now: float) -> list[str]:
    """For a teacher."""
    lines = [_asked(work.assignment, "at their own level"), *([] if work.waiting else [_when(work, now)])]
    return [*lines, waiting_line(next_week)] if next_week else lines


def _student_line(name: str, grade: Grade) -> str:
    done, parts = grade.done, [name]
    if done.cards and not grade.finished:
        parts.append(f"{_so_far(grade, 'done')}{' (late)' if grade.late else ''}")
    if done.cards and done.first_time is not None:
        parts.append(f"{done.first_time} of {count(done.cards, 'card')} right first time")
    return " · ".join(parts)


def _groups(grades: Mapping[int, Grade], names: Names) -> Iterator[str]:
    in_order = names.in_order(grades)
    for stand, heading in _HEADINGS.items():
        lines = [_student_line(names.in_reports(p), grades[p]) for p in in_order if grades[p].stand is stand]
        if lines or stand in (Stand.DONE, Stand.PART_WAY, Stand.NOT_STARTED):
            lines.insert(0, f"**{heading}** · {len(lines)}")
        yield from ("\n".join(lines[first : first + _AT_A_TIME]) for first in range(0, len(lines), _AT_A_TIME))


def _last_time(last: Marked, names: Names, now: float) -> Iterator[str]:
    if now < last.work.due:
        yield f"The one before is still open, until <t:{int(last.work.due)}:f>."
        return
    missed = listing(names.listed(p for p, grade in last.grades.items() if grade.owed), 3000)
    late = listing(names.listed(p for p, grade in last.grades.items() if grade.stand is Stand.LATE), 3000)
    yield f"**Last time,** these did not finish: {missed}" if missed else "**Last time,** nobody was left owing work."
    if late:
        yield f"These finished it late: {late}"


def status_lines(status: HomeworkStatus) -> Iterator[str]:
    names = Names(status.roster)
    next_week = next((work for work in status.changeable if work.waiting), None)
    if next_week and not status.marked:
        yield from as_set(next_week, next_week, status.now)
    for work, grades in status.marked[:1]:
        yield from as_set(work, next_week, status.now)
        yield from _groups(grades, names)
    for last in status.marked[1:]:
        yield from _last_time(last, names, status.now)
    yield "*Only students on the roster are listed. `/class student` adds one who has never played.*"


def status_buttons(status: HomeworkStatus) -> Rows:
    shown = next((marked.work.id for marked in status.marked), None)
    first = [button("Excuse", route("homework-excuse-form", shown))] if shown else []
    cancel, others = [], []
    for work in status.changeable:
        if work.id == shown:
            first.insert(0, button("Change", route("homework-change-form", work.id), ButtonStyle.primary))
            cancel.append(button("Cancel this homework", route("homework-cancel", work.id)))
        elif work.waiting:
            others.append(button("Change the next one", route("homework-change-form", work.id)))
            cancel.append(button("Stop the weekly homework", route("homework-cancel", work.id)))
        else:
            label = f"See the one due {day_label(work.due, status.zone)}"
            others.append(page_button(label, route("homework-status-of", work.id), 1))
    return [first, others[-5:], cancel]


def which_homework(asked: WhichHomework, changes: Changes) -> Screen:
    due = f"{asked.due.chosen(asked.zone):%Y-%m-%d %H:%M}"
    rows = []
    for work in asked.choices[:4]:
        custom_id = route("homework-change-one", work.id, changes.right or 0, REPEATS.index(changes.weekly))
        label = f"The one {'that closed' if work.status == 'closed' else 'due'} {day_label(work.due, asked.zone)}"
        rows.append([button(label, with_note(custom_id, due), ButtonStyle.primary)])
    question = f"Which homework should be due <t:{int(asked.due.at)}:F>?"
    return Screen(question, rows=[*rows, [button("Neither", "never-mind")]])


def cancel_question(cancelling: Cancelling) -> str:
    work, begun, stops_repeating = cancelling
    if work.waiting:
        return "Stop the weekly homework? What has been set already stays, and keeps its marks."
    lines = [f"Cancel the homework due <t:{int(work.due)}:f>? It will not go in the gradebook."]
    if begun:
        lines.append(f"**The work that {count(begun, 'student')} did on it will be lost**, finished or not.")
    return " ".join([*lines, "It will not be set again."] if stops_repeating else lines)


def cancelled(cancelling: Cancelling) -> str:
    if cancelling.work.waiting:
        return _STOPPED
    repeats = " It will not be set again." if cancelling.stops_repeating else ""
    return f"The homework is cancelled, and is not in the gradebook.{repeats}"


def changed(planned: Planned, now: float) -> str:
    work, next_week, _ = planned
    if work.status == "skipped":
        return _STOPPED
    if work.waiting:
        opening = "Changed, from the next one on. What has been set already stays as it was."
    else:
        opening = f"Changed. Students keep the work that they have done.{'' if next_week else ' It does not repeat.'}"
    return "\n".join([opening, *as_set(work, next_week, now)])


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
