"""Who makes which slip, for their teacher, and setting them practice on it."""

from collections.abc import Mapping, Sequence

from discord import ui

from bot.rules.cards import number
from bot.rules.cards.slips import SLIPS, Slip
from bot.rules.learning.habits import Habit
from bot.transactions.learning.levels import Group
from bot.views.common.components import Component, button, labelled, menu, route, teacher_form, with_note
from bot.views.common.naming import Names
from bot.views.common.text import listing, plain
from db import Player

SMALL_GROUP = 8  # students


def example_of(habit: Habit) -> str:
    latest = habit.made[-1]
    assert latest.answer is not None
    return f"{latest.card} → {number(latest.answer)}"


def about_group(group: Group, names: Names) -> str:
    """Each name has how often they made it, of the times that they could have."""
    who = [f"{names.in_reports(player)} ({len(habit.made)} of {habit.chances})" for player, habit in group.who.items()]
    return f"Such as {example_of(next(iter(group.who.values())))}\n{listing(who, 400)}"


def practice_buttons(group: Group) -> list[Component]:
    """A row of them, with one for each small group."""
    everyone, slip = list(group.who), group.slip
    buttons = []
    for first in range(0, len(everyone), SMALL_GROUP):
        label = f"Group {first // SMALL_GROUP + 1}" if first else f"Set practice: {slip.name}"
        who = ",".join(map(str, everyone[first : first + SMALL_GROUP]))
        buttons.append(button(label, with_note(route("slip-form", SLIPS.index(slip)), who)))
    return buttons[:5]


def practice_form(slip: Slip, students: Sequence[Player], names: Names) -> ui.Modal:
    options = [(plain(names.in_full(player.id), 100), str(player.user_id)) for player in students]
    ticked = menu("students", options, [value for _, value in options], most=len(options))
    return teacher_form(
        "Set practice",
        route("slip-set", SLIPS.index(slip)),
        ui.TextDisplay(f"**{slip.name}**"),
        labelled("Untick anyone to leave them out", ticked),
    )


def practice_set(is_next: Mapping[int, bool], asked_for: int, slip: Slip, names: Names) -> str:
    if not is_next:
        return "Nothing has changed, as none of them still makes that slip."
    lines = [f"Practice is set for this slip: **{slip.name}**. Ask them to use `/practice`."]
    if first := names.listed(player for player in is_next if is_next[player]):
        lines.append(f"It comes next for {listing(first, 800)}.")
    if later := names.listed(player for player in is_next if not is_next[player]):
        lines.append(f"It comes after the practice that you set earlier for {listing(later, 800)}.")
    return "\n".join([*lines, "The rest no longer make that slip."] if len(is_next) < asked_for else lines)
