"""A student's own progress: their map, and the counts behind it."""

from discord import ButtonStyle

from bot.transactions.reports.progress import Stats
from bot.views.common.components import Screen, add_sections, button, panel, with_note
from bot.views.common.naming import deck_title
from bot.views.common.text import count
from bot.views.learning import progress_map
from bot.views.reports.progress import SAMPLE, achievements, check_lines, marks_line, skill_lines, term_line

_PRIVATE = "Only you and your teachers see these"


def stats(mine: Stats, sample: bool) -> Screen:
    theirs, record = mine.progress, mine.record
    if theirs.deck:
        target, practise = f"You are working on **{deck_title(theirs.deck)}**, which your teacher chose", "practise"
    else:
        target = progress_map.target_line(mine.target)
        practise = with_note("practise-skill", mine.target.skill.key)
    embed = panel(
        "Your stats",
        f"🎯 {target}.",
        f"*{progress_map.KEY} · ⭐ still knew it a week or more later*",
        "",
        *progress_map.map_lines(theirs.profile),
        footer=SAMPLE if sample else _PRIVATE,
    )
    so_far = [
        " · ".join([f"{count(mine.points_this_term, 'point')} this term", *achievements(theirs.summary)]),
        marks_line(theirs.total),
        f"Bests: {mine.longest_run} right in a row · {mine.most_in_a_day} in a day",
        f"{record['win']} won · {record['draw']} drawn · {record['loss']} lost · {count(record['steals'], 'steal')}",
    ]
    sections = {
        f"{count(mine.points_this_week, 'point')} this week": "\n".join(so_far),
        "Checks": "\n".join(check_lines(theirs.summary)),
        "Last term": term_line(mine.last_term.summary) if mine.last_term else "",
    }
    label = "Practise those cards" if theirs.deck else f"Practise {mine.target.skill}"
    buttons = [button(label, practise, ButtonStyle.primary), button("Cards I have tried", "percentages")]
    return Screen(embed=add_sections(embed, sections), rows=[buttons])


def cards_tried(mine: Stats, sample: bool) -> Screen:
    lines = skill_lines(mine.progress.summary.skills) or ["You have not tried any cards this term."]
    return Screen(embed=panel("Skill by skill, this term", *lines, footer=SAMPLE if sample else _PRIVATE))
