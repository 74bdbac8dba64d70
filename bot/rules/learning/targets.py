"""What a student should work on: their gaps, the worst first, and the one thing to do next."""

from enum import Enum, auto
from typing import NamedTuple

from bot.rules.cards import MAP, Skill, Topic
from bot.rules.learning.knowledge import LATELY, Knowledge
from bot.rules.learning.records import ENOUGH, State


def gaps(knowledge: Knowledge, topic: Topic | None) -> list[Skill]:
    """What they are learning. The topic that is set or lately taught is first, then what they miss far the most."""
    taught = {each: sum(knowledge.of(skill).taught for skill in each.skills) for each in Topic}
    first = topic or max((each for each in Topic if taught[each] >= ENOUGH), key=taught.__getitem__, default=None)
    missed = {skill: knowledge.of(skill).missed for skill in Skill if knowledge.of(skill).state is State.LEARNING}
    return sorted(missed, key=lambda skill: (bool(first) and skill.topic is not first, -(missed[skill] // LATELY)))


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
