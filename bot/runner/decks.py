"""Finding a deck by name, and keeping a class's own."""

from bot.rules.decks import BUILT_IN, DEFAULT_DECK, Deck, Listed, built_in, deck_key
from bot.rules.refusal import Refusal
from bot.runner.roster import Visit, class_of
from db import decks, tournaments
from db.classes import Class
from db.tx import Tx

MOST_DECKS = 50


def find(tx: Tx, klass: Class, name: str) -> Deck | None:
    return built_in(name) or decks.find(tx, klass.id, name)


def named(tx: Tx, klass: Class, name: str) -> Deck:
    deck = find(tx, klass, name)
    if deck is None:
        raise Refusal("This class has no deck of that name. Pick one from the list that appears as you type.")
    return deck


def first_of(tx: Tx, klass: Class, *names: str | None) -> Deck:
    """The first of these that still exists, or else the class's default."""
    for name in filter(None, (*names, klass.deck)):
        if deck := find(tx, klass, name):
            return deck
    return BUILT_IN[DEFAULT_DECK]


def show(tx: Tx, visit: Visit, name: str) -> Deck:
    return named(tx, class_of(tx, visit), name)


def own(tx: Tx, visit: Visit) -> dict[str, int]:
    return decks.sizes(tx, class_of(tx, visit).id)


def add(tx: Tx, visit: Visit, deck: Listed, replace: bool) -> None:
    klass = class_of(tx, visit)
    if built_in(deck.name) or deck_key(deck.name) == "default":
        raise Refusal("That name belongs to a built-in deck. Choose another.")
    if existing := decks.find(tx, klass.id, deck.name):
        if not replace:
            raise Refusal("This class has a deck of that name. Choose another name, or add `replace: True`.")
        deck = Listed.of(existing.name, deck.cards)  # settings know it by that spelling
    elif len(decks.sizes(tx, klass.id)) >= MOST_DECKS:
        raise Refusal(f"A class can keep {MOST_DECKS} decks. Delete one first with `/deck delete`.")
    decks.add(tx, klass.id, deck)


def delete(tx: Tx, visit: Visit, name: str) -> tuple[Deck, int]:
    klass = class_of(tx, visit)
    deck, event = named(tx, klass, name), tournaments.live(tx, klass.id)
    if not isinstance(deck, Listed):
        raise Refusal("Built-in decks cannot be deleted.")
    if event and event.state.options.deck == deck.name:
        raise Refusal("The tournament needs this deck for its next rounds. Delete it once that is over.")
    return deck, decks.delete(tx, klass.id, deck.name)
