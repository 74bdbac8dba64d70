"""What we have seen of a student on one skill: their latest cards, whether they can do it, and their stars."""

from collections.abc import Iterable
from datetime import date, timedelta
from enum import StrEnum
from typing import Self

from bot.rules.cards import Skill
from bot.rules.cards.facts import fact_of, subtracts, too_easy_to_tell
from bot.rules.learning.habits import Try
from bot.rules.value import Value

REMEMBERED, A_UNIT = 16, 100  # cards
SURE, CAN, CANNOT, FAR_OFF = 0.89, 0.77, 0.65, 0.4  # chances of a right answer
ENOUGH = 3  # different cards right, to show a skill or to earn a star
WAITS = (7, 21, 60)  # days before each star
HALF_LIFE = 14  # days, for which a lesson or a miss is recent


class State(StrEnum):
    CAN_DO = "can do"
    LEARNING = "learning"
    NOT_SEEN = "not seen"  # or not on enough cards to say


class Record(Value, frozen=True, array_like=True):
    state: State = State.NOT_SEEN
    since: date | None = None  # when they could first do it, or earned its latest star
    stars: int = 0
    run: int = 0  # right answers in a row since its star fell due
    latest: tuple[Try, ...] = ()
    missed: float = 0  # cards, the older counting for less
    taught: float = 0  # and likewise of cards that a teacher chose
    was_far_off: bool = False
    learnt: float = 0  # when they came to do it, from being far off

    @property
    def can_do(self) -> bool:
        return self.state is State.CAN_DO

    @property
    def star_due(self) -> date:
        waiting = self.can_do and self.stars < len(WAITS)
        return self.since + timedelta(WAITS[self.stars]) if waiting and self.since else date.max

    def misses(self, of_the_last: int = REMEMBERED) -> int:
        return sum(not each.right for each in self.latest[-of_the_last:])

    def days_later(self, days: int) -> Self:
        kept = 0.5 ** (days / HALF_LIFE)
        return self.but(missed=self.missed * kept, taught=self.taught * kept)

    def with_try(self, tried: Try) -> Self:
        return self.but(latest=(*self.latest, tried)[-REMEMBERED:])

    def after_a_right_answer(self, chance: float, at: float, day: date) -> Self:
        """Only a rise from far off to sure is too large for luck."""
        record = self.but(was_far_off=False, learnt=at) if self.was_far_off and chance >= SURE else self
        run = self.run + 1 if day >= self.star_due else 0
        return record.but(stars=self.stars + 1, since=day, run=0) if run == ENOUGH else record.but(run=run)

    def after_a_miss(self, chance: float) -> Self:
        """One miss changes nothing, as it may be a typo."""
        record = self.but(missed=self.missed + 1, run=0)
        if self.misses(ENOUGH if self.can_do else REMEMBERED) <= 1 or chance >= (CANNOT if self.can_do else CAN):
            return record
        far_off = chance < FAR_OFF and self.misses() > ENOUGH
        return record.but(state=State.LEARNING, was_far_off=self.was_far_off or far_off)

    def moved(self, past: int, day: date) -> Self:
        """By a teacher, to so many skills past this one."""
        if past > 0:
            return self.but(was_far_off=False).able(day)
        record = self.but(state=State.NOT_SEEN, since=None, learnt=0)
        return record if past else record.but(state=State.LEARNING, missed=REMEMBERED, taught=A_UNIT)

    def able(self, day: date) -> Self:
        return self.but(state=State.CAN_DO, since=self.since or day)


def is_proof(tries: Iterable[Try], skill: Skill) -> bool:
    """Tricks, one sum again and again, or adding alone are not."""
    right = [each.card for each in tries if each.right and not too_easy_to_tell(each.card)]
    both_ways = not skill.adds_and_subtracts or any(map(subtracts, right))
    return both_ways and len(set(map(fact_of, right))) >= ENOUGH
