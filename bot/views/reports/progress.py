"""How figures read, wherever they are shown."""

from collections.abc import Mapping

from bot.rules.cards import Skill
from bot.rules.learning.progress import Summary, Tally
from bot.rules.sheets.checks import Score
from bot.transactions.reports.progress import Progress
from bot.views.common.naming import deck_title
from bot.views.common.text import count, safe
from bot.views.sheets.checks import own_change, score_line

SAMPLE = "Sample data"


def misses(tally: Tally) -> list[str]:
    """Other than wrong answers."""
    kinds = ((tally.hints, "hint", "hints"), (tally.passes, "pass", "passes"), (tally.timeouts, "timeout", "timeouts"))
    return [count(times, one, many) for times, one, many in kinds if times]


def marks_line(tally: Tally) -> str:
    return " · ".join([f"{tally.right:,} right", f"{tally.wrong:,} wrong", *misses(tally)])


def skill_lines(skills: Mapping[Skill, Tally]) -> list[str]:
    return [f"**{skill}:** {tally.right:,} of {tally.tried:,} right" for skill, tally in skills.items()]


def working_on(theirs: Progress) -> str | None:
    """The deck that their teacher chose, or else their worst gap."""
    if deck := theirs.deck:
        return deck_title(deck)
    return theirs.summary.level.title if theirs.summary.level else None


def homework_count(summary: Summary) -> str:
    late = f" ({summary.homework_late} late)" if summary.homework_late else ""
    return f"{summary.homework_done} of {summary.homework_set}{late}"


def achievements(summary: Summary) -> list[str]:
    said = []
    if summary.moved_up:
        said.append(f"learnt {count(summary.moved_up, 'skill')}")
    if summary.homework_set:
        said.append(f"homework {homework_count(summary)}")
    return said


def check_lines(summary: Summary) -> list[str]:
    return [safe(score_line(score), 200) for score in summary.checks[-3:]]


def _in_short(score: Score) -> str:
    return own_change(score.change) if score.change else f"{score.right} of {score.cards}"


def term_line(summary: Summary) -> str:
    reached = [f"reached {summary.level}"] if summary.level else []
    reached = [f"could do {count(summary.can_do, 'skill')}"] if summary.can_do else reached
    checks = [f"last check {_in_short(score)}" for score in summary.checks[-1:]]
    return " · ".join([count(summary.total.right, "right answer"), *reached, *achievements(summary), *checks])
