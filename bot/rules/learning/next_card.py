"""What comes next in a practice: a guided example, an easier card, one that was missed, or a new one."""

from random import Random

from bot.rules.cards import Card, Mark
from bot.rules.cards.decks import Listed, OneSkill, OwnLevel, Pile
from bot.rules.cards.easier import easier_cards
from bot.rules.cards.skills import skill_of, table_of
from bot.rules.cards.slips import slip_in
from bot.rules.learning import choosing, guided
from bot.rules.learning.knowledge import Knowledge
from bot.rules.learning.practice import Help, Practice
from bot.rules.learning.struggles import Struggle

MISSED_SHARE, SLOW_SHARE = 0.2, 0.15
ENOUGH_MISSES = 3  # in one set, after which it keeps to what they know
_DRAWS = 20


def go_on(practice: Practice, knowledge: Knowledge, now: float, easier_until: float = 0) -> Practice:
    """For a student who now knows this. Nothing changes while a card is still in hand."""
    if practice.help is not Help.OVER:
        return practice
    dice = Random(practice.seed << 8 | len(practice.done))
    if isinstance(deck := practice.pile.deck, OwnLevel):
        practice = practice.but(
            pile=Pile(choosing.at_their_level(knowledge, deck.topic, now, contest=bool(practice.homework_id)))
        )
    if struggle := _struggle_just_shown(practice, knowledge):
        example = guided.example_for(struggle, practice.card, dice)
        return practice.but(
            help=Help.GUIDED, example=example, easier=_easier(practice, knowledge, struggle, example.card, dice)
        )
    practice = practice.but(help=Help.NONE)
    if now < easier_until and not (
        practice.homework_id or practice.chosen_for_them or any(map(practice.rested, practice.easier))
    ):
        practice = practice.but(easier=easier_cards(practice.pile.deck, dice)[: practice.length - len(practice.done)])
    return practice if practice.over else _dealt(practice, knowledge, now, dice)


def _struggle_just_shown(practice: Practice, knowledge: Knowledge) -> Struggle | None:
    if practice.example or not practice.done or practice.done[-1].mark is Mark.RIGHT:
        return None
    card, said = practice.card, practice.done[-1].answer
    slip = slip_in(card, said) if said is not None else None
    for struggle in knowledge.struggles:
        if struggle.slip is slip if struggle.slip else struggle.skill is skill_of(card):
            return struggle._replace(skill=skill_of(card), card=card)
    return None


def _easier(
    practice: Practice, knowledge: Knowledge, struggle: Struggle, example: Card, dice: Random
) -> tuple[Card, ...]:
    deck = practice.pile.deck
    among = deck.cards if isinstance(deck, Listed) else struggle.skill.cards
    alike = [
        card for card in dice.sample(among, min(len(among), 300)) if card in deck and skill_of(card) is struggle.skill
    ]
    room = choosing.room_for_new_facts(knowledge, deck, struggle.skill)
    cards = guided.easy_cards(struggle, [card for card in alike if choosing.may_be_drawn(knowledge, card, room)], dice)
    if not cards:
        cards = _stepping_stones(practice, knowledge, example)
    return tuple(card for card in cards if card != example)[: guided.EASIER_CARDS]


def _stepping_stones(practice: Practice, knowledge: Knowledge, example: Card) -> list[Card]:
    """A skill such as 6 to 9 has no easy card of its own, but homework keeps to its deck."""
    deck = practice.pile.deck
    may_borrow = isinstance(deck, OneSkill) and not practice.homework_id
    stones = (card for card in guided.stepping_stones(example) if may_borrow or card in deck)
    return [card for card in stones if choosing.may_be_drawn(knowledge, card, 0)]


def _dealt(practice: Practice, knowledge: Knowledge, now: float, dice: Random) -> Practice:
    if easier := [card for card in practice.easier if practice.rested(card)]:
        return practice.but(card=easier[0], easier=tuple(easier[1:]))
    if practice.chosen_for_them:
        return _any_card(practice, dice)
    if card := _returning(practice, knowledge, dice):
        return practice.but(card=card)
    if drawn := _drawn(practice, knowledge, now, dice):
        return drawn
    missed = list(filter(practice.rested, choosing.in_play(knowledge, practice.pile.deck)))  # they know none of it yet
    return practice.but(card=dice.choice(missed)) if missed else _any_card(practice, dice)


def _any_card(practice: Practice, dice: Random) -> Practice:
    card, pile = practice.pile.draw(dice, [attempt.card for attempt in practice.latest])
    return practice.but(card=card, pile=pile)


def _had_enough(practice: Practice) -> bool:
    return sum(attempt.mark is not Mark.RIGHT for attempt in practice.done) >= ENOUGH_MISSES


def _returning(practice: Practice, knowledge: Knowledge, dice: Random) -> Card | None:
    deck = practice.pile.deck
    missed = choosing.in_play(knowledge, deck)
    had = {attempt.card for attempt in practice.done}
    owed = [card for card in missed if card in practice.owed and card not in had]
    if len(owed) >= practice.length - len(practice.done):
        return next(filter(practice.rested, owed), None)
    if isinstance(deck, OwnLevel) and knowledge.level_in(deck.topic).climbing:
        return None
    roll = dice.random()
    if roll < MISSED_SHARE and not _had_enough(practice):
        return next(filter(practice.rested, [*owed, *dice.sample(missed, len(missed))]), None)
    return next(filter(practice.rested, choosing.slow_facts(knowledge, deck)), None) if roll > 1 - SLOW_SHARE else None


def _drawn(practice: Practice, knowledge: Knowledge, now: float, dice: Random) -> Practice | None:
    deck = practice.pile.deck
    had_enough = _had_enough(practice)

    def suits(card: Card) -> bool:
        new_fact = table_of(card) and knowledge.knows(card) is None and not had_enough
        room = choosing.room_for_new_facts(knowledge, deck, skill_of(card)) if new_fact else 0
        return practice.rested(card) and choosing.may_be_drawn(knowledge, card, room)

    if isinstance(deck, OwnLevel):
        drawn = choosing.draw(knowledge, deck, suits, now, dice)
        return practice.but(card=drawn) if drawn else None
    # What is left of a small deck may all be held back, so it is then shuffled again.
    for source in [practice.pile] * _DRAWS + [Pile(deck)] * _DRAWS:
        card, pile = source.draw(dice)
        if suits(card):
            return practice.but(card=card, pile=pile)
    return None
