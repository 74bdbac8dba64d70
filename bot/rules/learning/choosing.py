"""Which cards suit a student now."""

from collections import Counter
from collections.abc import Callable
from itertools import islice
from random import Random

from msgspec.structs import replace

from bot.rules.cards import MAP, Card, Deck, OwnLevel, Skill, Topic
from bot.rules.cards.decks import Share
from bot.rules.cards.facts import basic_facts, by_heart, fact_of, too_easy_to_tell
from bot.rules.cards.skills import skill_of, table_of
from bot.rules.learning.knowledge import Knowledge
from bot.rules.learning.levels import Level

IN_PLAY = 3  # facts that are not known
COMFORTABLE, AIMED_AT = 0.75, 0.8  # shares of cards right
PROVEN = 3  # right answers to new facts
FOR_A_MATCH = 16  # facts of one skill

# Out of about a hundred cards.
AT_LEVEL, HARDER, EASIER, DUE, MOST_FROM_UNITS = 55, 15, 15, 15, 33
HARDER_AT_FIRST = 90
NEARLY, NEARLY_AT_FIRST = 0.3, 0.0  # how far through their skill they must be to get harder cards
FEWEST_AT_LEVEL, EASING = 20, 200
CARDS_IN_A_UNIT = 40
_LOOKED_AT, _COMPARED = 32, 6


def at_their_level(knowledge: Knowledge, topic: Topic | None, now: float, *, contest: bool = False) -> OwnLevel:
    level = knowledge.level_in(topic, contest=contest)
    weights = Counter({level.skill: AT_LEVEL})
    if not level.climbing:
        weights = _round(level, topic) + _due(knowledge, level, topic, now)
    shares = tuple(Share(weight, skill) for skill, weight in weights.items())
    if topic is None:
        shares += _from_units(knowledge, now, weights.total())
    return OwnLevel(topic, level.skill, shares)


def _round(level: Level, topic: Topic | None) -> Counter[Skill]:
    """Their skill, a few cards of the next to show when they are ready, and more easy ones the harder they find it."""
    path = topic.skills if topic else MAP
    place = path.index(level.skill)
    struggle = max(0, AIMED_AT - level.chance(level.skill.step))
    at_level = max(FEWEST_AT_LEVEL, round(AT_LEVEL - EASING * struggle))
    weights = Counter({level.skill: at_level})
    if level.lead > (NEARLY_AT_FIRST if level.settling else NEARLY) and level.step + 1 < len(level.topic.skills):
        weights[path[place + 1]] = HARDER_AT_FIRST if level.settling else HARDER
    easier = path[max(0, place - 2) : place]
    for skill, thirds in zip(reversed(easier), (2, 1), strict=False):
        weights[skill] = (EASIER * (not level.settling) + AT_LEVEL - at_level) * thirds // 3
    return weights


def to_revisit(knowledge: Knowledge, topic: Topic | None, now: float) -> list[Skill]:
    """Mastered skills whose wait is over, and then any that they have gone past without mastering."""
    path = topic.skills if topic else MAP
    own = knowledge.level_in(topic)
    passed = path[: path.index(own.skill) + own.finished]
    due = [skill for skill in path if knowledge.has_mastered(skill) and knowledge.mastery(skill).due <= now]
    return [*due, *(skill for skill in reversed(passed) if not knowledge.has_mastered(skill))]


def _due(knowledge: Knowledge, level: Level, topic: Topic | None, now: float) -> Counter[Skill]:
    skills = to_revisit(knowledge, topic, now)[:3] if knowledge.placed else []
    if level.finished:  # nothing is new, so it all takes turns
        return Counter(dict.fromkeys(topic.skills if topic else MAP, EASIER)) + Counter(
            dict.fromkeys(skills, 2 * AT_LEVEL)
        )
    return Counter(dict.fromkeys(skills, DUE // max(1, len(skills))))


def _from_units(knowledge: Knowledge, now: float, others: int) -> tuple[Share, ...]:
    """What was taught comes back, less often as it gets older, and no harder than they can manage."""
    taught = {skill: mastery.lately_taught(now) for skill, mastery in knowledge.skills.items() if mastery.taught}
    total = sum(taught.values())
    shares = []
    for skill, cards in taught.items():
        if weight := round(MOST_FROM_UNITS * cards / max(total, CARDS_IN_A_UNIT) * others / 100):
            level = knowledge.level_in(skill.topic).skill
            learnt = _learnt_facts(knowledge, skill)
            shares.append(Share(weight, skill if learnt or skill.step <= level.step else level, learnt))
    return tuple(shares)


def _learnt_facts(knowledge: Knowledge, skill: Skill) -> tuple[Card, ...]:
    """So that a unit on one table brings back that table."""
    met = (knowledge.facts.get(key) for key in sorted(by_heart(skill)))
    return tuple(fact.card for fact in met if fact and fact.known)


def comes_back(knowledge: Knowledge, deck: Deck, card: Card) -> bool:
    """Whether a missed card may return in this deck. A sum from above their level waits until they get there."""
    if card not in deck or not isinstance(deck, OwnLevel):
        return card in deck
    skill = skill_of(card)
    level = knowledge.level_in(skill.topic)
    dealt = MAP.index(skill) <= MAP.index(deck.level) or any(share.skill.topic is skill.topic for share in deck.shares)
    return dealt and (skill.topic is Topic.TABLES or skill.step <= level.in_contests().skill.step)


def in_play(knowledge: Knowledge, deck: Deck) -> list[Card]:
    """The few missed cards that are being learnt. A times fact keeps its place, and a sum gives way to a later."""
    missed = [fact for fact in knowledge.not_known if comes_back(knowledge, deck, fact.card)]
    level = knowledge.level_in(Topic.TABLES).step if isinstance(deck, OwnLevel) else len(MAP)
    tables = [fact for fact in missed if table_of(fact.card)]
    tables.sort(key=lambda fact: (skill_of(fact.card).step > level, "r" not in fact.tries))
    sums = [fact for fact in reversed(missed) if not table_of(fact.card)]
    on_tables = not isinstance(deck, OwnLevel) or deck.level.topic is Topic.TABLES
    chosen = [*tables, *sums] if on_tables else [*sums[: IN_PLAY - bool(tables)], *tables]
    return [fact.card for fact in chosen[:IN_PLAY]]


def slow_facts(knowledge: Knowledge, deck: Deck) -> list[Card]:
    """The longest unseen first."""
    slow = sorted((fact for fact in knowledge.facts.values() if fact.slow and fact.known), key=lambda fact: fact.seen)
    return [fact.card for fact in slow if comes_back(knowledge, deck, fact.card)]


def room_for_new_facts(knowledge: Knowledge, deck: Deck, skill: Skill) -> int:
    """Of this skill."""
    missed = [skill_of(fact.card) for fact in knowledge.not_known if table_of(fact.card) and fact.card in deck]
    level = knowledge.level_in(Topic.TABLES).step
    # Or three hard facts from far above their level would stop them for good.
    blocked_from_above = isinstance(deck, OwnLevel) and skill.step <= level and all(s.step > level for s in missed)
    return max(IN_PLAY - len(missed), int(blocked_from_above and knowledge.level_in(Topic.TABLES).right >= PROVEN))


def may_be_drawn(knowledge: Knowledge, card: Card, room: int) -> bool:
    """A missed card comes only while it is in play, and a new times fact only while there is room for one."""
    known = knowledge.knows(card)
    if table_of(card) and too_easy_to_tell(card):  # these are what a beginner can always be given
        return True
    return bool(room or not table_of(card)) if known is None else known


def draw(knowledge: Knowledge, deck: OwnLevel, suits: Callable[[Card], bool], now: float, dice: Random) -> Card | None:
    """A skill by its share, and the most useful of a few of its cards. A skill with none that suits gives way."""
    for share in sorted(deck.shares, key=lambda share: dice.expovariate(share.weight)):
        cards = share.only or share.skill.cards
        looked_at = dice.sample(cards, min(len(cards), _LOOKED_AT))
        if suitable := list(islice(filter(suits, looked_at), _COMPARED)):
            return max(suitable, key=lambda card: _worth(knowledge, card, now))
    return None


def _worth(knowledge: Knowledge, card: Card, now: float) -> float:
    level = knowledge.level_in(skill_of(card).topic)
    fact = knowledge.facts.get(fact_of(card)) if table_of(card) else None
    if level.climbing or (level.settling and not table_of(card)):  # what tells the most
        telling = not (fact or card in knowledge.lately_right or too_easy_to_tell(card))
        return 2 * telling + (card.op not in level.right_here)
    if fact:
        return fact.overdue(now)
    return knowledge.chance(card) if fact_of(card) in basic_facts(Topic.TABLES) else 0  # the likeliest new fact first


def for_a_match(knowledge: Knowledge, topic: Topic | None, now: float, dice: Random, *, contest: bool) -> OwnLevel:
    """A match cannot ask as it goes, so its times facts are chosen beforehand."""
    deck = at_their_level(knowledge, topic, now, contest=contest)
    taken = 0
    shares = []
    for share in deck.shares:
        room = max(0, room_for_new_facts(knowledge, deck, share.skill) - taken)
        if share.skill.topic is not Topic.TABLES:
            shares.append(share)
            continue
        likely = knowledge.level_in(Topic.TABLES).chance(share.skill.step) >= COMFORTABLE
        among = share.only or share.skill.cards
        cards = dice.sample(among, len(among))
        only = [card for card in cards if may_be_drawn(knowledge, card, room * likely)]
        new = [card for card in cards if card not in only and knowledge.knows(card) is None][:room]
        taken += len(new)
        if only := [*new, *only][:FOR_A_MATCH]:
            shares.append(Share(max(1, share.weight * min(len(only), 8) // 8), share.skill, tuple(only)))
    return replace(deck, shares=tuple(shares))
