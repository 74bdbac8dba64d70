"""A student's map: what they can do, which facts they know, and what to do next."""

from collections.abc import Iterator, Mapping

from bot.rules.cards import Skill, Topic
from bot.rules.learning.facts import Fluency
from bot.rules.learning.records import ENOUGH, State
from bot.rules.learning.targets import Aim, Target
from bot.transactions.learning.levels import Profile

SQUARES = {State.CAN_DO: "🟩", State.LEARNING: "🟨", State.NOT_SEEN: "⬜"}
KEY = "🟩 can do it · 🟨 learning it · ⬜ too few cards to say"
FACTS = {Topic.ADDING: "Adding facts", Topic.TABLES: "Times facts"}


def fluency_line(fluency: Fluency) -> str:
    kinds = zip(fluency, ("quick", "slow", "to learn", "not tried"), strict=True)
    return " · ".join(f"{facts} {kind}" for facts, kind in kinds if facts)


def map_lines(profile: Profile) -> Iterator[str]:
    for topic in Topic:
        yield f"**{topic.title}**"
        for skill in topic.skills:
            yield f"{SQUARES[profile.states[skill]]} {skill} {'⭐' * profile.stars.get(skill, 0)}".strip()
        if topic in FACTS and any((fluency := profile.fluency[topic])[:3]):
            yield f"*{FACTS[topic]}: {fluency_line(fluency)}*"


def target_line(target: Target) -> str:
    skill = target.skill
    aims = {
        Aim.LEARN: f"You are learning **{skill}**, such as {skill.example}",
        Aim.STAR: f"Get {ENOUGH} in a row in **{skill}**, for a ⭐",
        Aim.TRY: f"Show what you can do in **{skill}**, such as {skill.example}",
        Aim.KEEP_FRESH: f"Keep **{skill}** fresh",
    }
    return aims[target.aim]


def news(earned: Mapping[Skill, int]) -> str:
    """For the student alone."""
    can_do = ", ".join(f"**{skill}**" for skill, stars in earned.items() if not stars)
    starred = ", ".join(f"**{skill}**" for skill, stars in earned.items() if stars)
    lines = [can_do and f"🎉 You can do {can_do}!", starred and f"⭐ You still know {starred}, so you have a star!"]
    return "\n".join(filter(None, lines))
