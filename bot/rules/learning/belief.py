"""How likely a student is to get each skill right, and how sure we are: one normal distribution over their abilities.
An answer says most about its own skill, something about its neighbours and its topic, and a little about the rest.
"""

from collections.abc import Callable, Mapping
from math import exp, sqrt
from statistics import NormalDist
from typing import Self

from msgspec import field

from bot.rules.cards import MAP, Skill, Topic
from bot.rules.value import Value, swap

GUESS, CAREFUL = 0.05, 0.95  # the least and the most chance of a right answer
ABLE = 1.5  # the ability of someone who can do a skill, which gives about nine in ten
AT_FIRST, LATER_SKILL, LATER_TOPIC = 2.4, 0.7, 0.4  # in the first skill, and how much less in each after it
OVERALL, OVERALL_REACH = 1.4, 12  # how much students differ, and over how many skills that carries
IN_A_TOPIC, TOPIC_REACH = 0.8, 2.5
LEARNING = 0.04  # the doubt that each card adds, as they may be learning its skill
FORGETTING = 200  # days, over which we grow as unsure as we began

_NORMAL = NormalDist()


def _grid(cell: Callable[[int, int], float]) -> tuple[tuple[float, ...], ...]:
    return tuple(tuple([cell(i, j) for j in range(len(MAP))]) for i in range(len(MAP)))


def _alike(i: int, j: int) -> float:
    in_a_topic = IN_A_TOPIC * (1 + exp(-abs(i - j) / TOPIC_REACH)) if MAP[i].topic is MAP[j].topic else 0
    return OVERALL * exp(-abs(i - j) / OVERALL_REACH) + in_a_topic


_FIRST = {skill: AT_FIRST - LATER_TOPIC * place for place, topic in enumerate(Topic) for skill in topic.skills}
_ABILITIES = {skill: first - LATER_SKILL * skill.step for skill, first in _FIRST.items()}
_COVARIANCE = _grid(_alike)


class Belief(Value, frozen=True):
    abilities: dict[Skill, float] = field(default_factory=_ABILITIES.copy)  # in the order of the map
    covariance: tuple[tuple[float, ...], ...] = _COVARIANCE

    def doubt(self, skill: Skill) -> float:
        place = MAP.index(skill)
        return sqrt(1 + self.covariance[place][place])

    def chance(self, skill: Skill, ease: float = 0) -> float:
        """`ease` is how much easier than usual the card is for them."""
        return GUESS + (CAREFUL - GUESS) * _NORMAL.cdf((self.abilities[skill] + ease) / self.doubt(skill))

    def after(self, skill: Skill, right: bool, ease: float) -> Self:
        """Bayes' rule, keeping the mean and the covariance of the result."""
        place, doubt, chance = MAP.index(skill), self.doubt(skill), self.chance(skill, ease)
        margin = (self.abilities[skill] + ease) / doubt
        pull = (CAREFUL - GUESS) * _NORMAL.pdf(margin) / doubt / (chance if right else chance - 1)
        narrowing = pull * (pull + margin / doubt)
        ties = self.covariance[place]
        abilities = {each: was + pull * tie for (each, was), tie in zip(self.abilities.items(), ties, strict=True)}
        rows = [
            tuple([was - step * other for was, other in zip(row, ties, strict=True)])
            for row, step in zip(self.covariance, [narrowing * tie for tie in ties], strict=True)
        ]
        rows[place] = swap(rows[place], place, rows[place][place] + LEARNING)
        return self.but(abilities=abilities, covariance=tuple(rows))

    def days_later(self, days: int) -> Self:
        """If the map has gained a skill, we are as unsure as we began."""
        if len(self.abilities) != len(MAP):
            return self.but(abilities=_ABILITIES | self.abilities, covariance=_COVARIANCE)
        lost, was = 1 - exp(-days / FORGETTING), self.covariance
        return self.but(covariance=_grid(lambda i, j: was[i][j] + lost * (_COVARIANCE[i][j] - was[i][j])))

    def given(self, abilities: Mapping[Skill, float]) -> Self:
        """On a teacher's word. Answers to other skills no longer move these."""
        told = {skill.place for skill in abilities}
        covariance = _grid(lambda i, j: self.covariance[i][j] if told.isdisjoint((i, j)) else 1 if i == j else 0)
        return self.but(abilities={**self.abilities, **abilities}, covariance=covariance)
