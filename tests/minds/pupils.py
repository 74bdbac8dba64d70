"""Simulated students working through the learning rules alone, with no bot round them."""

from datetime import date, timedelta
from itertools import count
from random import Random
from statistics import mean

from bot.rules.calendar import DAY
from bot.rules.cards import MAP, OWN_LEVEL, Topic
from bot.rules.cards.decks import BUILT_IN
from bot.rules.cards.skills import skill_of
from bot.rules.learning.knowledge import GivenAnswer
from bot.rules.learning.learner import Learner, TeachersMove
from bot.rules.learning.next_card import go_on
from bot.rules.learning.practice import Help, Practice

IDS = count(1)


def on(day):
    return date(2026, 1, 1) + timedelta(day)


def given(card, typed, day=0, game="practice", **how):
    number = next(IDS)
    return GivenAnswer(number, day * DAY + 1 + number / 1e6, on(day), card, typed, game, **how)


def moved_to(skill, learner=None, day=0):
    return (learner or Learner()).but(moves=(TeachersMove(day * DAY, on(day), skill.topic, skill.step),)).after([])


class Pupil:
    def __init__(self, mind, seed=1, learner=None):
        self.mind, self.dice, self.learner = mind, Random(seed), learner or Learner()
        self.history, self.before = [], None

    @property
    def knowledge(self):
        return self.learner.knowledge

    def off_by(self, topic):
        return self.level_in(topic) - self.mind.level_in(topic)

    def level_in(self, topic):
        return next((skill.step for skill in topic.skills if not self.knowledge.of(skill).can_do), len(topic.skills))

    def practise(self, day, deck=OWN_LEVEL, sets=1, homework_id=None):
        """Ten cards a set. Returns whether each was right."""
        for _ in range(sets):
            earlier = self.before.latest if self.before else ()
            practice = Practice.of(self.dice.getrandbits(30), deck, self.before, earlier).but(homework_id=homework_id)
            practice = go_on(practice, self.knowledge.on(on(day)))
            while not practice.over:
                card = practice.card
                typed = self.mind.answer(card, self.dice)
                self.history.append((card, typed == card.answer))
                answer = given(card, typed, day, seconds=self.mind.seconds(card), taught=deck != OWN_LEVEL)
                self.learner = self.learner.after([answer])
                practice = go_on(practice.answered(typed)[0], self.knowledge)
                while practice.help is not Help.NONE:
                    practice = go_on(practice.answered(practice.asked.answer)[0], self.knowledge)
            self.before = practice
        return [right for _, right in self.history[len(self.history) - 10 * sets :]]


def pupils_of(kind, seed, number, cards=0):
    """After so many cards at their own level, twenty a day."""
    dice = Random(seed)
    pupils = [Pupil(kind(dice), dice.random()) for _ in range(number)]
    for pupil in pupils:
        for sets in range(cards // 10):
            pupil.practise(sets // 2)
    return pupils


def placed(kind, seed, cards=60):
    """The share who are within one skill of their true level in all four topics."""
    return mean(all(abs(pupil.off_by(topic)) <= 1 for topic in Topic) for pupil in pupils_of(kind, seed, 200, cards))


def suited(kind, seed):
    """The share who get 72% to 95% of the 100 cards after their first 60."""
    return mean(0.72 <= mean(pupil.practise(3, sets=10)) <= 0.95 for pupil in pupils_of(kind, seed, 150, 60))


def class_estimates(kind, seed, cards=120):
    """The share of skills on which a class of 30's count of who can do it is within ten points of the truth."""
    errors = []
    for number in range(5):
        pupils = pupils_of(kind, seed + number, 30, cards)
        for skill in MAP:
            errors.append(sum(pupil.knowledge.of(skill).can_do - pupil.mind.can_do(skill) for pupil in pupils))
    return mean(abs(error) <= 3 for error in errors)


def falsely_improved(kind, seed):
    """The share who are said to have learnt a skill in six weeks, half of them on one topic, and had learnt nothing."""
    pupils = pupils_of(kind, seed, 100)
    for number, pupil in enumerate(pupils):
        for day in (day for day in range(42) if day % 7 < 5):
            pupil.practise(day, BUILT_IN[list(Topic)[number % 4].value] if day < 21 else OWN_LEVEL, 2)
    return mean(bool(pupil.learner.learnt_between(0, 99 * DAY)) for pupil in pupils)


def cards_to_show_a_lesson(kind, seed):
    """For each student who learns their next skill of a set topic in class, how many of its cards it takes to show."""
    taken = []
    for number, pupil in enumerate(pupils_of(kind, seed, 120, 60)):
        topic = list(Topic)[number % 4]
        for day in range(3, 8):
            pupil.practise(day, BUILT_IN[topic.value], 2)
        skill = next((skill for skill in topic.skills if pupil.mind.share_right(skill) < 0.5), None)
        if skill and not pupil.knowledge.of(skill).can_do:
            pupil.mind.learn(skill)
            knowledge, met = pupil.knowledge, []
            pupil.history.clear()
            for day in range(8, 60):
                if not pupil.knowledge.of(skill).can_do:
                    pupil.practise(day, BUILT_IN[topic.value])
            for card, right in pupil.history:  # to find the very card
                met += [card] * (skill_of(card) is skill and not knowledge.of(skill).can_do)
                knowledge = knowledge.after(given(card, card.answer + (not right), 8))
            taken.append((skill, len(met)))
    return taken


def truly_improved(kind, seed):
    """The share who are said to have learnt a skill, within three weeks of learning one that they got under half of."""
    said = []
    for number, pupil in enumerate(pupils_of(kind, seed, 80, 60)):
        topic = list(Topic)[number % 4]
        if skill := next((skill for skill in topic.skills if pupil.mind.share_right(skill) < 0.5), None):
            for day in (day for day in range(7, 35) if day % 7 < 5):
                if day == 14:
                    pupil.mind.learn(skill)
                pupil.practise(day, BUILT_IN[topic.value], 2)
            said.append(skill in pupil.learner.learnt_between(0, 99 * DAY))
    return mean(said)
