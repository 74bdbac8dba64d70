"""Picking cards, for a student's practice and a teacher's forms alike. A menu holds 25, so the rest are one step on."""

from collections.abc import Iterable, Sequence

from bot.rules.cards.decks import BUILT_IN, MISSING_NUMBERS, OWN_LEVEL, SKILL_DECKS, TABLES, TOPICS, Deck, Range
from bot.views.common.components import Component, Screen, menu, panel
from bot.views.common.naming import raw_deck_title
from bot.views.common.text import plain

MORE = "…"  # no deck can have this name, as each needs a letter or a digit
_MOST = 25

Options = list[tuple[str, str]]


def _listed(decks: Iterable[Deck]) -> Options:
    return [(deck.title, deck.name) for deck in decks]


def _imported(names: Iterable[str]) -> Options:
    return [(plain(name, 40), name) for name in names]


_AT_OWN_LEVEL = [("Own level", OWN_LEVEL.name), *((f"{topic.title}, at own level", topic.name) for topic in TOPICS)]
_RANGES = [deck for deck in BUILT_IN.values() if isinstance(deck, Range) and len(deck.operations) == 2]
_OTHERS = list(dict.fromkeys(_listed([*SKILL_DECKS.values(), MISSING_NUMBERS, *_RANGES])))


def deck_menu(
    custom_id: str,
    own_decks: Sequence[str],
    chosen: str | None = None,
    *,
    shared: bool = False,
    for_a_check: bool = False,
    placeholder: str | None = None,
) -> Component:
    """A `shared` pile is at nobody's level, and is picked in one step."""
    topics = _listed(TOPICS) if shared else _AT_OWN_LEVEL
    if for_a_check:
        topics = [("Every skill", OWN_LEVEL.name), *_listed(TOPICS)]
    options = topics + _listed(TABLES)
    usual = [name for _, name in options]
    if chosen in BUILT_IN and chosen not in usual:
        options.insert(len(topics), (raw_deck_title(chosen), chosen))
    own = sorted(set(own_decks) - {name for _, name in options}, key=lambda name: (name != chosen, name.casefold()))
    options[len(topics) : len(topics)] = _imported(own[: _MOST - 1 - len(options)])
    more = [] if shared else [("One skill, or another deck…", MORE)]
    return menu(custom_id, [*options, *more], chosen, placeholder=placeholder)


def more_decks(custom_id: str, own_decks: Sequence[str], question: str) -> Screen:
    """Whatever is picked goes to `custom_id`."""
    own = _imported(sorted(own_decks, key=str.casefold))
    menus = [("One skill, or a range", _OTHERS)]
    menus += [("This class's own decks", own[first : first + _MOST]) for first in range(0, len(own), _MOST)]
    rows = [[menu(custom_id, options, placeholder=title)] for title, options in menus]
    return Screen(embed=panel(None, question), rows=rows)
