"""The one model of what a student knows: a belief about each skill, a record of it, and a memory for each fact."""

from datetime import date
from typing import NamedTuple, Self

from msgspec import field

from bot.rules import games
from bot.rules.cards import MAP, Card, Number, Skill, Topic
from bot.rules.cards.facts import basic_facts, by_heart, fact_of, starts_from_zero, times_fact_behind, too_easy_to_tell
from bot.rules.cards.skills import skill_of
from bot.rules.learning.belief import ABLE, CAREFUL, GUESS, Belief
from bot.rules.learning.facts import Fact, Fluency, Pace
from bot.rules.learning.habits import Habit, Try, habits_in
from bot.rules.learning.records import CAN, Record, State, is_proof
from bot.rules.value import Value

ON_A_BOARD = 0.5  # how much easier a sum is when it can be counted along a line
LATELY = 10  # cards
MOST_MISSED = 30  # that are kept to come back, other than basic facts

_BASIC = frozenset().union(*map(basic_facts, Topic))
_BOARDS = {name: options.topic for name, options in games.OPTIONS.items() if options.topic}
_NO_RECORD = Record()


class GivenAnswer(NamedTuple):
    """A card that a student answered or passed."""

    id: int
    at: float
    day: date
    card: Card
    typed: Number | None
    game: str
    steal: bool = False
    seconds: float | None = None
    taught: bool = False
    extra_time: float = 1
    helped: bool = False

    @property
    def right(self) -> bool:
        return self.typed == self.card.answer


class Knowledge(Value, frozen=True):
    belief: Belief = Belief()
    records: dict[Skill, Record] = field(default_factory=dict)
    facts: dict[str, Fact] = field(default_factory=dict)  # basic ones, and other cards until they are put right
    cards: int = 0
    day: date = date.min
    pace: Pace = Pace()
    just_missed: bool = False
    lately: float = CAN  # the share of their latest cards that were right

    def of(self, skill: Skill) -> Record:
        return self.records.get(skill, _NO_RECORD)

    @property
    def can_do(self) -> list[Skill]:
        return [skill for skill in MAP if self.of(skill).can_do]

    def within_reach(self, skill: Skill) -> bool:
        """Their level in a topic is the first of its skills that they cannot yet do."""
        return not skill.topic or all(self.of(before).can_do for before in skill.topic.skills[: skill.step])

    def is_beneath_them(self, skill: Skill) -> bool:
        """It is more than one skill below the hardest that they could ever do."""
        return bool(skill.topic and any(self.of(later).since for later in skill.topic.skills[skill.step + 2 :]))

    @property
    def habits(self) -> list[Habit]:
        """In the skills that they have lately missed, the most often made first."""
        found = (habit for record in self.records.values() if record.missed >= 1 for habit in habits_in(record.latest))
        return sorted(found, key=lambda habit: (-habit.rate, -len(habit.made)))

    def knows(self, card: Card) -> bool | None:
        """None if there is no telling. A product that they do not know says the same of its divisions."""
        if fact := self.facts.get(fact_of(card)):
            return fact.known
        behind = self.facts.get(times_fact_behind(card) or "")
        return False if behind and not behind.known else None

    def fluency(self, topic: Topic) -> Fluency:
        basic = basic_facts(topic)
        met = [self.facts[key] for key in basic if key in self.facts]
        known = [fact.slow for fact in met if fact.known]
        return Fluency(known.count(False), known.count(True), len(met) - len(known), len(basic) - len(met))

    def chance(self, skill: Skill) -> float:
        """Of a right answer to any of its cards, and not only those that they are dealt."""
        if skill.topic is None:
            latest = self.of(skill).latest
            return sum(each.right for each in latest) / len(latest) if latest else 0
        chance, keys = self.belief.chance(skill), by_heart(skill)
        met = [CAREFUL if self.facts[key].known else GUESS for key in keys if key in self.facts]
        return (sum(met) + chance * (len(keys) - len(met))) / len(keys) if keys else chance

    def on(self, day: date) -> Self:
        """As it stands on that day, with no more answers."""
        days = max(0, (day - self.day).days)
        if not days and len(self.belief.abilities) == len(MAP):
            return self
        records = {skill: record.days_later(days) for skill, record in self.records.items()}
        return self.but(belief=self.belief.days_later(days), records=records, day=max(day, self.day))

    def moved_to(self, topic: Topic, step: int) -> Self:
        """A teacher says that they can do its skills before this one, and should now learn this."""
        records = self.records | {skill: self.of(skill).moved(step - skill.step, self.day) for skill in topic.skills}
        abilities = {skill: ABLE * max(-1, step - skill.step) for skill in topic.skills}
        return self.but(belief=self.belief.given(abilities), records=records)

    def with_the_stars_of(self, other: Self) -> Self:
        more = {skill: theirs for skill, theirs in other.records.items() if theirs.stars > self.of(skill).stars}
        kept = {skill: self.of(skill).but(stars=theirs.stars, since=theirs.since) for skill, theirs in more.items()}
        return self.but(records=self.records | kept)

    def after(self, answer: GivenAnswer) -> Self:
        knowledge, card, skill = self.on(answer.day), answer.card, skill_of(answer.card)
        if skill is Skill.QUESTIONS:  # a missed one comes back, and that is all
            return knowledge if answer.helped else knowledge._with_fact(answer._replace(seconds=None))
        if answer.helped:  # it moves no level, but a slip is a slip
            return knowledge._with(skill, knowledge.of(skill).with_try(Try(card, answer.typed)))
        if topic := _BOARDS.get(answer.game):
            tells = skill.topic is topic and not starts_from_zero(card)  # a move off 0 only reads the card back
            return knowledge._with_evidence(answer, skill, ON_A_BOARD) if tells else knowledge
        after = knowledge._with_fact(answer)
        # A student steals the cards that they know.
        return after if answer.steal else after._with_evidence(answer, skill, met=fact_of(card) in self.facts)

    def _with(self, skill: Skill, record: Record) -> Self:
        return self.but(records=self.records | {skill: record})

    def _with_evidence(self, answer: GivenAnswer, skill: Skill, ease: float = 0, met: bool = False) -> Self:
        card, record, belief = answer.card, self.of(skill), self.belief
        remembered = met if by_heart(skill) else card in (each.card for each in record.latest)
        if skill.topic and not remembered and not (answer.right and too_easy_to_tell(card)):
            belief = belief.after(skill, answer.right, ease)
        record = (record.but(taught=record.taught + 1) if answer.taught else record).with_try(Try(card, answer.typed))
        lately = self.lately + ((1 if answer.right else 0) - self.lately) / LATELY
        knowledge = self.but(belief=belief, cards=self.cards + 1, lately=lately)._with(skill, record)
        if not answer.right:
            return knowledge._with(skill, record.after_a_miss(knowledge.chance(skill)))
        record = record.after_a_right_answer(knowledge.chance(skill), answer.at, answer.day)
        return knowledge._with(skill, record)._with_gains(skill, answer.day)

    def _with_gains(self, tried: Skill, day: date) -> Self:
        """They can do a skill once they are likely to get it right, and have shown it or a harder one."""
        knowledge, latest = self, list[Try]()
        for skill in reversed(tried.topic.skills if tried.topic else [tried]):
            record = self.of(skill)
            latest += record.latest
            proof = record.latest if record.state is State.LEARNING else latest
            if not record.can_do and self.chance(skill) >= CAN and is_proof(proof, skill):
                knowledge = knowledge._with(skill, record.able(day))
        return knowledge

    def _with_fact(self, answer: GivenAnswer) -> Self:
        pace, slow = self.pace.sitting(answer.game, answer.at), None
        # After a miss in a match, they may have been reading its worked answer.
        if answer.right and answer.seconds and not (answer.steal or self.just_missed):
            pace, slow = pace.judged(answer.seconds, answer.extra_time)
        key = fact_of(answer.card)
        fact = self.facts.get(key, Fact(answer.card)).after(answer.card, answer.right, slow, answer.day)
        facts = self.facts | {key: fact}
        if key not in _BASIC:
            for dropped in [key] if fact.known else [other for other in facts if other not in _BASIC][:-MOST_MISSED]:
                del facts[dropped]
        return self.but(facts=facts, pace=pace, just_missed=not answer.right)
