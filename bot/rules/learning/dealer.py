"""Which cards a student gets, in practice and in matches, from those that their teacher has set.

It favours those that teach them or tell us the most, as far as that keeps about four in five right.
"""

from collections.abc import Callable
from math import sqrt
from random import Random

from bot.rules.cards import MAP, Card, Deck, OwnLevel, Skill, Topic
from bot.rules.cards.decks import SKILL_DECKS, Share
from bot.rules.cards.facts import by_heart, fact_of, too_easy_to_tell
from bot.rules.cards.skills import skill_of, table_of
from bot.rules.learning.knowledge import Knowledge
from bot.rules.learning.records import CAN

AIM, LIKELY = 0.83, 0.5  # chances of a right answer
MOST_REVISED, A_LESSON = 0.4, 20  # a share of their cards, and a number of them
IN_PLAY = 3  # missed cards that are being learnt at one time
EVERY = 16  # in a topic that is set, each skill has at least one new card in so many
FAVOUR = 4  # how many times likelier it makes what it favours
LOOKED_AT = 16  # cards, for each that is dealt
_MOST_CARE, _PARTS = 8, 1000

Allowed = Callable[[Card], bool]


def _least(knowledge: Knowledge, topic: Topic | None) -> dict[Skill, float]:
    """Everyone meets all of a topic that is set. Afterwards its facts come back, and its skills up to their level."""
    if topic:
        return dict.fromkeys(topic.skills, 1 / EVERY)
    taught = {skill: knowledge.of(skill).taught for skill in MAP if by_heart(skill) or knowledge.within_reach(skill)}
    each = MOST_REVISED / (sum(taught.values()) + A_LESSON)
    return {skill: each * taught.get(skill, 0) for skill in MAP}


def _worth(knowledge: Knowledge, skill: Skill, chance: float) -> float:
    """Little if it is surely too easy or too hard, and more if they have a star to earn or only have yet to show it."""
    record = knowledge.of(skill)
    to_show = record.star_due <= knowledge.day or (chance >= CAN and not record.can_do)
    return (FAVOUR if to_show else 1) * chance * (1 - chance) * (knowledge.belief.doubt(skill) ** 2 - 1)


def at_their_level(knowledge: Knowledge, topic: Topic | None, contest: bool) -> OwnLevel:
    """A contest deals nothing that is beneath them, so erring on purpose buys no easy cards."""
    least = _least(knowledge, topic)
    chances = {skill: knowledge.chance(skill) for skill in least}
    skills = [skill for skill in least if not (contest and knowledge.is_beneath_them(skill))]
    anything_likely = max(chances[skill] for skill in skills) > LIKELY
    worth = {skill: _worth(knowledge, skill, chances[skill]) for skill in (skills if anything_likely else skills[:1])}
    for _ in range(_MOST_CARE):  # ever more by their chance, and aiming higher after misses
        each = (1 - sum(least.values())) / sum(worth.values())
        shares = {skill: share + each * worth.get(skill, 0) for skill, share in least.items()}
        if sum(share * chances[skill] for skill, share in shares.items()) >= AIM + (AIM - knowledge.lately):
            break
        worth = {skill: value * sqrt(chances[skill]) for skill, value in worth.items()}
    main = topic or max(Topic, key=lambda each: sum(shares[skill] for skill in each.skills))
    level = next((each for each in skills if each.topic is main and not knowledge.of(each).can_do), main.skills[-1])
    dealt = (Share(round(_PARTS * share), skill) for skill, share in shares.items())
    return OwnLevel(topic, level, tuple(share for share in dealt if share.weight))


def _some_of(knowledge: Knowledge, deck: Deck, allowed: Allowed, dice: Random, number: int = 1) -> list[Card]:
    """A few missed cards are learnt at a time, and new times facts only trickle in until there is room among them."""
    today = knowledge.day
    missed = {fact.card: fact.due for fact in knowledge.facts.values() if not fact.known and fact.card in deck}
    some = [deck[index] for index in dice.sample(range(len(deck)), min(len(deck), LOOKED_AT))]
    new = [card for card in some if knowledge.knows(card) is None and not too_easy_to_tell(card)]
    waiting = list(filter(table_of, new))[1:] if len(list(filter(table_of, missed))) >= IN_PLAY else []
    hard = [*list(missed)[:IN_PLAY], *(card for card in new if card not in waiting)]
    worths: dict[Card, float] = dict.fromkeys(hard, FAVOUR if knowledge.lately >= AIM else 1)
    # They may have learnt it in class since.
    worths |= {card: FAVOUR * FAVOUR for card in filter(table_of, hard) if missed.get(card, today) < today}
    for card in some:
        if too_easy_to_tell(card):
            worths.setdefault(card, 1)
        elif knowledge.knows(card):
            fact = knowledge.facts[fact_of(card)]
            worths[card] = FAVOUR if fact.slow or fact.due <= today else sqrt(FAVOUR)
    cards = list(filter(allowed, worths))
    return dice.choices(cards, [worths[card] for card in cards], k=number) if cards else []


def deal(knowledge: Knowledge, deck: Deck, owed: list[Card], allowed: Allowed, dice: Random) -> Card | None:
    """A card that is owed takes the place of any other of its skill."""
    if isinstance(deck, OwnLevel):
        deck = SKILL_DECKS[skill_of(deck[dice.randrange(len(deck))])]
        if card := next((card for card in owed if card in deck and allowed(card)), None):
            return card
    return next(iter(_some_of(knowledge, deck, allowed, dice)), None)


def for_a_match(knowledge: Knowledge, topic: Topic | None, contest: bool, dice: Random) -> OwnLevel:
    """A match cannot ask as it goes, so its times facts are chosen beforehand."""
    deck = at_their_level(knowledge, topic, contest)
    tables = (share.skill for share in deck.shares if by_heart(share.skill))
    only = {skill: tuple(_some_of(knowledge, SKILL_DECKS[skill], bool, dice, LOOKED_AT)) for skill in tables}
    return deck.but(shares=tuple(share.but(only=only.get(share.skill, ())) for share in deck.shares))
