"""A check's post, a student's own screen, and what its teacher learns from it."""

from collections.abc import Iterator
from datetime import date
from statistics import mean

from discord import ButtonStyle

from bot.rules.calendar import day_label
from bot.rules.cards import OWN_LEVEL
from bot.rules.sheets.checks import Change, Score, by_skill, to_reteach
from bot.rules.sheets.sheet import most_missed
from bot.transactions.sheets.checks import AtCheck, CheckResults
from bot.views.common.cards import gone_over, solved
from bot.views.common.components import BLUE, GOLD, GREY, Rows, Screen, button, panel, route
from bot.views.common.naming import Names, raw_deck_title
from bot.views.common.pages import page_button, paged
from bot.views.common.text import count, listing, safe
from bot.views.learning.worked_answers import missed_card
from bot.views.sheets.sheets import PAUSED, answer_button, start_button, unread_lines
from db.sheets import Check

MOST_GROUPS = 6
_HOW = "You get one try at each, with no hint and no clock. Leave a card blank if you do not know."


def raw_title(deck: str) -> str:
    return "Every skill" if deck == OWN_LEVEL.name else raw_deck_title(deck)


def _title(check: Check) -> str:
    return f"📝 Check · {safe(raw_title(check.deck), 40)}"


def check_post(check: Check) -> Screen:
    tag = f"Check {check.id}"
    lines = [f"Everyone gets the same **{count(len(check.cards), 'card')}**, in private. {_HOW}"]
    buttons = [start_button("check", check.id), button("Teacher's results", route("check-results", check.id))]
    if check.closed:
        lines = ["This check is closed, so you can go over your answers. If you were away, you can still take it."]
        buttons.insert(0, button("Go over mine", route("check-answers-of", check.id), ButtonStyle.primary))
    embed = panel(_title(check), *lines, colour=GREY if check.closed else BLUE, footer=tag)
    return Screen(embed=embed, rows=[buttons], tag=tag)


def verdict(change: Change) -> str:
    if change.before == change.after:
        return "That is no change."
    if not change.real:
        return f"{'For one student, that' if change.students == 1 else 'That change'} is too small to mean anything."
    return f"That {'rise' if change.after > change.before else 'fall'} is more than luck."


def own_change(change: Change) -> str:
    return f"{change.before} → {change.after} of {change.cards}. {verdict(change)}"


def class_change(change: Change) -> str:
    before, after = (f"{right / change.students:.1f}" for right in (change.before, change.after))
    who = f"the {count(change.students, 'student')} who took both"
    return f"On average **{before} → {after}** of {change.cards}, for {who}. {verdict(change)}"


def score_line(score: Score) -> str:
    """With its deck's name as it was typed."""
    day = date.fromisoformat(score.day)
    figures = own_change(score.change) if score.change else f"{score.right} of {score.cards}."
    return f"{raw_title(score.deck)}, {day.day} {day:%b}: {figures}"


def check_screen(shown: AtCheck) -> Screen:
    check, sitting = shown.check, shown.sitting
    done, cards = len(sitting.marked), len(check.cards)
    if shown.score:
        rows = [[button("Go over mine", route("check-answers-of", check.id), ButtonStyle.primary)]]
        return Screen(embed=panel(_title(check), *_own_result(shown.score), colour=GOLD), rows=rows)
    if done == cards:
        finished = f"You have answered all {cards}. 🎉 You can go over them when your teacher closes the check."
        return Screen(embed=panel(_title(check), finished, colour=GOLD))
    lines = unread_lines(sitting) if sitting.unread else [f"**{done} of {cards}** answered.", _HOW]
    embed = panel(_title(check), *lines, PAUSED if shown.paused else None)
    return Screen(embed=embed, rows=[[answer_button("check", check.id)]])


def _own_result(score: Score) -> list[str]:
    since = [f"The first time, you got {score.change.before}. {verdict(score.change)}"] if score.change else []
    return [f"## {score.right} of {score.cards} right", *since]


def going_over_mine(shown: AtCheck) -> list[str]:
    assert shown.score
    tries = sorted(shown.sitting.marked, key=lambda each: shown.check.cards.index(each.card))
    missed = [missed_card(each.card, each.answer, shown.habits) for each in tries if not each.right]
    return [*_own_result(shown.score), *missed, *(f"✅ {solved(each.card)}" for each in tries if each.right)]


def class_line(results: CheckResults) -> str:
    if change := results.change:
        return class_change(change)
    average, cards = mean(map(sum, results.marks.values())), len(results.check.cards)
    return f"On average **{average:.1f}** of {cards}, for {count(len(results.marks), 'student')}."


def _results_lines(results: CheckResults) -> Iterator[str]:
    check, names = results.check, Names(results.roster)
    students = [player.id for player in results.roster.values() if player.student]
    waiting = [student for student in names.in_order(students) if student not in results.marks]
    yield f"*{day_label(check.opened, results.zone)} · {'closed' if check.closed else 'open, with no answers shown'}*"
    yield f"## {len(results.marks)} of {len(students)} finished"
    if begun := [f"{names.in_reports(s)} ({results.begun[s]})" for s in waiting if results.begun.get(s)]:
        yield f"**Part-way:** {listing(begun, 1200)}"
    if away := names.listed(student for student in waiting if not results.begun.get(student)):
        yield f"**Not started:** {listing(away, 1200)}"
    if not results.marks:
        return
    yield class_line(results)
    missed = most_missed(
        card for marks in results.marks.values() for card, right in zip(check.cards, marks, strict=True) if not right
    )
    if missed:
        yield "### Most missed"
    for card, times in missed.items():
        yield f"**{gone_over(card)}** · missed by {times}"
    groups = to_reteach({student: by_skill(check.cards, marks) for student, marks in results.marks.items()})
    if groups:
        where = ", in the first such skill of a topic" if any(skill.topic for skill in groups) else ""
        yield f"### To reteach\n*They missed half the cards or more{where}.*"
    for skill, who in list(groups.items())[:MOST_GROUPS]:
        yield f"**{skill}** · {len(who)}\n{listing(names.listed(who), 1200)}"


def student_by_student(results: CheckResults) -> Iterator[str]:
    """Numbered as the picture is."""
    names = Names(results.roster)
    for place, student in enumerate(names.in_order(results.marks), 1):
        marks, before = results.marks[student], results.before.get(student)
        figures = own_change(Change.between([(before, marks)])) if before else f"{sum(marks)} of {len(marks)}"
        yield f"`{place}` **{names.in_reports(student)}** · {figures}"


def _results_buttons(results: CheckResults) -> Rows:
    which = results.check.id
    first = [page_button("Refresh", route("check-results", which), 1)]
    if results.check.closed:
        first.append(button("Again", route("check-again", which), ButtonStyle.success))
    else:
        first.append(button("Close it, and show answers", route("check-close", which), ButtonStyle.danger))
    seen = [button("Students by skills", route("check-picture", which), ButtonStyle.primary)] if results.marks else []
    others = [
        page_button(
            f"{raw_title(other.deck)[:40]}, {day_label(other.opened, results.zone)}",
            route("check-results", other.id),
            1,
        )
        for other in results.others[-4:]
    ]
    return [[*seen, *first], [button("Print a copy", route("check-print", which))], others]


def results_screen(results: CheckResults, page: int) -> Screen:
    again = route("check-results", results.check.id)
    return paged(_title(results.check), _results_lines(results), again, page, _results_buttons(results))
