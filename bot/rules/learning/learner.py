"""What a student's answers add up to: what they know, their personal bests, and when each went up."""

from collections.abc import Iterable
from typing import Literal, Self

from bot.rules.cards import Card
from bot.rules.cards.skills import MAP, Skill, skill_of
from bot.rules.learning.knowledge import GivenAnswer, Knowledge
from bot.rules.learning.struggles import habits_after
from bot.rules.value import Value

Feat = Literal["level", "day", "run"]

MOST_MILESTONES = 200


class Best(Value, frozen=True, array_like=True):
    count: int = 0
    standing: bool = False  # it is from an earlier day, so beating it is news
    going: int = 0  # the day or run that is under way

    @property
    def about_to_fall(self) -> bool:
        return self.standing and self.going == self.count

    def next_day(self) -> Self:
        return self.but(standing=self.count > 0)

    def one_more(self) -> Self:
        going = self.going + 1
        return self.but(count=going, standing=False, going=going) if going > self.count else self.but(going=going)


class Learner(Value, frozen=True):
    knowledge: Knowledge = Knowledge()
    seen_up_to: tuple[float, int] = (0, 0)  # the time and id of the last answer taken in
    day: str = ""
    most_in_a_day: Best = Best()
    longest_run: Best = Best()
    milestones: tuple[tuple[float, Feat], ...] = ()
    to_celebrate: Skill | None = None  # that they have moved up to
    set_by_teacher: tuple[tuple[Card, ...], ...] = ()  # the cards of each practice that is waiting for them

    def after(self, answers: Iterable[GivenAnswer]) -> Self:
        learner = self
        for answer in answers:
            if answer.helped:  # it moves no level, but a slip is a slip
                habits = habits_after(learner.knowledge.habits, answer.card, False, answer.typed)
                learner = learner.but(knowledge=learner.knowledge.but(habits=habits))
            else:
                learner = learner._with_knowledge(answer)._with_bests(answer)
            learner = learner.but(seen_up_to=(answer.at, answer.id))
        return learner

    def in_a_new_term(self) -> Self:
        return self.but(most_in_a_day=Best(), longest_run=Best(), milestones=())

    def without_practice(self, cards: tuple[Card, ...]) -> Self:
        return self.but(set_by_teacher=tuple(waiting for waiting in self.set_by_teacher if waiting != cards))

    def bests_between(self, starts: float, ends: float) -> int:
        return sum(starts <= at < ends for at, feat in self.milestones if feat != "level")

    def moves_up_between(self, starts: float, ends: float) -> int:
        """Those that they have held on to."""
        kept = self._without_moves(sum(level.fallen for level in self.knowledge.levels.values())).milestones
        return sum(starts <= at < ends for at, feat in kept if feat == "level")

    def moved_to(self, skill: Skill) -> Self:
        """By a teacher."""
        knowledge = self.knowledge.moved_to(skill)
        lost = (
            level.but(behind=knowledge.levels[topic].behind).fallen for topic, level in self.knowledge.levels.items()
        )
        return self._without_moves(sum(lost)).but(knowledge=knowledge, to_celebrate=None)

    def _without_moves(self, latest: int) -> Self:
        lost = [place for place, (_, feat) in enumerate(self.milestones) if feat == "level"][::-1][:latest]
        return self.but(
            milestones=tuple(milestone for place, milestone in enumerate(self.milestones) if place not in lost)
        )

    def _with_knowledge(self, answer: GivenAnswer) -> Self:
        was, now = self.knowledge, self.knowledge.after(answer)
        learner = self.but(knowledge=now)
        topic = skill_of(answer.card).topic
        if topic is None:
            return learner
        if now.placed and not was.placed:
            return learner.but(to_celebrate=now.level if now.level not in MAP[:2] else None)
        before, after = was.level_in(topic), now.level_in(topic)
        if after.step == before.step:
            return learner
        if after.step < before.step:
            return learner.but(to_celebrate=None)
        being_placed = not before.placed or (not was.placed and topic is was.level.topic)
        if being_placed or after.best is before.best:
            return learner
        ahead = now.level_in(None) if after.finished else after
        return learner.but(to_celebrate=None if ahead.finished else ahead.skill)._reached(answer.at, "level")

    def _with_bests(self, answer: GivenAnswer) -> Self:
        day, run = self.most_in_a_day, self.longest_run
        if answer.day != self.day:
            day, run = day.next_day().but(going=0), run.next_day()
        learner = self
        if not answer.right:
            run = run.but(going=0)
        else:
            if day.about_to_fall:
                learner = learner._reached(answer.at, "day")
            if run.about_to_fall:
                learner = learner._reached(answer.at, "run")
            day, run = day.one_more(), run.one_more()
        return learner.but(day=answer.day, most_in_a_day=day, longest_run=run)

    def _reached(self, at: float, feat: Feat) -> Self:
        return self.but(milestones=(*self.milestones[1 - MOST_MILESTONES :], (at, feat)))
