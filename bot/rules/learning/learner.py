"""What a student's answers add up to, in order: what they know, and their personal bests."""

from collections.abc import Iterable
from datetime import date
from math import inf
from typing import NamedTuple, Self

from msgspec import field

from bot.rules.cards import Card, Skill, Topic
from bot.rules.learning.knowledge import GivenAnswer, Knowledge
from bot.rules.value import Value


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


class TeachersMove(NamedTuple):
    """To a step of a topic."""

    at: float
    day: date
    topic: Topic
    step: int


class Learner(Value, frozen=True):
    knowledge: Knowledge = Knowledge()
    seen_up_to: tuple[float, int] = (0, 0)  # the time and id of the last answer taken in
    moves: tuple[TeachersMove, ...] = ()  # that have yet to be taken in, the earliest first
    day: date = date.min
    most_in_a_day: Best = Best()
    longest_run: Best = Best()
    bests: tuple[float, ...] = ()  # when each was beaten
    told: dict[Skill, int] = field(default_factory=dict)  # what they know that they can do, and its stars
    set_by_teacher: tuple[tuple[Card, ...], ...] = ()  # the cards of each practice that is waiting for them

    def after(self, answers: Iterable[GivenAnswer], until: float = inf) -> Self:
        learner = self
        for answer in answers:
            learner = learner._with_moves(answer.at)
            learner = learner.but(knowledge=learner.knowledge.after(answer), seen_up_to=(answer.at, answer.id))
            learner = learner if answer.helped else learner._with_bests(answer)
        return learner._with_moves(until)

    def _with_moves(self, until: float) -> Self:
        learner = self
        while learner.moves and learner.moves[0].at <= until:
            move, *later = learner.moves
            knowledge = learner.knowledge.on(move.day).moved_to(move.topic, move.step)
            told = learner.told | {skill: knowledge.of(skill).stars for skill in move.topic.skills[: move.step]}
            learner = learner.but(knowledge=knowledge, moves=tuple(later), told=told)
        return learner

    def in_a_new_term(self) -> Self:
        records = {skill: record.but(learnt=0) for skill, record in self.knowledge.records.items()}
        knowledge = self.knowledge.but(records=records)
        return self.but(knowledge=knowledge, most_in_a_day=Best(), longest_run=Best(), bests=())

    def bests_between(self, starts: float, ends: float) -> int:
        return sum(starts <= at < ends for at in self.bests)

    def learnt_between(self, starts: float, ends: float) -> list[Skill]:
        """Skills that they were far off, and can still do."""
        times = {skill: self.knowledge.of(skill).learnt for skill in self.knowledge.can_do}
        return [skill for skill, at in times.items() if at and starts <= at < ends]

    def _with_bests(self, answer: GivenAnswer) -> Self:
        day, run, bests = self.most_in_a_day, self.longest_run, self.bests
        if answer.day != self.day:
            day, run = day.next_day().but(going=0), run.next_day()
        if answer.right:
            bests += tuple(answer.at for best in (day, run) if best.about_to_fall)
            day, run = day.one_more(), run.one_more()
        else:
            run = run.but(going=0)
        return self.but(day=answer.day, most_in_a_day=day, longest_run=run, bests=bests)
