"""How a teacher's report looks."""

import math

import discord

from bot.files.illustrated_report import Illustrated
from bot.rules.calendar import day_label
from bot.rules.cards import number
from bot.rules.game import PLAYED, Mark, accuracy, answers_in
from bot.runner.reports import Marks, Progress, Report
from bot.views.leaderboard import SAMPLE, marks_line, trend_lines
from bot.views.naming import Names
from bot.views.screen import panel
from bot.views.text import count, listing, percent
from db.players import Player

MOST_PATTERNS = 4


def report_panel(illustrated: Illustrated, student: Player | None, sample: bool) -> discord.Embed:
    embed = _summary(illustrated.report, student, illustrated.progress)
    if illustrated.picture:
        embed.set_image(url=f"attachment://{illustrated.picture.name}")
    return embed.set_footer(text=SAMPLE if sample else "Accuracy is right answers out of answers given")


def _played(report: Report, player: int) -> bool:
    return any(mark in PLAYED for mark in report.marks.get(player, ()))


def _summary(report: Report, student: Player | None, progress: Progress | None) -> discord.Embed:
    total = report.total
    scope, names = report.scope, Names(report.students)
    until = "now" if scope.ends == math.inf else day_label(scope.ends, scope.zone)
    embed = panel(
        f"{names.in_reports(student.id) if student else 'Class report'} · {scope.title}",
        f"*{day_label(scope.starts, scope.zone)} – {until}*" if scope.dated else None,
        f"## {percent(accuracy(total))} right" if answers_in(total) else "No answers in this period.",
        marks_line(total),
    )

    def section(name: str, text: str) -> None:
        if text:
            embed.add_field(name=name, value=text, inline=False)

    if student is None:
        away = [names.in_reports(player.id) for player in report.students.values() if not _played(report, player.id)]
        group = "entrants" if scope.tournament_id else "on the roster"
        played = f"{len(report.students) - len(away)} of {len(report.students)} {group} played"
        if report.students:
            section(played, f"Not played: {listing(sorted(away), 900)}" if away else "Everyone took part.")
    missed = [f"**{card.solved}**\n{_misses(marks)}" for card, marks in report.facts.items()]
    section("Facts to practise" if student else "Most missed", "\n".join(missed))
    for pattern in report.patterns[:MOST_PATTERNS]:
        card, answer = pattern.example
        who = [f"{names.in_reports(player)} ×{times}" for player, times in pattern.students.most_common()]
        seen = count(pattern.students.total(), "time") if student else listing(who, 500)
        section(f"🔎 {pattern.name}", f"Such as {card} → {number(answer)}\n{seen}")
    section("Other repeated slips", ", ".join(pattern.name for pattern in report.patterns[MOST_PATTERNS:]))
    if progress:
        section("Week by week", "\n".join(trend_lines(progress)))
    return embed


def _misses(marks: Marks) -> str:
    kinds = ((Mark.WRONG, "wrong", "wrong"), (Mark.PASS, "pass", "passes"), (Mark.TIMEOUT, "timeout", "timeouts"))
    return (
        ", ".join(count(marks[mark], *words) for mark, *words in kinds if marks[mark])
        + f" in {count(marks.total(), 'try', 'tries')}"
    )


def student_by_student(report: Report) -> list[str]:
    lines, names = [], Names(report.students)
    for player in sorted(report.students.values(), key=lambda player: names.in_reports(player.id).casefold()):
        marks = report.marks.get(player.id, Marks())
        figures = f"{percent(accuracy(marks))}\n{marks_line(marks)}" if marks else "not played"
        lines.append(f"**{names.for_teacher(player.id)}** · {figures}")
    return lines
