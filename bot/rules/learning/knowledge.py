"""The one model of what a student knows: a level in each topic, the skills that they have mastered, and their facts."""

from collections import Counter
from itertools import takewhile
from math import exp, log
from typing import NamedTuple, Self

from msgspec import field

from bot.rules import games
from bot.rules.calendar import DAY
from bot.rules.cards import MAP, Card, Skill, Topic
from bot.rules.cards.facts import basic_facts, by_heart, fact_of, times_fact_behind, too_easy_to_tell
from bot.rules.cards.skills import skill_of
from bot.rules.learning.facts import AWAY, Fact, Fluency, Pace, Recall
from bot.rules.learning.levels import CARDS_TO_MOVE, Level, hardness
from bot.rules.learning.mastery import Mastery
from bot.rules.learning.struggles import Habit, Struggle, habits_after, repeated_slips
from bot.rules.value import Value

CARDS_TO_PLACE, TELLING_TO_PLACE = 30, 8
REMEMBERED = 6  # different cards
MOST_MISSED = 30  # cards that are kept to come back, other than basic facts
NEARLY_ALL = 0.9
GOING_WRONG, BEYOND_THEM = 6, 8  # misses in ten, for a skill that they are given and for the next
LEFT_BEHIND = 21 * DAY
BOARD_HELP = 0.5  # skills

_TOPICS = tuple(Topic)
_NEW = {topic: Level(topic) for topic in Topic} | {Topic.ADDING: Level(Topic.ADDING, behind=MAP[0])}
_UNTRIED = Mastery()
_OWN_TOPICS = {name: options.topic for name, options in games.OPTIONS.items() if options.topic}


class GivenAnswer(NamedTuple):
    """A card that a student answered or passed."""

    id: int
    at: float
    day: str
    card: Card
    right: bool
    game: str
    steal: bool = False
    seconds: float | None = None
    taught: bool = False
    extra_time: float = 1
    typed: int | None = None
    helped: bool = False


class Knowledge(Value, frozen=True):
    levels: dict[Topic, Level] = field(default_factory=dict)
    skills: dict[Skill, Mastery] = field(default_factory=dict)
    facts: dict[str, Fact] = field(default_factory=dict)  # those not known are in the order that they became so
    habits: dict[str, Habit] = field(default_factory=dict)  # by slip
    cards: int = 0
    placed: bool = False
    pace: Pace = Pace()
    lately_right: tuple[Card, ...] = ()
    just_missed: bool = False

    def level_in(self, topic: Topic | None, *, contest: bool = False) -> Level:
        """With no topic, in the first that they have not finished."""
        if topic:
            level = self.levels.get(topic) or _NEW[topic]
            return level.in_contests() if contest else level
        for each in _TOPICS:
            level = self.level_in(each, contest=contest)
            if not level.finished:
                break
        return level

    @property
    def level(self) -> Skill:
        return self.level_in(None).skill

    def mastery(self, skill: Skill) -> Mastery:
        return self.skills.get(skill, _UNTRIED)

    @property
    def mastered(self) -> list[Skill]:
        return list(filter(self.has_mastered, MAP))

    def has_mastered(self, skill: Skill) -> bool:
        """Nine in ten can be luck, so their level must have gone past it too."""
        return self.mastery(skill).secure and skill.step < self.level_in(skill.topic).step

    def knows(self, card: Card) -> bool | None:
        """None if there is no telling. A product that they do not know says the same of its divisions."""
        if fact := self.facts.get(fact_of(card)):
            return fact.known
        behind = self.facts.get(times_fact_behind(card) or "")
        return False if behind and not behind.known else None

    @property
    def not_known(self) -> list[Fact]:
        return [fact for fact in self.facts.values() if not fact.known]

    def fluency(self, topic: Topic) -> Fluency:
        basic = basic_facts(topic)
        counts = Counter(self.facts[key].recall for key in basic if key in self.facts)
        return Fluency(
            counts[Recall.FLUENT], counts[Recall.SLOW], counts[Recall.NOT_KNOWN], len(basic) - counts.total()
        )

    @property
    def struggles(self) -> list[Struggle]:
        """Slips first, and then any other skill that keeps going wrong."""
        struggles = repeated_slips(self.habits)
        for skill in filter(self._keeps_going_wrong, (skill for skill in Skill if skill in self.skills)):
            if all(struggle.skill is not skill for struggle in struggles):
                missed = [fact.card for fact in self.not_known if skill_of(fact.card) is skill]
                struggles.append(Struggle(skill, None, missed[-1] if missed else None))
        return struggles

    def _keeps_going_wrong(self, skill: Skill) -> bool:
        mastery = self.mastery(skill)
        if not mastery.secure and mastery.since < self.pace.at - LEFT_BEHIND:  # they have had no card to clear it with
            return False
        above = skill.step - self.level_in(skill.topic).step if skill.topic else 0
        if sum(key in self.facts and self.facts[key].tries == "www" for key in by_heart(skill)) >= 2:
            return True
        given = above <= 0 or mastery.taught >= GOING_WRONG
        return (given or above == 1) and mastery.recent.count("w") >= (GOING_WRONG if given else BEYOND_THEM)

    def chance(self, card: Card) -> float:
        """That they would get it right. It must be on the map."""
        chance = self.level_in(skill_of(card).topic).chance(hardness(card))
        fact = self.facts.get(fact_of(card)) or self.facts.get(times_fact_behind(card) or "")
        if fact is None:
            return chance
        return 1 / (1 + exp(-log(chance / (1 - chance)) - (0.5 if fact.known else -1.5)))

    def moved_to(self, skill: Skill) -> Self:
        """By a teacher. The topics before it count as finished, and those after it are left as they are."""
        assert skill.topic
        earlier = _TOPICS[: _TOPICS.index(skill.topic)]
        levels = {topic: Level.at(topic, len(topic.skills)) for topic in earlier}
        if skill.step == 0 and earlier:
            levels[earlier[-1]] = levels[earlier[-1]].but(floor=MAP[MAP.index(skill) - 2])
        return self.but(levels=self.levels | levels | {skill.topic: Level.at(skill.topic, skill.step)}, placed=True)

    def after(self, answer: GivenAnswer) -> Self:
        card, skill = answer.card, skill_of(answer.card)
        knowledge = self
        if self.habits or not answer.right:
            knowledge = self.but(habits=habits_after(self.habits, card, answer.right, answer.typed))
        if topic := _OWN_TOPICS.get(answer.game):
            # A move off 0 only reads the card back, and the line can be counted along.
            informs = skill.topic is topic and card.a != 0
            return knowledge._with_evidence(answer, skill, None, BOARD_HELP) if informs else knowledge
        key = fact_of(card)
        met = self.facts.get(key)
        knowledge = knowledge._with_fact(answer, key, met)
        if answer.steal:  # its card was dealt at someone else's level
            return knowledge
        if skill.topic is None:  # it has no level, but can keep going wrong
            mastery = self.mastery(skill).after(skill, card, answer.right, answer.at, knows_its_facts=False)
            return knowledge.but(skills=self.skills | {skill: mastery})
        if answer.taught:
            knowledge = knowledge.but(skills=self.skills | {skill: self.mastery(skill).with_lesson(answer.at)})
        return knowledge._with_evidence(answer, skill, met, 0)

    def _with_fact(self, answer: GivenAnswer, key: str, met: Fact | None) -> Self:
        pace, slow = self.pace.sitting(answer.game, answer.at), None
        # After a miss in a match, they may have been reading its worked answer.
        if answer.right and answer.seconds and answer.seconds < AWAY and not (answer.steal or self.just_missed):
            slow = pace.is_slow(answer.seconds, answer.extra_time)
            pace = pace.with_answer(answer.seconds)
        elif met is None and not pace.seconds and answer.extra_time and (answer.seconds or 0) >= AWAY:
            slow = True  # every card of this sitting has taken that long
        fact = (met or Fact(answer.card)).after(answer.card, answer.right, slow, answer.at)
        return self.but(facts=_with(self.facts, key, fact, met), pace=pace, just_missed=not answer.right)

    def _with_evidence(self, answer: GivenAnswer, skill: Skill, met: Fact | None, help: float) -> Self:
        card, right = answer.card, answer.right
        knowledge = self.but(cards=self.cards + 1)
        if right and card in self.lately_right:  # one memorised sum is no skill
            return knowledge._with_level(self.level_in(skill.topic), skill)
        if right:
            knowledge = knowledge.but(lately_right=(*self.lately_right[1 - REMEMBERED :], card))
        level = self.level_in(skill.topic)
        if right and too_easy_to_tell(card):
            return knowledge._with_level(level.but(cards=level.cards + 1), skill)
        if not help:
            mastery = self.mastery(skill).after(skill, card, right, answer.at, self._has_by_heart(skill))
            knowledge = knowledge.but(skills=self.skills | {skill: mastery})
        # A fact that keeps coming back was chosen for being known, or for not being.
        if not (by_heart(skill) and met) or (met.known and not right):
            secure = [each for each, mastery in knowledge.skills.items() if mastery.secure]
            level = level.after(card, right, secure, help)
        return (knowledge if right else knowledge._doubting_the_topic_before(skill))._with_level(level, skill)

    def _doubting_the_topic_before(self, missed: Skill) -> Self:
        if self.placed or missed is not self.level or missed.step or missed is MAP[0]:
            return self
        before = self.level_in(MAP[MAP.index(missed) - 1].topic)
        return self.but(levels=self.levels | {before.topic: before.after_a_miss_beyond()})

    def _with_level(self, level: Level, tried: Skill) -> Self:
        if by_heart(tried):
            learnt = takewhile(lambda skill: by_heart(skill) and self._has_by_heart(skill), level.topic.skills)
            level = level.knowing_the_first(len(list(learnt)))
        return self.but(levels=self.levels | {level.topic: level})._settled()

    def _has_by_heart(self, skill: Skill) -> bool:
        facts = by_heart(skill)
        if not facts:
            return True
        return sum(self.facts[key].known for key in facts & self.facts.keys()) >= NEARLY_ALL * len(facts)

    def _settled(self) -> Self:
        """Place them once there is enough to go on. After that, a level that has held raises their floor."""
        if not self.placed and self.cards < CARDS_TO_PLACE:
            return self
        own = self.level_in(None)
        if self.placed and (own.tried_here != CARDS_TO_MOVE or own.lead < 0):
            return self
        so_far = [self.level_in(topic) for topic in _TOPICS[: _TOPICS.index(own.topic) + 1]]
        if not self.placed and sum(level.telling for level in so_far) < TELLING_TO_PLACE:
            return self
        floor = MAP.index(own.skill) - 1
        raised = (level.with_floor(floor - MAP.index(level.topic.skills[0])) for level in so_far)
        if not self.placed:
            raised = (level.but(best=level.behind) for level in raised)
        return self.but(placed=True, levels=self.levels | {level.topic: level for level in raised})


def _is_basic(key: str) -> bool:
    return key in basic_facts(Topic.ADDING) or key in basic_facts(Topic.TABLES)


def _with(facts: dict[str, Fact], key: str, fact: Fact, before: Fact | None) -> dict[str, Fact]:
    """A card that is no basic fact is kept only until it is known."""
    facts = dict(facts)
    if before and before.known and not fact.known:
        del facts[key]
    facts[key] = fact
    if _is_basic(key):
        return facts
    others = [other for other in facts if not _is_basic(other)] if not fact.known else []
    for dropped in [key] if fact.known else others[:-MOST_MISSED]:
        del facts[dropped]
    return facts
