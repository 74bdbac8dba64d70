"""Who needs help with what, for their teacher."""

from collections.abc import Mapping

from bot.rules.cards import number
from bot.rules.learning.knowledge import Knowledge
from bot.rules.learning.levels import STUCK_AFTER
from bot.rules.learning.struggles import Struggle
from bot.views.common.naming import Names


def struggle_in_words(struggle: Struggle) -> str:
    if struggle.slip and struggle.answer is not None:
        return f"{struggle.slip.name}, such as {struggle.card} → {number(struggle.answer)}"
    return f"Keeps missing *{struggle.skill}*" + (f", such as {struggle.card}" if struggle.card else "")


def needing_help(known: Mapping[int, Knowledge], names: Names) -> list[str]:
    """A line for each such student."""
    lines = []
    for player in names.in_order(known):
        stuck = [level.skill for level in known[player].levels.values() if level.stuck]
        reasons = [
            *map(struggle_in_words, known[player].struggles),
            *(f"On *{skill}* for {STUCK_AFTER} cards" for skill in stuck),
        ]
        if reasons:
            lines.append(f"**{names.in_reports(player)}:** {'. '.join(reasons[:2])}.")
    return lines
