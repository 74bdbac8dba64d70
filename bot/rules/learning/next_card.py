"""What comes next in a practice: a guided example, an easier card, one that was missed, or a new one."""

from random import Random

from bot.rules.cards import Card, Mark
from bot.rules.cards.decks import Listed, OneSkill, OwnLevel, Pile
from bot.rules.cards.easier import easier_cards, easy_cards, stepping_stones
from bot.rules.cards.skills import skill_of
from bot.rules.cards.slips import Slip
from bot.rules.learning import dealer, guided
from bot.rules.learning.habits import habits_in
from bot.rules.learning.knowledge import Knowledge
from bot.rules.learning.practice import CARDS, Help, Practice

GOING_WRONG = 6  # misses in a set's worth of one skill


def go_on(practice: Practice, knowledge: Knowledge, eased: bool = False) -> Practice:
    """For a student who now knows this. Nothing changes while a card is still in hand."""
    if practice.help is not Help.OVER:
        return practice
    dice = Random(f"{practice.seed} {len(practice.done)}")
    if isinstance(deck := practice.pile.deck, OwnLevel):
        practice = practice.but(pile=Pile(dealer.at_their_level(knowledge, deck.topic, bool(practice.homework_id))))
    if with_example := _with_example(practice, knowledge, dice):
        return with_example
    practice = practice.but(help=Help.NONE)
    if practice.over:
        return practice.but(owed=_owed(practice, knowledge))
    if eased and not (practice.homework_id or practice.chosen_for_them or any(map(practice.rested, practice.easier))):
        practice = practice.but(easier=easier_cards(practice.pile.deck, dice)[: practice.length - len(practice.done)])
    return _dealt(practice, knowledge, dice)


def _within_reach(practice: Practice, knowledge: Knowledge, card: Card) -> bool:
    """At their own level, a card from beyond it was only to see how they got on."""
    return not isinstance(practice.pile.deck, OwnLevel) or knowledge.within_reach(skill_of(card))


def _owed(practice: Practice, knowledge: Knowledge) -> tuple[Card, ...]:
    """Not those that have just come back, or a student who is stuck would get little else."""
    missed = () if practice.chosen_for_them else (card for card in practice.missed if card not in practice.owed)
    owed = (card for card in missed if not knowledge.knows(card) and _within_reach(practice, knowledge, card))
    return tuple(owed)[: dealer.IN_PLAY]


def _with_example(practice: Practice, knowledge: Knowledge, dice: Random) -> Practice | None:
    """Once in a set, when they have just repeated a slip or a skill keeps going wrong."""
    if practice.example or not practice.done or practice.done[-1].mark is Mark.RIGHT:
        return None
    card, said = practice.card, practice.done[-1].answer
    record = knowledge.of(skill_of(card))
    slip = next((habit.slip for habit in habits_in(record.latest) if said in habit.slip.answers(card)), None)
    if slip is None and (record.misses(CARDS) < GOING_WRONG or not _within_reach(practice, knowledge, card)):
        return None
    example = guided.example_for(card, slip, dice)
    easier = [each for each in _easier(practice, knowledge, slip, dice) if each != example.card]
    return practice.but(help=Help.GUIDED, example=example, easier=tuple(easier[: guided.EASIER_CARDS]))


def _easier(practice: Practice, knowledge: Knowledge, slip: Slip | None, dice: Random) -> list[Card]:
    """A times fact has those that it is worked out from, where the student is not held to the deck."""
    deck, missed = practice.pile.deck, practice.card
    if stones := stepping_stones(missed):
        may_borrow = isinstance(deck, OneSkill) and not practice.homework_id
        return [card for card in stones if (may_borrow or card in deck) and knowledge.knows(card) is not False]
    among = deck.cards if isinstance(deck, Listed) else skill_of(missed).cards
    return [card for card in easy_cards(missed, slip, among, dice) if card in deck]


def _dealt(practice: Practice, knowledge: Knowledge, dice: Random) -> Practice:
    deck, had = practice.pile.deck, {attempt.card for attempt in practice.done}
    owed = [card for card in practice.owed if card in deck and card not in had and not practice.chosen_for_them]
    last_chance = len(owed) + len(practice.latest) >= practice.length - len(practice.done)
    if last_chance and (card := next(filter(practice.rested, owed), None)):
        return practice.but(card=card)
    if easier := [card for card in practice.easier if practice.rested(card)]:
        return practice.but(card=easier[0], easier=tuple(easier[1:]))
    if not practice.chosen_for_them and (card := dealer.deal(knowledge, deck, owed, practice.may_have, dice)):
        return practice.but(card=card)
    card, pile = practice.pile.draw(dice, [attempt.card for attempt in practice.latest])
    return practice.but(card=card, pile=pile)
