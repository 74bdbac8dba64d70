"""How a teacher's report looks."""

import math
from collections.abc import Mapping

from bot.rules.calendar import day_label
from bot.rules.cards import number
from bot.rules.cards.slips import SLIPS
from bot.rules.learning.progress import Tally
from bot.transactions.reports.periods import Period
from bot.transactions.reports.progress import Progress
from bot.transactions.reports.reports import Pattern, Report
from bot.views.common.components import Screen, add_sections, button, panel, route
from bot.views.common.naming import Names
from bot.views.common.text import count, listing
from bot.views.learning.progress_map import map_lines
from bot.views.learning.struggles import needing_help
from bot.views.reports import progress

MOST_PATTERNS = 3
PERIODS = list(Period)


def headline(report: Report, picture: str | None) -> Screen:
    """Short, so that its picture is on a phone's first screen."""
    scope, total, student = report.scope, report.total, report.student
    # A week runs from post to post, so its title does not say which days it holds.
    until = "now" if scope.ends == math.inf else day_label(scope.ends, scope.zone)
    dates = f"*{day_label(scope.starts, scope.zone)} – {until}*"
    embed = panel(
        f"{Names(report.roster).in_reports(student.id) if student else 'Class report'} · {scope.title}",
        dates if scope.period in (Period.WEEK, Period.LAST_WEEK) else None,
        _verdict(total),
        progress.marks_line(total),
    )
    others = [
        button(period.value.capitalize(), route("report-period", PERIODS.index(period), student.id if student else 0))
        for period in report.periods
        if scope.period not in (None, period)
    ]
    return Screen(embed=embed.set_image(url=f"attachment://{picture}") if picture else embed, rows=[others])


def _verdict(total: Tally) -> str:
    if not total.tried:
        return "No answers in this period."
    return f"## {total.right} of {total.tried} right" if total.percent is None else f"## {total.percent}% right"


def details(report: Report, sample: bool) -> Screen:
    footer = progress.SAMPLE if sample else "Right means right first time, with no hint. A timeout does not count"
    embed = add_sections(panel("In detail", *progress.skill_lines(report.skills), footer=footer), _sections(report))
    scope = report.scope
    ends = 0 if scope.ends == math.inf else math.ceil(scope.ends)
    which = (int(scope.starts), ends, scope.tournament_id or 0, report.student.id if report.student else 0)
    slips = [slip.name for slip in SLIPS]
    rows = [
        [button(f"Set practice: {pattern.name}", route("slip-practice", slips.index(pattern.name), *which))]
        for pattern in report.patterns[:MOST_PATTERNS]
    ]
    return Screen(embed=embed, rows=rows)


def practice_set(is_next: Mapping[int, bool], slip: int, names: Names) -> str:
    if not is_next:
        return "Nobody on the roster has that slip in this period any more."
    lines = [f"Practice is set for this slip: **{SLIPS[slip].name}**. Ask them to use `/practice`."]
    if first := names.listed(player for player in is_next if is_next[player]):
        lines.append(f"It comes next for {listing(first, 800)}.")
    if later := names.listed(player for player in is_next if not is_next[player]):
        lines.append(f"It comes after the practice that you set earlier for {listing(later, 800)}.")
    return "\n".join(lines)


def _sections(report: Report) -> dict[str, str]:
    student = report.student
    known = {player: theirs.learner.knowledge for player, theirs in report.progress.items()}
    missed = [f"**{card.solved}**\n{_misses(tally)}" for card, tally in report.most_missed.items()]
    return {
        **({"Progress": _standing(report.progress[student.id])} if student else _about_class(report)),
        "⚠️ Stuck now": listing(needing_help(known, Names(report.roster)), 700, "\n"),
        "Facts to practise" if student else "Most missed": "\n".join(missed),
        **{f"🔎 {pattern.name}": _about_slip(report, pattern) for pattern in report.patterns[:MOST_PATTERNS]},
        "Other repeated slips": ", ".join(pattern.name for pattern in report.patterns[MOST_PATTERNS:]),
        "Last term": progress.term_line(report.last_term.summary) if report.last_term else "",
    }


def _standing(theirs: Progress) -> str:
    skill = progress.working_on(theirs)
    level = f"Pinned to **{skill}**" if theirs.deck and theirs.player.deck else f"Working on **{skill}**"
    standing = "; ".join([level if skill else "Still finding their level", *progress.achievements(theirs.summary)])
    return "\n".join([standing, *map_lines(theirs.learner.knowledge)])


def _about_class(report: Report) -> dict[str, str]:
    students = report.progress
    climbers = sum(theirs.summary.moved_up > 0 for theirs in students.values())
    names = Names(report.roster)
    away = names.listed(player for player, theirs in students.items() if not theirs.total.tried)
    gaps = {"Not played": away} | (_gaps_in_a_tournament(report) if report.scope.tournament_id else {})
    lines = [f"{gap}: {listing(who, 900 // len(gaps))}" for gap, who in gaps.items() if who]
    group = "entrants" if report.scope.tournament_id else "on the roster"
    played = f"{len(students) - len(away)} of {len(students)} {group} played"
    return {
        "Levels": f"{count(climbers, 'student')} moved up. `/class levels` shows who is where." if climbers else "",
        played: "\n".join(lines) or "Everyone took part.",
    }


def _gaps_in_a_tournament(report: Report) -> dict[str, list[str]]:
    names, scope = Names(report.roster), report.scope
    timeouts = {player: theirs.total.timeouts for player, theirs in report.progress.items() if theirs.total.tried}
    here = (player for player in report.roster.values() if player.student and player.joined < scope.ends)
    return {
        "Lost a match by not answering": names.listed(scope.missed_a_match & set(report.progress)),
        "Kept running out of time": [
            f"{names.in_reports(player)} ×{timeouts[player]}"
            for player in names.in_order(timeouts)
            if timeouts[player] >= 3
        ],
        "Did not join": names.listed(player.id for player in here if player.id not in scope.entrants),
    }


def _about_slip(report: Report, pattern: Pattern) -> str:
    card, answer = pattern.example
    names = Names(report.roster)
    most_first = sorted(names.in_order(pattern.students), key=lambda player: -pattern.students[player])
    who = [f"{names.in_reports(player)} ×{pattern.students[player]}" for player in most_first]
    seen = count(pattern.students.total(), "time") if report.student else listing(who, 400)
    return f"Such as {card} → {number(answer)}\n{seen}"


def _misses(tally: Tally) -> str:
    kinds = [*([f"{tally.wrong:,} wrong"] if tally.wrong else []), *progress.misses(tally)]
    return f"{', '.join(kinds)} in {count(tally.faced, 'try', 'tries')}"


def student_by_student(report: Report) -> list[str]:
    names = Names(report.roster)
    blocks = []
    for player in names.in_order(report.progress):
        theirs = report.progress[player]
        share = "" if theirs.total.percent is None else f" · {theirs.total.percent}%"
        figures = progress.marks_line(theirs.total) if theirs.total.faced else "not played"
        standing = " · ".join(filter(None, [progress.working_on(theirs), *progress.achievements(theirs.summary)]))
        blocks.append(f"**{names.for_teacher(player)}**{share}\n{figures}\n{standing}".strip() + "\n")
    return blocks
