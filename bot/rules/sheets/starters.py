"""A starter is sheet after sheet, until the bell."""

from random import Random
from typing import Self

from bot.rules.cards import Card, Deck, OwnLevel
from bot.rules.cards.facts import same_family
from bot.rules.learning import dealer
from bot.rules.learning.knowledge import Knowledge
from bot.rules.learning.needs import LESSON
from bot.rules.sheets.sheet import SHEET, Sitting
from bot.rules.value import Value

USUAL_MINUTES, MOST_MINUTES = 5, 20
FIRST_GOAL = 3  # right answers a minute, for each student
TICK = 10  # seconds
_DRAWS = 4 * SHEET


class Countdown(Value, frozen=True, array_like=True):
    """It is counted every tick, so time that passes uncounted is an outage, and is given back."""

    left: float
    counted: float

    def at(self, now: float, paused: bool) -> Self:
        gap = 0 if paused else max(0, now - self.counted)
        left = 0 if gap > LESSON else self.left - min(gap, 2 * TICK)
        return self.but(left=max(0, left), counted=now)


def next_sheet(sitting: Sitting, knowledge: Knowledge, deck: Deck, dice: Random) -> list[Card]:
    """No card gives away another on it. The last sheet's come again only if the deck has no others."""
    if isinstance(deck, OwnLevel):
        deck = dealer.at_their_level(knowledge, deck.topic, contest=False)
    for on_show in ([each.card for each in sitting.latest], []):
        sheet: list[Card] = []
        for _ in range(_DRAWS):
            if len(sheet) < SHEET and (card := _unlike([*on_show, *sheet], knowledge, deck, dice)):
                sheet.append(card)
        if sheet:
            break
    return sheet or [deck[dice.randrange(len(deck))]]


def _unlike(others: list[Card], knowledge: Knowledge, deck: Deck, dice: Random) -> Card | None:
    return dealer.deal(knowledge, deck, [], lambda card: not any(same_family(card, other) for other in others), dice)
