"""Simulated students working through the learning rules alone, with no bot round them."""

from itertools import count
from math import exp
from random import Random

from bot.rules.calendar import DAY
from bot.rules.cards import MAP, OWN_LEVEL
from bot.rules.cards.skills import skill_of, table_of
from bot.rules.learning.knowledge import GivenAnswer
from bot.rules.learning.learner import Learner
from bot.rules.learning.next_card import go_on
from bot.rules.learning.practice import Help, Practice
from tests.lesson.model import wrong_answer

COMFORTABLE = 0.75  # a student's true level is the last skill, counting up, on which they get this share right


class BySkill:
    """A mind with one chance for each skill on the map, and perhaps more trouble with subtracting."""

    def __init__(self, chances, subtracting=1):
        self.chances, self.subtracting = chances, subtracting

    @property
    def true_level(self):
        return max(0, next((place for place, chance in enumerate(self.chances) if chance < COMFORTABLE), len(MAP)) - 1)

    def chance(self, card):
        skill = skill_of(card)
        misses = 1 - self.chances[skill.place]
        if skill.adds_and_subtracts:
            misses *= 2 * (self.subtracting if card.op == "-" else 1) / (1 + self.subtracting)
        return 1 - misses

    def seconds(self, card):
        return 5

    def wrong_answer(self, card, dice):
        return wrong_answer(card, dice)

    def shown(self, card, dice):
        """The answer to a card that they missed."""

    def learn(self):
        self.chances = [1 - 0.92 * (1 - chance) for chance in self.chances]


def steady(dice):
    """What the rules were tuned on: one smooth fall in accuracy along the map."""
    edge, steepness = dice.uniform(0, 9), dice.uniform(1, 2.2)
    ceiling, floor = dice.uniform(0.91, 0.98), dice.uniform(0.1, 0.3)
    chances = [floor + (ceiling - floor) / (1 + exp(steepness * (place - edge - 0.7))) for place in range(len(MAP))]
    return BySkill(chances, dice.uniform(1, 2.5))


def uneven(dice):
    """Not tuned on: each has their own carelessness, luck and steepness, and skills that suit them."""
    edge, steepness = dice.uniform(-0.5, 9), dice.uniform(0.9, 2.6)
    ceiling, floor = dice.uniform(0.9, 0.99), dice.uniform(0.02, 0.35)
    places = (place + dice.gauss(0, 0.35) for place in range(len(MAP)))
    return BySkill([floor + (ceiling - floor) / (1 + exp(steepness * (place - edge - 0.7))) for place in places])


def weak_at_subtracting(dice):
    """Not tuned on: as `uneven`, but they miss two to three times as many subtractions, as real children do."""
    return BySkill(uneven(dice).chances, dice.uniform(2, 3))


def perfect():
    return BySkill([1] * len(MAP))


class KnowsSomeTables(BySkill):
    """Knows the 1, 2 and 10 tables, and may learn another fact each time that they are shown it."""

    def __init__(self, learning):
        super().__init__([0.97, 0.95, 0.85, 0.5] + [0.2] * (len(MAP) - 4))
        self.learning, self.learnt = learning, set()

    def chance(self, card):
        if table := table_of(card):
            return 0.97 if table in self.learnt or {1, 2, 10} & set(table) else 0.05
        return super().chance(card)

    def shown(self, card, dice):
        if dice.random() < self.learning:
            self.learnt.add(table_of(card))


class Pupil:
    def __init__(self, mind, dice, learner=None):
        self.mind, self.dice, self.learner = mind, dice, learner or Learner()
        self.history, self.before, self.ids, self.guided = [], None, count(1), 0

    @property
    def knowledge(self):
        return self.learner.knowledge

    @property
    def off_by(self):
        return self.knowledge.level.place - self.mind.true_level

    def practise(self, day, deck=OWN_LEVEL, sets=1):
        """Ten cards a set. Returns whether each was right."""
        for _ in range(sets):
            practice = Practice.of(
                self.dice.getrandbits(30), deck, self.before, self.before.latest if self.before else ()
            )
            practice = go_on(practice, self.knowledge, day * DAY)
            while not practice.over:
                number = next(self.ids)
                now = day * DAY + number
                card = practice.card
                right = self.dice.random() < self.mind.chance(card)
                if not right:
                    self.mind.shown(card, self.dice)
                self.history.append((card, right))
                typed = card.answer if right else self.mind.wrong_answer(card, self.dice)
                how = {"seconds": self.mind.seconds(card), "taught": deck != OWN_LEVEL, "typed": typed}
                answer = GivenAnswer(number, now, str(day), card, right, "practice", **how)
                self.learner = self.learner.after([answer])
                practice = go_on(practice.answered(typed)[0], self.knowledge, now)
                while practice.help is not Help.NONE:
                    self.guided += practice.help is Help.GUIDED and not practice.example.answered
                    practice = go_on(practice.answered(practice.asked.answer)[0], self.knowledge, now)
            self.before = practice
        return [right for _, right in self.history[len(self.history) - 10 * sets :]]


def pupils_of(kind, seed, number):
    dice = Random(seed)
    return [Pupil(kind(dice), Random(dice.random())) for _ in range(number)]


def share(truths):
    truths = list(truths)
    return sum(truths) / len(truths)


def placed(kind, seed, pupils=300, cards=30):
    """The share who are within one skill of their true level after so many cards, twenty a day."""
    found = pupils_of(kind, seed, pupils)
    for pupil in found:
        for number in range(cards // 10):
            pupil.practise(number // 2)
    return share(abs(pupil.off_by) <= 1 for pupil in found)


def placed_after_sixty(kind, seed):
    return placed(kind, seed, cards=60)


def placed_after_a_thousand(kind, seed):
    return placed(kind, seed, pupils=80, cards=1000)


def suited(kind, seed, pupils=150):
    """The share who get 75% to 95% of their next 100 cards right, after two weeks."""
    shares = []
    for pupil in pupils_of(kind, seed, pupils):
        pupil.practise(0, sets=3)
        for day in (1, 2, 3, 4, 7, 8, 9, 10, 11):
            if day == 7:
                pupil.mind.learn()
            pupil.practise(day, sets=2)
        right = share(right for day in range(14, 24) for right in pupil.practise(day))
        if pupil.knowledge.level is not MAP[0]:
            shares.append(right)
    return share(0.75 <= right <= 0.95 for right in shares)


def named_within_six_weeks(kind, seed, pupils=100):
    """By a level or a personal best alone. Each plays one to three days a week, for one to four sets."""
    found = pupils_of(kind, seed, pupils)
    for pupil in found:
        for week in range(6):
            for day in sorted(pupil.dice.sample(range(5), pupil.dice.randint(1, 3))):
                pupil.practise(7 * week + day, sets=pupil.dice.randint(1, 4))
            pupil.mind.learn()
    return share(bool(pupil.learner.milestones) for pupil in found)
