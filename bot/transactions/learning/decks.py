"""Finding a deck by name, and keeping a class's own."""

from collections.abc import Sequence

from bot.rules.cards import Card
from bot.rules.cards.decks import MISSED_IN_MATCH, OWN_LEVEL, SET_BY_TEACHER, Deck, Listed, OwnLevel, built_in, deck_key
from bot.rules.refusal import Refusal
from bot.transactions.classes.roster import Request, class_of
from db import Class, Player, Tx, decks, homework, practice, tournaments

MOST_DECKS = 50


def find(tx: Tx, klass: Class, name: str) -> Deck | None:
    """A class's own comes first, as it may be older than a built-in deck of the same name."""
    return decks.find(tx, klass.id, name) or built_in(name)


def named(tx: Tx, klass: Class, name: str) -> Deck:
    deck = find(tx, klass, name)
    if deck is None:
        raise Refusal("This class has no deck of that name. Pick one from the list that appears as you type.")
    return deck


def first_of(tx: Tx, klass: Class, *names: str | None, otherwise: Deck = OWN_LEVEL) -> Deck:
    """The first of these that still exists, or else the class's deck."""
    for name in filter(None, (*names, klass.deck)):
        if deck := find(tx, klass, name):
            return deck
    return otherwise


def is_taught(klass: Class, player: Player, deck: Deck, *, set_for_them: bool) -> bool:
    """Whether a teacher chose these cards, so that they should come back afterwards."""
    return deck.name != OWN_LEVEL.name and (set_for_them or deck.name == (player.deck or klass.deck))


def show(tx: Tx, request: Request, name: str) -> Deck:
    deck = named(tx, class_of(tx, request), name)
    if isinstance(deck, OwnLevel):
        raise Refusal("Those cards differ from student to student. `/class levels` shows who is on which skill.")
    return deck


def own(tx: Tx, request: Request) -> dict[str, int]:
    return decks.sizes(tx, class_of(tx, request).id)


def name_to_import_as(tx: Tx, request: Request, name: str, replace: bool) -> str:
    klass = class_of(tx, request)
    if existing := decks.find(tx, klass.id, name):
        if not replace:
            raise Refusal("This class has a deck of that name. Choose another name, or add `replace: True`.")
        return existing.name  # settings know it by that spelling
    if built_in(name) or deck_key(name) == "default" or name in (SET_BY_TEACHER, MISSED_IN_MATCH):
        raise Refusal("That name belongs to a built-in deck. Choose another.")
    if len(decks.sizes(tx, klass.id)) >= MOST_DECKS:
        raise Refusal(f"A class can keep {MOST_DECKS} decks. Delete one first with `/deck delete`.")
    return name


def add(tx: Tx, request: Request, name: str, cards: Sequence[Card], replace: bool) -> Listed:
    klass = class_of(tx, request)
    deck = Listed.imported_as(name_to_import_as(tx, request, name, replace), cards)
    decks.add(tx, klass.id, deck)
    practice.end_on_deck(tx, klass.id, deck.name)
    return deck


def delete(tx: Tx, request: Request, name: str) -> tuple[Deck, int]:
    klass = class_of(tx, request)
    deck = named(tx, klass, name)
    tournament = tournaments.live(tx, klass.id)
    if not (isinstance(deck, Listed) and deck.imported):
        raise Refusal("Built-in decks cannot be deleted.")
    if tournament and tournament.state.options.deck_name == deck.name:
        raise Refusal("The tournament needs this deck for its next rounds. Delete it once that is over.")
    if any(work.assignment.deck == deck.name for work in homework.changeable(tx, klass.id)):
        raise Refusal("The homework needs this deck. Delete it once that is cancelled, or takes no more late work.")
    practice.end_on_deck(tx, klass.id, deck.name)
    return deck, decks.delete(tx, klass.id, deck.name)
