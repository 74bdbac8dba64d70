"""How figures read, wherever they are shown."""

from collections.abc import Mapping

from bot.rules.cards import Skill
from bot.rules.learning.progress import Summary, Tally, Trend
from bot.transactions.reports.progress import Progress
from bot.views.common.naming import deck_title
from bot.views.common.text import count

SAMPLE = "Sample data"


def misses(tally: Tally) -> list[str]:
    """Other than wrong answers."""
    kinds = ((tally.hints, "hint", "hints"), (tally.passes, "pass", "passes"), (tally.timeouts, "timeout", "timeouts"))
    return [count(times, one, many) for times, one, many in kinds if times]


def marks_line(tally: Tally) -> str:
    return " · ".join([f"{tally.right:,} right", f"{tally.wrong:,} wrong", *misses(tally)])


def score(tally: Tally) -> str:
    """One or two cards make no percentage."""
    return f"{tally.right:,} of {tally.tried:,} right" + ("" if tally.percent is None else f", {tally.percent}%")


def _change(trend: Trend) -> list[str]:
    first, latest = trend.first, trend.latest
    if first is None or latest is None:
        return []
    times = f", {first.seconds:.0f} s → {latest.seconds:.0f} s" if first.seconds and latest.seconds else ""
    some, everyone = trend.compared
    whose = f", for {some} of {everyone} students" if some < everyone else ""
    return [f"↳ {first.percent}% → {latest.percent}%{times}{whose}"]


def skill_lines(skills: Mapping[Skill, Trend]) -> list[str]:
    lines = []
    for skill, trend in skills.items():
        lines += [f"**{skill}:** {score(trend.whole)}", *_change(trend)]
    if any(trend.first for trend in skills.values()):
        lines.append("*↳ compares the first cards with the latest.*")
    return lines


def working_on(theirs: Progress) -> str | None:
    """The cards that they get now, whatever they once reached."""
    if deck := theirs.deck:
        return deck_title(deck)
    return theirs.level.title if theirs.level else None


def homework_count(summary: Summary) -> str:
    late = f" ({summary.homework_late} late)" if summary.homework_late else ""
    return f"{summary.homework_done} of {summary.homework_set}{late}"


def achievements(summary: Summary) -> list[str]:
    said = []
    if summary.moved_up:
        said.append(f"moved up {({1: 'once', 2: 'twice'}).get(summary.moved_up, f'{summary.moved_up} times')}")
    if summary.homework_set:
        said.append(f"homework {homework_count(summary)}")
    return said


def term_line(summary: Summary) -> str:
    reached = [f"reached {summary.level}"] if summary.level else []
    return " · ".join([count(summary.total.right, "right answer"), *reached, *achievements(summary)])
