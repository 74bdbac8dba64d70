"""A student's map: what they have mastered, which facts are fluent, and what to do next."""

from collections.abc import Iterator

from bot.rules.cards import Skill, Topic
from bot.rules.learning.facts import Fluency
from bot.rules.learning.knowledge import Knowledge
from bot.rules.learning.mastery import RIGHT_FOR_A_STAR
from bot.rules.learning.targets import Aim, Target

MASTERED, WORKING, PASSED, AHEAD = "🟩", "🟨", "🟦", "⬜"
KEY = f"{MASTERED} mastered · {WORKING} working on it · {PASSED} passed · ⭐ still known weeks later"
FACTS = {Topic.ADDING: "Adding facts", Topic.TABLES: "Times facts"}


def square(knowledge: Knowledge, skill: Skill) -> str:
    level = knowledge.level_in(skill.topic)
    if knowledge.has_mastered(skill):
        return MASTERED
    if not level.cards or skill.step > level.step:
        return AHEAD
    return WORKING if skill.step == level.step else PASSED


def fluency_line(fluency: Fluency) -> str:
    return f"⚡ {fluency.fluent} fluent · {fluency.slow} slow · {fluency.not_known} to learn"


def map_lines(knowledge: Knowledge) -> Iterator[str]:
    """Only a topic that is under way has a line for each skill, so that the map fits a phone."""
    for topic in Topic:
        squares = [square(knowledge, skill) for skill in topic.skills]
        stars = ["⭐" * knowledge.mastery(skill).stars * knowledge.has_mastered(skill) for skill in topic.skills]
        yield f"**{topic.title}**"
        if topic is knowledge.level_in(None).topic:
            yield from (
                f"{mark} {skill} {star}".strip() for mark, skill, star in zip(squares, topic.skills, stars, strict=True)
            )
        else:
            earned = len("".join(stars))
            at = knowledge.level_in(topic).skill.title if WORKING in squares else ""
            yield " ".join(filter(None, ["".join(squares), at, f"⭐ {earned}" if earned else ""]))
        if topic in FACTS and any((fluency := knowledge.fluency(topic))[:3]):
            yield fluency_line(fluency)


def target_line(target: Target) -> str:
    skill = target.skill
    aims = {
        Aim.LEVEL: f"You are working on **{skill}**, such as {skill.example}",
        Aim.MASTER: f"Get nine of ten right in **{skill}**, to master it",
        Aim.STAR: f"Get {RIGHT_FOR_A_STAR} in a row in **{skill}**, for a ⭐",
        Aim.QUICKER: f"Get to know your slow facts in **{skill}** by heart",
        Aim.WAIT: f"Keep **{skill}** fresh. Its next ⭐ can be earned from <t:{int(target.due)}:D>",
        Aim.KEEP_FRESH: f"You have every ⭐! Keep **{skill}** fresh",
    }
    return aims[target.aim]
