"""Simulated students whose true knowledge is known. They are assumptions, and not observations of anyone."""

from dataclasses import dataclass, field
from math import exp
from statistics import mean

from bot.rules.cards import MAP, Topic
from bot.rules.cards.facts import by_heart, fact_of, too_easy_to_tell
from bot.rules.cards.skills import skill_of, table_of
from bot.rules.cards.slips import SLIPS
from tests.lesson.model import wrong_answer

CAN_DO = 0.75  # of a skill's cards
SURE = 0.95
SLIP = {slip.key: slip for slip in SLIPS}


@dataclass
class BySkill:
    """One chance for each skill on the map."""

    chances: list
    subtracting: float = 1  # how many times as often they miss a subtraction as an addition
    size_matters: bool = False  # then tricks are easy, and small numbers easier than large
    slip: object = None  # that they make four times in five, in the skill `slips_in`
    slips_in: object = None
    learning: float = 0  # the chance of learning a times fact, each time that they are shown it
    facts: set | None = None  # the times facts that they know, if they know each or not
    learnt: set = field(default_factory=set)

    def chance(self, card):
        skill = skill_of(card)
        if self.facts is not None and by_heart(skill):
            return SURE if fact_of(card) in self.facts or too_easy_to_tell(card) else 0.05
        misses = 1 - self.chances[skill.place]
        if skill.adds_and_subtracts:
            misses *= 2 * (self.subtracting if card.op == "-" else 1) / (1 + self.subtracting)
        if self.size_matters:
            misses *= 0.3 if too_easy_to_tell(card) else 0.6 if min(abs(card.a), abs(card.b)) % 10 < 4 else 1.15
        return (1 - min(0.98, misses)) * (0.2 if self.tempted_by(card) else 1)

    def tempted_by(self, card):
        return self.slip and skill_of(card) is self.slips_in and self.slip.answers(card)

    def answer(self, card, dice):
        if dice.random() < self.chance(card):
            return card.answer
        if table_of(card) and self.facts is not None and dice.random() < self.learning:
            self.facts.add(fact_of(card))
        return tempting[0] if (tempting := self.tempted_by(card)) else wrong_answer(card, dice)

    def seconds(self, card):
        return 5

    def share_right(self, skill):
        """The truth that the bot's words are held to."""
        cards = [card for card in skill.cards[:: len(skill.cards) // 150 + 1] if not too_easy_to_tell(card)]
        return mean(map(self.chance, cards))

    def can_do(self, skill):
        return self.share_right(skill) >= CAN_DO

    def level_in(self, topic):
        return next((skill.step for skill in topic.skills if not self.can_do(skill)), len(topic.skills))

    def learn(self, skill):
        """From a lesson."""
        if not self.can_do(skill):
            self.learnt.add(skill)
        self.chances[skill.place] = max(SURE, self.chances[skill.place])
        if self.facts is not None:
            self.facts |= by_heart(skill)
        if self.slips_in is skill:
            self.slip = None


def _edges(dice):
    """How far into each topic they can go. Any two correlate at about 0.64, as real students' do."""
    overall = dice.gauss(0, 0.8)
    usual = dict(zip(Topic, (0.85, 0.5, 0.55, 0.3), strict=True))
    return {topic: len(topic.skills) * (usual[topic] + 0.33 * (overall + dice.gauss(0, 0.6))) for topic in Topic}


def _falling(edges, steepness, least, most, noise=lambda: 0):
    beyond = (skill.step + noise() - edges[skill.topic] - 0.7 for skill in MAP)
    return [least + (most - least) / (1 + exp(steepness * steps)) for steps in beyond]


def steady(dice):
    """The rules were tuned on these. Each topic has its own edge, and accuracy falls smoothly past it."""
    return BySkill(_falling(_edges(dice), dice.uniform(1.2, 2.5), dice.uniform(0.05, 0.3), dice.uniform(0.92, 0.98)))


def by_the_fact(dice):
    """And on these, who are the same but for knowing each times fact or not."""
    mind = steady(dice)
    mind.facts = {key for skill in MAP for key in sorted(by_heart(skill)) if dice.random() < mind.chances[skill.place]}
    return mind


def uneven(dice):
    """Not tuned on. Edges are cliffs or slopes, some skills suit them, and small numbers and additions are easier."""
    shape = (dice.uniform(0.9, 4), dice.uniform(0.02, 0.35), dice.uniform(0.9, 0.99))
    return BySkill(_falling(_edges(dice), *shape, lambda: dice.gauss(0, 0.4)), dice.uniform(1, 3), size_matters=True)


def up_to(skill, at_it=0.5, beyond=0.1):
    return BySkill([0.97 if each.place < skill.place else at_it if each is skill else beyond for each in MAP])


def perfect():
    return BySkill([1] * len(MAP))


def hopeless():
    return BySkill([0] * len(MAP))


def knows_three_tables(learning):
    """The 1, 2 and 10."""
    twos = {f"2{op}{n}" for n in range(2, 13) for op in "×÷"}
    return BySkill([0.97, 0.95, 0.85, 0.5] + [0.2] * (len(MAP) - 4), learning=learning, facts=twos)
