"""Easier cards on the same topic, for a student who is struggling in a lesson."""

from collections.abc import Sequence
from random import Random

from bot.rules.cards.card import Card
from bot.rules.cards.decks import Deck, OneSkill, OwnLevel
from bot.rules.cards.facts import too_easy_to_tell
from bot.rules.cards.skills import MAP, skill_of, table_of
from bot.rules.cards.slips import Slip
from bot.rules.cards.sums import Sum
from bot.rules.cards.worked_answers import worked_answer

MOST, FEWEST = 20, 5
_LOOKED_AT, _SMALLEST = 120, 12


def _hardness(card: Card) -> tuple[int, int]:
    place = skill_of(card).place
    table = table_of(card)
    size = min(table) if table and 10 not in table else 1 if table else card.size
    return len(MAP) if place is None else place, size


def easier_cards(deck: Deck, dice: Random) -> tuple[Card, ...]:
    """The easiest quarter of a deck. At their own level, that is of the skill before theirs, if the topic has one."""
    if isinstance(deck, OwnLevel):
        topic = deck.topic or deck.level.topic
        assert topic
        deck = OneSkill(topic.skills[max(0, deck.level.step - 1) if deck.level.topic is topic else 0])
    cards = sorted((deck[index] for index in dice.sample(range(len(deck)), min(len(deck), _LOOKED_AT))), key=_hardness)
    easiest = cards[: min(MOST, max(FEWEST, len(cards) // 4))]
    return tuple(dice.sample(easiest, len(easiest)))


def easy_cards(missed: Card, slip: Slip | None, among: Sequence[Card], dice: Random) -> list[Sum]:
    """With small numbers, but still of the kind that goes wrong."""
    some = [card for card in dice.sample(among, min(len(among), _LOOKED_AT)) if isinstance(card, Sum)]
    cards = [card for card in some if skill_of(card) is skill_of(missed) and not too_easy_to_tell(card)]
    alike = [card for card in cards if isinstance(missed, Sum) and card.op == missed.op]
    tempting = [card for card in alike if slip and slip.answers(card)]
    # Where a skill has a written method, some of its cards have a short cut that avoids it.
    in_columns = [card for card in tempting or alike if worked_answer(card).columns]
    smallest = sorted(in_columns or tempting or alike or cards, key=lambda card: card.size)[:_SMALLEST]
    return dice.sample(smallest, len(smallest))


def stepping_stones(fact: Card) -> list[Sum]:
    """The facts of its two tables that the others are worked out from."""
    return [Sum(lots, "×", size) for lots in (2, 5) for size in dict.fromkeys(table_of(fact) or ())]
