"""Where a student is in one topic, worked out from whether their cards were right. Speed plays no part.

We keep a best guess at how far up the topic they can go, and how unsure that is. Each answer moves the guess by how
much of a surprise it was, as a chess rating moves. A run of right answers that is too long for luck climbs at once.
"""

from collections.abc import Container
from math import exp
from typing import Self

from bot.rules.cards import Card, Skill, Topic
from bot.rules.cards.skills import skill_of, table_of
from bot.rules.value import Value

CARDS_TO_MOVE = 10  # on a skill, once placed
STUCK_AFTER = 200
_CARDS_TO_PLACE, _TELLING_TO_PLACE = 10, 4
_SETTLING = 25  # right answers, until which a level moves freely
_LUCK_WHILE_NEW, _LUCK = 0.15, 0.005

# The chance of a right answer, which is three in four for a card that is just within reach.
_GUESS, _CAREFUL, _STEEPNESS, _WITHIN_REACH = 0.15, 0.96, 1.5, 1.05
_MOST_DOUBT, _DRIFT = 1.5, 0.003
_MISSED_AGAIN = 0.25  # one miss of an easy card is carelessness, but a run of them is not
_TO_MOVE_ON = 0.55  # from a skill that is secure, or a topic's last. Otherwise they must be within reach of the next
_TO_FALL = -0.3


def _past(skill: Skill | None) -> int:
    return skill.step + 1 if skill else 0


def hardness(card: Card) -> float:
    """In skills from the start of its topic. Children miss two to three times as many subtractions as additions."""
    skill = skill_of(card)
    if skill.adds_and_subtracts:
        return skill.step + (0.3 if card.op == "-" else -0.3)
    if table := table_of(card):
        return skill.step + (min(table[0] * table[1], 72) - 36) / 72
    return skill.step


class Level(Value, frozen=True):
    """Places are kept as the last skill that lies behind, so that one added later is still ahead of them."""

    topic: Topic
    behind: Skill | None = None
    best: Skill | None = None  # the furthest since being placed. Only passing it is celebrated
    floor: Skill | None = None  # homework and contests never go below it
    lead: float = 0.5  # how far past the start of their skill they can reach
    doubt: float = _MOST_DOUBT
    luck: float = 0  # the chance of their present run of right answers, if our guess is true
    just_missed: bool = False
    cards: int = 0
    right: int = 0
    telling: int = 0  # misses, and right answers at their level that were not just adding
    tried_here: int = 0
    right_here: str = ""  # the operations of the latest
    since_best: int = 0

    @classmethod
    def at(cls, topic: Topic, step: int) -> Self:
        """Where a teacher has put them."""
        level = cls(topic, doubt=0.3, luck=1, cards=_SETTLING, right=_SETTLING, telling=3 * _TELLING_TO_PLACE)
        floor = step if step == len(topic.skills) else step - 1
        return level.but(behind=level._before(step), best=level._before(step), floor=level._before(floor))

    def _before(self, step: int) -> Skill | None:
        return self.topic.skills[step - 1] if step > 0 else None

    @property
    def step(self) -> int:
        return _past(self.behind)

    @property
    def finished(self) -> bool:
        return self.behind is self.topic.skills[-1]

    @property
    def skill(self) -> Skill:
        return self.topic.skills[-1 if self.finished else self.step]

    @property
    def placed(self) -> bool:
        return self.cards >= _CARDS_TO_PLACE and self.telling >= _TELLING_TO_PLACE

    @property
    def settling(self) -> bool:
        """Misses do not use this up, or passing every card at first would hold a strong student down."""
        return self.right < _SETTLING

    @property
    def climbing(self) -> bool:
        return not self.finished and self.luck < (_LUCK_WHILE_NEW if self.settling else _LUCK)

    @property
    def stuck(self) -> bool:
        return self.since_best >= STUCK_AFTER and not self.finished

    @property
    def fallen(self) -> int:
        """By how many skills, from their best."""
        return max(0, _past(self.best) - self.step)

    def in_contests(self) -> Self:
        """So that erring on purpose buys no easy cards."""
        return self.but(behind=self.floor, lead=0.1, luck=1) if _past(self.floor) > self.step else self

    def with_floor(self, step: int) -> Self:
        step = min(step, len(self.topic.skills))
        return self.but(floor=self._before(step)) if step > _past(self.floor) else self

    def chance(self, hardness: float) -> float:
        return _GUESS + (_CAREFUL - _GUESS) * self._grasp(hardness)

    def _grasp(self, hardness: float) -> float:
        return 1 / (1 + exp(-_STEEPNESS * (self.step + self.lead - hardness) - _WITHIN_REACH))

    def after(self, card: Card, right: bool, secure: Container[Skill], help: float = 0) -> Self:
        """They nearly always get the `secure` skills right. `help` is how many skills easier the card was made."""
        here = skill_of(card).step >= self.skill.step
        level = self._revised(hardness(card) - help, right).but(
            cards=self.cards + 1,
            right=self.right + right,
            telling=self.telling + (not right or (here and (card.op != "+" or not self.skill.adds_and_subtracts))),
            tried_here=self.tried_here + here,
            right_here=(self.right_here + card.op * here)[-6:] if right else self.right_here[-1:] * (not self.climbing),
            since_best=self.since_best + (self.placed and here),
        )
        if right and here and level._ready_to_rise(secure):
            level = level._moved_to(self.step + 1)
        elif not right:
            level = level._fallen_if_beaten(secure)
        return level._with_best(was_placed=self.placed)

    def after_a_miss_beyond(self) -> Self:
        """On the next topic's first skill. It says that they may have finished this one by luck."""
        return self._revised(len(self.topic.skills), False)._fallen_if_beaten(())

    def _fallen_if_beaten(self, secure: Container[Skill]) -> Self:
        moved_on_early = self.finished or self.behind in secure
        beaten = self.lead < _TO_FALL - moved_on_early * (1 - _TO_MOVE_ON)
        return self._moved_to(self.step - 1) if self.step and beaten else self

    def knowing_the_first(self, skills: int) -> Self:
        """They have every fact of so many skills by heart, however many tries that took."""
        level = self._moved_to(skills) if skills > self.step else self
        return level.but(lead=max(level.lead, skills - level.step + 0.1))._with_best(self.placed) if skills else level

    def _revised(self, hardness: float, right: bool) -> Self:
        grasp, chance = self._grasp(hardness), self.chance(hardness)
        slope = (_CAREFUL - _GUESS) * _STEEPNESS * grasp * (1 - grasp)
        spread = chance * (1 - chance)
        doubt = min(_MOST_DOUBT, 1 / (1 / self.doubt + slope**2 / spread) + _DRIFT)
        lead = self.lead + doubt * slope * (right - chance) / spread
        if not right and self.just_missed and not self.settling and hardness < self.step - 1:
            lead -= _MISSED_AGAIN
        return self.but(
            lead=round(min(1.5, max(-1, lead)), 3),
            doubt=round(doubt, 4),
            luck=round(self.luck * chance, 5) if right else 1,
            just_missed=not right,
        )

    def _ready_to_rise(self, secure: Container[Skill]) -> bool:
        if self.finished:
            return False
        # Never on adding alone.
        enough = 1 if self.climbing or self.settling else 2
        shown = self.right_here.count("-") >= enough if self.skill.adds_and_subtracts else True
        if self.climbing:
            return shown and len(self.right_here) >= 2
        nothing_to_prove = self.skill is self.topic.skills[-1] or (self.skill in secure and not self.settling)
        waited = self.tried_here >= (2 if self.settling else CARDS_TO_MOVE)
        return shown and waited and self.lead >= (_TO_MOVE_ON if nothing_to_prove else 1)

    def _moved_to(self, step: int) -> Self:
        level = self.but(behind=self._before(step), lead=self.lead + self.step - step, tried_here=0, right_here="")
        if self.climbing and step > self.step:
            return level.but(lead=max(level.lead, (_TO_MOVE_ON - 1) * level.finished), doubt=max(self.doubt, 0.8))
        return level

    def _with_best(self, was_placed: bool) -> Self:
        level = self
        if self.tried_here >= CARDS_TO_MOVE and self.lead >= 0:
            level = level.with_floor(self.step - 1)
        if not was_placed or self.step > _past(self.best):
            level = level.but(best=self.behind, since_best=0)
        return level
