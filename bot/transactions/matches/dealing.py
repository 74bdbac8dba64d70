"""Which cards each seat of a match gets, and how long it has for them."""

from collections.abc import Mapping
from random import Random
from typing import NamedTuple

from bot.rules.cards import Deck, OwnLevel
from bot.rules.cards.decks import SHARED_PILE, Share
from bot.rules.games import AnyOptions
from bot.rules.learning import dealer
from bot.transactions.learning import decks, levels
from db import Class, Player, Tx


class Hand(NamedTuple):
    deck: Deck
    extra_time: float = 1
    taught: bool = False
    eased: bool = False


def _hand(tx: Tx, klass: Class, options: AnyOptions, usual: Deck, player: Player, at_a_table: bool) -> Hand:
    """A deck that is pinned on a student comes before the match's, which may be their own level."""
    pinned = decks.find(tx, klass, player.deck) if player.deck and not options.ignore_pins else None
    deck = pinned or usual
    if options.topic:  # the game brings its own cards, which two classmates share
        deck = pinned or (OwnLevel(options.topic) if at_a_table or options.computer else SHARED_PILE)
    if isinstance(deck, OwnLevel):
        knowledge = levels.current(tx, player).knowledge
        deck = dealer.for_a_match(knowledge, deck.topic, not options.computer, Random(tx.now))
    taught = not options.topic and decks.is_taught(klass, player, deck, set_for_them=at_a_table)
    return Hand(deck, player.extra_time, taught, tx.now < player.easier_until)


def _for_everyone(deck: Deck) -> Deck:
    if not isinstance(deck, OwnLevel):
        return deck
    return (
        OwnLevel(deck.topic, shares=tuple(Share(1, skill) for skill in deck.topic.skills))
        if deck.topic
        else SHARED_PILE
    )


def deal_hands(
    tx: Tx, klass: Class, options: AnyOptions, seated: Mapping[int, Player], at_a_table: bool
) -> tuple[list[Hand], int]:
    """A hand for each seat, and the clock that the board shows."""
    usual = decks.first_of(tx, klass, options.deck_name)
    if options.together:  # for nobody in particular
        return [Hand(_for_everyone(SHARED_PILE if options.topic else usual))] * 2, options.seconds or 0
    people = {seat: _hand(tx, klass, options, usual, player, at_a_table) for seat, player in seated.items()}
    as_theirs = options.topic or isinstance(usual, OwnLevel)
    computer = Hand(people[min(people)].deck if as_theirs else usual)
    hands = [people.get(seat, computer) for seat in range(4 if max(seated) > 1 else 2)]
    chosen = klass.clocks.get(options.game) if options.seconds is None else options.seconds
    if chosen is not None:
        return hands, chosen
    # A student's own cards may need longer, and the board must not say so.
    seconds = options.usual_seconds([usual])
    longer = [max(1, options.usual_seconds([hand.deck]) / seconds) for hand in hands]
    return [hand._replace(extra_time=hand.extra_time * more) for hand, more in zip(hands, longer, strict=True)], seconds
