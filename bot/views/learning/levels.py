"""Levels: a student's private celebration, and the teacher's view of the class on the map."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from discord import ButtonStyle, ui

from bot.rules.cards import MAP, Skill, Topic
from bot.rules.cards.decks import TOPICS
from bot.rules.learning.knowledge import Knowledge
from bot.rules.learning.targets import Badge
from bot.transactions.learning.levels import ClassLevels
from bot.views.classes.students import student_menus
from bot.views.common.components import Rows, button, labelled, menu, route, teacher_form
from bot.views.common.naming import Names, deck_title
from bot.views.common.pages import page_button
from bot.views.common.text import count, listing
from bot.views.learning.progress_map import FACTS, MASTERED, PASSED, WORKING, square
from bot.views.learning.struggles import needing_help
from db import Player

MOVE, PIN, FREE = range(3)
_ROOM = 3000


def celebration(skill: Skill) -> str:
    return f"🎉 **You have moved up!** Next: **{skill}**, such as {skill.example}. Only you see this."


def badge_line(badge: Badge) -> str:
    if badge.stars:
        return f"{'⭐' * badge.stars} You still know **{badge.skill}**, so that is a new star!"
    return f"{MASTERED} You have mastered **{badge.skill}**!"


def class_on_the_map(found: ClassLevels) -> Iterator[str]:
    """Each student stands where their own level is."""
    names = Names(found.students)
    on_skill = defaultdict[Skill, list[str]](list)
    others = defaultdict[str, list[str]](list)
    for player in names.in_order(found.students):
        knowledge, name = found.knowledge[player], names.in_reports(player)
        if pinned := found.students[player].deck:
            others[f"📌 Pinned to {deck_title(pinned)}"].append(name)
        elif knowledge.placed:
            on_skill[knowledge.level].append(name)
        else:
            others["Still finding their level"].append(name)
    if not found.students:
        yield "Nobody has played yet. A student's first thirty cards find their level."
    if stuck := needing_help(found.knowledge, names):
        yield from (f"### ⚠️ Stuck · {len(stuck)}", *stuck)
    for topic in Topic:
        if any(on_skill[skill] for skill in topic.skills):
            yield f"### {topic.title}"
            yield from (
                _group(f"{skill} ({skill.example})", on_skill[skill]) for skill in topic.skills if on_skill[skill]
            )
    yield from (_group(heading, group) for heading, group in sorted(others.items()))
    if found.klass.deck:
        yield f"This class has a deck set, **{deck_title(found.klass.deck)}**, which comes before these levels."
    yield "*Levels move by themselves. Move puts students on a skill, Pin keeps them on it, and Free lets them go.*"


def _group(heading: str, names: Sequence[str]) -> str:
    return f"**{heading}** · {len(names)}\n{listing(names, _ROOM)}"


def class_in_topic(found: ClassLevels, topic: Topic) -> Iterator[str]:
    """A row of the map for each student, the furthest behind first."""
    names = Names(found.students)
    started = [player for player in names.in_order(found.students) if found.knowledge[player].level_in(topic).cards]
    for skill in topic.skills:
        mastered = sum(knowledge.has_mastered(skill) for knowledge in found.knowledge.values())
        yield f"{skill.step + 1}. {skill} · {mastered} mastered"
    yield ""
    for player in sorted(started, key=lambda player: found.knowledge[player].level_in(topic).step):
        yield _row(found.knowledge[player], topic, names.in_reports(player))
    if waiting := names.listed(set(found.students) - set(started)):
        yield _group("Not started", waiting)
    facts = " The counts are of facts that are fluent ⚡, slow 🐢 and not known ❓." if topic in FACTS else ""
    yield f"*{MASTERED} is mastered, {PASSED} is passed but not yet checked, and {WORKING} is their level.{facts}*"


def _row(knowledge: Knowledge, topic: Topic, name: str) -> str:
    row = f"{''.join(square(knowledge, skill) for skill in topic.skills)} {name}"
    fluent, slow, not_known, _ = knowledge.fluency(topic)
    return f"{row}\n⚡ {fluent} · 🐢 {slow} · ❓ {not_known}" if topic in FACTS else row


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
        return f"Moved {who} to **{deck_title(deck)}**. From there, their level moves by itself. They are not told."
    return f"Pinned {who} to **{deck_title(deck)}**, until you free them. They are not told."
