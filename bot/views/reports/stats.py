"""A student's own progress: their map, and the figures behind it."""

from discord import ButtonStyle

from bot.transactions.reports.progress import Stats
from bot.views.common.components import Screen, add_sections, button, panel
from bot.views.common.text import count
from bot.views.learning import progress_map
from bot.views.reports.progress import SAMPLE, achievements, marks_line, skill_lines, term_line, working_on

_PRIVATE = "Only you and your teachers see these"


def stats(mine: Stats, sample: bool) -> Screen:
    theirs, record = mine.progress, mine.record
    embed = panel(
        "Your stats",
        f"🎯 {_target(mine)}.",
        "",
        *progress_map.map_lines(theirs.learner.knowledge),
        footer=f"{progress_map.KEY}. {SAMPLE if sample else _PRIVATE}",
    )
    run, day = theirs.learner.longest_run.count, theirs.learner.most_in_a_day.count
    so_far = [
        " · ".join([f"{count(mine.points_this_term, 'point')} this term", *achievements(theirs.summary)]),
        marks_line(theirs.total),
        f"Bests: {run} right in a row · {day} in a day",
        f"{record['win']} won · {record['draw']} drawn · {record['loss']} lost · {count(record['steals'], 'steal')}",
    ]
    sections = {
        f"{count(mine.points_this_week, 'point')} this week": "\n".join(so_far),
        "Last term": term_line(mine.last_term.summary) if mine.last_term else "",
    }
    buttons = [button("Practise it", "practise-target", ButtonStyle.primary), button("Percentages", "percentages")]
    return Screen(embed=add_sections(embed, sections), rows=[buttons])


def _target(mine: Stats) -> str:
    theirs = mine.progress
    if theirs.deck:
        return f"You are working on **{working_on(theirs)}**, which your teacher chose"
    return progress_map.target_line(mine.target) if theirs.level else "Keep playing, and I will find your level"


def percentages(mine: Stats, sample: bool) -> Screen:
    lines = skill_lines(mine.progress.summary.skills) or ["You have not tried any cards this term."]
    return Screen(embed=panel("Skill by skill, this term", *lines, footer=SAMPLE if sample else _PRIVATE))
