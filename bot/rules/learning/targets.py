"""What a student should work on: their gaps, the worst first, and the one thing to do next."""

from enum import Enum, auto
from typing import NamedTuple

from bot.rules.cards import MAP, Skill, Topic
from bot.rules.learning.knowledge import Knowledge
from bot.rules.learning.records import ENOUGH, State


def gaps(knowledge: Knowledge, topic: Topic | None) -> list[Skill]:
    """The skills that they are learning: in the topic that is set or was lately taught, and then the most missed."""
    taught = {each: sum(knowledge.of(skill).taught for skill in each.skills) for each in Topic}
    first = topic or max((each for each in Topic if taught[each] >= ENOUGH), key=taught.__getitem__, default=None)
    learning = (skill for skill, record in knowledge.records.items() if record.state is State.LEARNING)
    return sorted(learning, key=lambda skill: (bool(first) and skill.topic is not first, -knowledge.of(skill).missed))


class Aim(Enum):
    LEARN = auto()
    STAR = auto()
    TRY = auto()
    KEEP_FRESH = auto()


class Target(NamedTuple):
    aim: Aim
    skill: Skill


def next_target(knowledge: Knowledge, topic: Topic | None) -> Target:
    """In the topic that is set, if one is."""
    path = topic.skills if topic else MAP
    if gap := next((skill for skill in gaps(knowledge, topic) if skill in path), None):
        return Target(Aim.LEARN, gap)
    next_star = min(path, key=lambda skill: knowledge.of(skill).star_due)
    if knowledge.of(next_star).star_due <= knowledge.day:
        return Target(Aim.STAR, next_star)
    if unseen := [skill for skill in path if not knowledge.of(skill).can_do]:
        return Target(Aim.TRY, max(unseen, key=knowledge.chance))
    return Target(Aim.KEEP_FRESH, min(path, key=knowledge.chance))
