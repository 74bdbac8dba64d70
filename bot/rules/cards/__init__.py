"""A flash card and all that follows from it alone: its skill, its decks, its worked answer and its slips."""

from bot.rules.cards.answers import Number, number
from bot.rules.cards.attempts import Attempt, Mark
from bot.rules.cards.card import Card
from bot.rules.cards.decks import OWN_LEVEL, Deck, OwnLevel
from bot.rules.cards.questions import Question
from bot.rules.cards.skills import MAP, Skill, Topic
from bot.rules.cards.sums import Sum

__all__ = [
    "MAP", "OWN_LEVEL", "Attempt", "Card", "Deck", "Mark", "Number", "OwnLevel", "Question", "Skill", "Sum", "Topic",
    "number",
]  # fmt: skip
