"""How a teacher's report looks."""

import math
from collections.abc import Mapping

from bot.rules.calendar import day_label
from bot.rules.cards import Card, Question
from bot.rules.learning.progress import Tally
from bot.transactions.reports.periods import Period
from bot.transactions.reports.progress import Progress
from bot.transactions.reports.reports import DeckTally, Report
from bot.views.common import cards
from bot.views.common.components import Screen, add_sections, button, panel, route
from bot.views.common.naming import Names
from bot.views.common.text import ROOM, count, listing, safe
from bot.views.learning.habits import about_group, practice_buttons
from bot.views.learning.progress_map import KEY, map_lines
from bot.views.reports import progress
from bot.views.sheets.checks import class_line, raw_title

MOST_SLIPS, MOST_DECKS = 5, 2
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
        f"## {count(total.tried, 'card')} tried" if total.tried else "No answers in this period.",
        progress.marks_line(total) + ("" if total.percent is None else f" · {total.percent}% right"),
    )
    others = [
        button(period.value.capitalize(), route("report-period", PERIODS.index(period), student.id if student else 0))
        for period in report.periods
        if scope.period not in (None, period)
    ]
    return Screen(embed=embed.set_image(url=f"attachment://{picture}") if picture else embed, rows=[others])


def details(report: Report, sample: bool) -> Screen:
    footer = progress.SAMPLE if sample else "Right means right first time, with no hint. A timeout does not count"
    embed = add_sections(panel("In detail", *progress.skill_lines(report.skills), footer=footer), _sections(report))
    return Screen(embed=embed, rows=[practice_buttons(group) for group in report.slips[:MOST_SLIPS]])


def _sections(report: Report) -> dict[str, str]:
    student = report.student
    names = Names(report.roster)
    return {
        **({"Progress": _standing(report.progress[student.id])} if student else _about_class(report)),
        "Checks this term": "\n".join(_checks(report)),
        "Facts to practise" if student else "Most missed": "\n".join(_missed_lines(report.most_missed)),
        **{f"📚 {safe(deck.name, 40)}": _about_deck(deck) for deck in report.decks[:MOST_DECKS]},
        "Other decks": listing(
            [f"{safe(deck.name, 40)}: {_right(deck.total)}" for deck in report.decks[MOST_DECKS:]], 300
        ),
        **{f"🔎 {group.slip.name}": about_group(group, names) for group in report.slips[:MOST_SLIPS]},
        "Other repeated slips": ", ".join(group.slip.name for group in report.slips[MOST_SLIPS:]),
        "Last term": progress.term_line(report.last_term.summary) if report.last_term else "",
    }


def _missed_lines(missed: Mapping[Card, Tally]) -> list[str]:
    def shown(card: Card) -> str:
        return cards.solved_in_a_line(card, 2 * ROOM) if isinstance(card, Question) else cards.gone_over(card)

    return [f"**{shown(card)}**\n{_misses(tally)}" for card, tally in missed.items()]


def _right(tally: Tally) -> str:
    return f"{tally.right:,} of {tally.tried:,} right"


def _about_deck(deck: DeckTally) -> str:
    return listing([_right(deck.total), *_missed_lines(deck.most_missed)], 500, "\n")


def _checks(report: Report) -> list[str]:
    if report.student:
        return progress.check_lines(report.progress[report.student.id].summary)
    return [
        f"{safe(raw_title(held.check.deck), 40)}, {day_label(held.check.opened, held.zone)}: {class_line(held)}"
        for held in report.checks
        if held.marks
    ]


def _standing(theirs: Progress) -> str:
    skill = progress.working_on(theirs)
    level = f"Pinned to **{skill}**" if theirs.deck and theirs.player.deck else f"Working on **{skill}**"
    standing = "; ".join([level if skill else "No gap has shown so far", *progress.achievements(theirs.summary)])
    return "\n".join([standing, *map_lines(theirs.profile), f"*{KEY}*"])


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
        "Levels": f"{count(climbers, 'student')} learnt a new skill. `/class levels` shows who is where."
        if climbers
        else "",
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
        skill, summary = progress.working_on(theirs), theirs.summary
        can_do = f"can do {count(summary.can_do, 'skill')}" if summary.can_do else None
        standing = " · ".join(filter(None, [skill and f"on {skill}", can_do, *progress.achievements(summary)]))
        blocks.append(f"**{names.for_teacher(player)}**{share}\n{figures}\n{standing}".strip() + "\n")
    return blocks
