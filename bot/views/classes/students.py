"""Students, as their teacher lists and picks them."""

from collections.abc import Mapping

from discord import ui

from bot.transactions.classes.moving import Moved
from bot.transactions.classes.students import Meeting, Student
from bot.views.common.components import Component, labelled, menu
from bot.views.common.naming import Names, deck_title
from bot.views.common.text import listing, plain, safe
from db import Player


def student_line(student: Student, names: Names) -> str:
    player, benched, apart = student
    notes = [
        player.extra_time != 1 and (f"time ×{player.extra_time:g}" if player.extra_time else "untimed"),
        player.deck and f"deck: {deck_title(player.deck)}",
        benched and "on the bench",
        apart and f"apart from {listing([*map(names.for_teacher, names.in_order(other.id for other in apart))], 400)}",
        player.teacher and "a teacher, so not in the figures",
    ]
    return " · ".join([f"**{names.for_teacher(player.id)}**", *(str(note) for note in notes if note)])


def moved(done: Moved, channel_id: int) -> str:
    lines = [
        f"**{safe(done.player.known_as, 60)}** is now in the class in <#{channel_id}>, "
        "with their level, answers, real name and extra time.",
        "Their wins and finished homework count in their totals there. Checks, marks for single homeworks, and "
        "points for wins show only in the class where they were earned, while they are in it.",
    ]
    if done.term_ended:
        lines.append("That class has begun a new term, so what they did before it is now their term summary.")
    lines.append("Homework that was set before they came does not count against them.")
    if done.lost_pin:
        lines.append(f"They are no longer pinned to **{deck_title(done.lost_pin)}**, as that class has no such deck.")
    return "\n".join([*lines, "Make sure that they can see that channel. If they play here, they start afresh here."])


def kept_apart(pair: str, meeting: Meeting) -> str:
    if meeting.match_id:
        return (
            f"{pair} are **playing together now**, in Match {meeting.match_id}. `/class stop` ends it. "
            "They will not be put in another match together."
        )
    lines = [f"{pair} will not be put in a match together."]
    if meeting.in_a_knockout:
        lines.append(
            "⚠️ Both are still in the knockout. If both reach the final, it is not played, and the class may guess why. "
            "To prevent that, remove one of them or end the knockout."
        )
    return "\n".join(lines)


_MENU = 25


def student_menus(students: Mapping[int, Player], names: Names, most: int) -> list[Component]:
    """A form has room for five parts, and a menu for 25 names. Past that, Discord's own list of members stands in."""
    if len(students) > _MENU * most:
        return [labelled("Students", ui.UserSelect(custom_id="students", max_values=_MENU, required=True))]
    options = [(plain(names.in_full(p), 100), str(students[p].user_id)) for p in names.in_order(students)]
    menus = []
    for first in range(0, len(options), _MENU):
        batch = options[first : first + _MENU]
        label = "Students" if batch == options else f"Students, {plain(batch[0][0], 14)} to {plain(batch[-1][0], 14)}"
        field = menu(f"students-{first // _MENU}", batch, required=False, most=len(batch))
        menus.append(labelled(label, field))
    return menus
