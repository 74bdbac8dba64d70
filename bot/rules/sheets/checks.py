"""A check gives everyone the same cards. Taken again, it shows whether they have learnt."""

from collections.abc import Mapping, Sequence
from itertools import cycle, islice
from math import sqrt
from random import Random
from typing import NamedTuple, Self

from bot.rules.cards import MAP, Card, Deck, OwnLevel, Skill
from bot.rules.cards.decks import Listed
from bot.rules.cards.facts import nearest_like, same_family, too_easy_to_tell
from bot.rules.cards.skills import skill_of
from bot.rules.refusal import Refusal
from bot.rules.sheets.sheet import SHEET, Sitting
from bot.rules.value import Value

USUAL_CARDS, MOST_CARDS = 20, 60
LEAST_CHANGE = 0.05  # of the cards. Two sets of like cards can differ by that much in how hard they are
_LOOKED_AT = 300

Marks = Sequence[bool]  # for each of a check's cards, in its order


def _some_of(deck: Deck | Sequence[Card], dice: Random) -> list[Card]:
    return [deck[index] for index in dice.sample(range(len(deck)), min(len(deck), _LOOKED_AT))]


def _best(among: Sequence[Card], chosen: Sequence[Card]) -> Card:
    """The first that tells us something, and that no other card gives away."""
    telling_first = sorted(among, key=too_easy_to_tell)
    return next((card for card in telling_first if not any(same_family(card, other) for other in chosen)), among[0])


def choose(deck: Deck, number: int, dice: Random) -> tuple[Card, ...]:
    """From a topic, or with no deck, each skill has its turn. A small deck is asked whole."""
    if isinstance(deck, Listed) and deck.imported:
        cards = list(dict.fromkeys(deck.cards))
        return tuple(cards[index] for index in sorted(dice.sample(range(len(cards)), min(number, len(cards)))))
    piles = [_some_of(deck, dice)] if not isinstance(deck, OwnLevel) else []
    if isinstance(deck, OwnLevel):
        skills = deck.topic.skills if deck.topic else MAP
        if number < len(skills):
            raise Refusal(f"That check covers {len(skills)} skills, so it needs at least {len(skills)} cards.")
        piles = [_some_of(skill.cards, dice) for skill in dice.sample(skills, len(skills))]
    chosen: list[Card] = []
    for pile in islice(cycle(piles), number):
        if left := [card for card in pile if card not in chosen]:
            chosen.append(_best(left, chosen))
    return tuple(sorted(chosen, key=lambda card: list(Skill).index(skill_of(card))))


def again(cards: Sequence[Card], deck: Deck, dice: Random) -> tuple[Card, ...]:
    """For each card, the nearest of its kind with other numbers. One that has none is asked again."""
    if isinstance(deck, Listed) and deck.imported:
        return tuple(cards)
    chosen: list[Card] = []
    for card in cards:
        among = _some_of(skill_of(card).cards if isinstance(deck, OwnLevel) else deck, dice)
        chosen.append(nearest_like(card, among, [*cards, *chosen]))
    return tuple(chosen)


def next_sheet(sitting: Sitting, cards: Sequence[Card], dice: Random) -> list[Card]:
    done = {each.card for each in sitting.marked}
    left = [card for card in cards if card not in done]
    return dice.sample(left, min(SHEET, len(left)))


def marks_of(sitting: Sitting, cards: Sequence[Card]) -> Marks | None:
    """None until they have finished."""
    right = {each.card: each.right for each in sitting.marked}
    return [right[card] for card in cards] if len(right) == len(cards) else None


class Change(Value, frozen=True, array_like=True):
    """Between a check and its repeat, for one student or for all who took both."""

    students: int
    cards: int  # in each check
    before: int  # right answers
    after: int
    differing: int  # pairs of like cards of which just one was right

    @classmethod
    def between(cls, both: Sequence[tuple[Marks, Marks]]) -> Self:
        pairs = [pair for before, after in both for pair in zip(before, after, strict=True)]
        before, after = (sum(marks) for marks in zip(*pairs, strict=True))
        return cls(len(both), len(pairs) // len(both), before, after, sum(was != now for was, now in pairs))

    @property
    def real(self) -> bool:
        """Luck gives as large a change about one time in twenty, or less."""
        size = abs(self.after - self.before)
        return size > 2 * sqrt(self.differing) and size >= LEAST_CHANGE * self.students * self.cards


class Score(Value, frozen=True, array_like=True):
    """One student's, in one check."""

    deck: str
    day: str
    right: int
    cards: int
    change: Change | None


class SkillScore(NamedTuple):
    right: int
    cards: int


def by_skill(cards: Sequence[Card], marks: Marks) -> dict[Skill, SkillScore]:
    found: dict[Skill, list[bool]] = {}
    for card, right in zip(cards, marks, strict=True):
        found.setdefault(skill_of(card), []).append(right)
    return {skill: SkillScore(sum(found[skill]), len(found[skill])) for skill in Skill if skill in found}


def to_reteach(students: Mapping[int, Mapping[Skill, SkillScore]]) -> dict[Skill, list[int]]:
    """In each topic, a student goes under the first skill in which they missed half the cards. The largest is first."""
    groups: dict[Skill, list[int]] = {}
    for student, skills in students.items():
        missed = [skill for skill, (right, cards) in skills.items() if 2 * right <= cards]
        for skill in {skill.topic or skill: skill for skill in reversed(missed)}.values():
            groups.setdefault(skill, []).append(student)
    return dict(sorted(groups.items(), key=lambda group: (-len(group[1]), list(Skill).index(group[0]))))
