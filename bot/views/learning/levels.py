"""Levels: the teacher's view of the class on the map."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from discord import ButtonStyle, ui

from bot.rules.cards import MAP, Skill, Topic
from bot.rules.cards.decks import TOPICS
from bot.rules.learning.records import State
from bot.transactions.learning.levels import ClassLevels
from bot.views.classes.students import student_menus
from bot.views.common.components import Rows, button, labelled, menu, route, teacher_form
from bot.views.common.naming import Names, deck_title
from bot.views.common.pages import page_button
from bot.views.common.text import count, listing
from bot.views.learning.habits import about_group
from bot.views.learning.progress_map import FACTS, KEY, SQUARES, fluency_line
from db import Player

MOVE, PIN, FREE = range(3)
_ROOM = 3000


def class_on_the_map(found: ClassLevels) -> Iterator[str]:
    """Each student stands at their worst gap."""
    names = Names(found.students)
    on_skill = defaultdict[Skill, list[str]](list)
    others = defaultdict[str, list[str]](list)
    for player in names.in_order(found.students):
        profile, name, student = found.profiles[player], names.in_reports(player), found.students[player]
        if student.deck:
            others[f"📌 Pinned to {deck_title(student.deck)}"].append(name)
        elif profile.gaps:
            on_skill[profile.gaps[0]].append(name)
        else:
            others[
                "No gap has shown so far" if State.CAN_DO in profile.states.values() else "Too few cards to say"
            ].append(name)
    if not found.students:
        yield "Nobody has played yet. A student's first sixty cards find their levels."
    if on_skill:
        yield "### What each most needs to learn"
        yield from (_group(f"{skill} ({skill.example})", on_skill[skill]) for skill in Skill if on_skill[skill])
    yield from (_group(heading, group) for heading, group in sorted(others.items()))
    if found.slips:
        yield "### 🔎 Repeated slips"
        yield from (f"**{group.slip.name}**\n{about_group(group, names)}" for group in found.slips)
    if found.klass.deck:
        yield f"This class has a deck set, **{deck_title(found.klass.deck)}**, which comes before these levels."
    yield "*Levels move by themselves. Move puts students on a skill, Pin keeps them on it, and Free lets them go.*"


def _group(heading: str, names: Sequence[str]) -> str:
    return f"**{heading}** · {len(names)}\n{listing(names, _ROOM)}"


def class_in_topic(found: ClassLevels, topic: Topic) -> Iterator[str]:
    """A row of the map for each student, the furthest behind first."""
    names = Names(found.students)
    states = {
        player: [found.profiles[player].states[skill] for skill in topic.skills]
        for player in names.in_order(found.students)
    }
    started = [player for player, theirs in states.items() if set(theirs) != {State.NOT_SEEN}]
    for skill in topic.skills:
        able = sum(theirs[skill.step] is State.CAN_DO for theirs in states.values())
        yield f"{skill.step + 1}. {skill} · {able} can do it"
    yield ""
    for player in sorted(started, key=lambda player: states[player].count(State.CAN_DO)):
        row = f"{''.join(SQUARES[state] for state in states[player])} {names.in_reports(player)}"
        yield f"{row}\n{fluency_line(found.profiles[player].fluency[topic])}" if topic in FACTS else row
    if waiting := names.listed(set(found.students) - set(started)):
        yield _group("Too few cards to say", waiting)
    yield f"*{KEY}{'. The counts are of facts' if topic in FACTS else ''}*"


def buttons(in_a_topic: bool = False) -> Rows:
    move = button("Move", route("levels-form", MOVE), ButtonStyle.primary)
    topics = menu(
        "levels-topic", [(topic.title, topic.value) for topic in Topic], placeholder="See one topic, and fluency"
    )
    changes = [move, button("Pin", route("levels-form", PIN)), button("Free", route("levels-form", FREE))]
    return [[topics], changes, [page_button("Back", "levels", 1)] if in_a_topic else []]


def form(action: int, roster: Mapping[int, Player]) -> ui.Modal | None:
    """None if there is nobody to choose."""
    students = {p.id: p for p in roster.values() if p.student and (p.deck or action != FREE)}
    if not students:
        return None
    parts = student_menus(students, Names(roster), most=4)
    options = [(f"{number}. {skill} ({skill.example})", skill.key) for number, skill in enumerate(MAP, 1)]
    if action == PIN:
        options += [(f"{topic.title}, at their own level", topic.name) for topic in TOPICS]
    if action != FREE:
        parts.append(labelled("Skill", menu("skill", options)))
    title = ("Move students to a skill", "Pin students to a skill", "Free pinned students")[action]
    return teacher_form(title, route("levels-set", action), *parts)


def changed(action: int, players: Sequence[Player], deck: str | None, names: Names) -> str:
    who = f"{count(len(players), 'student')} ({listing(names.listed(player.id for player in players), 1500)})"
    if deck is None:
        return f"Freed {who}. They get the class's deck if it has one, or else cards at their own level."
    if action == MOVE:
        return (
            f"Moved {who} to **{deck_title(deck)}**. From there, their level moves by itself. Their own map shows it."
        )
    return f"Pinned {who} to **{deck_title(deck)}**, until you free them. They can see that you chose it."
