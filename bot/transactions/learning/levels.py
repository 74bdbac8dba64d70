"""Keeping students' levels up to date, and a teacher's say in them.

A move only stores its answer. A level takes in the new answers when it is next wanted.
"""

from collections.abc import Collection
from random import Random
from typing import NamedTuple

from bot.rules.cards import OWN_LEVEL, Card, OwnLevel, Skill, Topic
from bot.rules.cards.decks import BUILT_IN
from bot.rules.cards.slips import SLIPS, cards_for
from bot.rules.learning.knowledge import Knowledge
from bot.rules.learning.learner import Learner
from bot.transactions.classes.roster import Request, class_of, students_among
from db import Class, Player, Tx, attempts, classes, levels, players

MOST_AT_ONCE = 400  # older answers say little about today
MOST_IN_A_TRANSACTION = 1500  # answers, which take about 15 ms


def peek(tx: Tx, player_id: int) -> Learner:
    """Changes nothing, so any reader may call it."""
    return _caught_up(tx, player_id).learner


class CaughtUp(NamedTuple):
    stored: Learner | None
    learner: Learner


def _caught_up(tx: Tx, player_id: int) -> CaughtUp:
    stored = levels.get(tx, player_id)
    learner = stored or Learner()
    learner = learner.after(attempts.answers_after(tx, player_id, learner.seen_up_to, MOST_AT_ONCE))
    # Placing someone from answers that they gave long ago is not news.
    return CaughtUp(stored, learner if stored else learner.but(milestones=(), to_celebrate=None))


def current(tx: Tx, player: Player) -> Learner:
    stored, learner = _caught_up(tx, player.id)
    if learner != stored:
        levels.save(tx, player, learner)
    return learner


def far_behind(tx: Tx, player_ids: Collection[int]) -> bool:
    """Whether bringing these levels up to date in a transaction would hold up other classes."""
    return levels.answers_not_taken_in(tx, player_ids, MOST_IN_A_TRANSACTION) == MOST_IN_A_TRANSACTION


def work_out(tx: Tx, player_ids: Collection[int]) -> dict[int, CaughtUp]:
    return {player_id: _caught_up(tx, player_id) for player_id in player_ids}


def keep(tx: Tx, worked_out: dict[int, CaughtUp]) -> None:
    """Not for anyone who has been moved, caught up or erased meanwhile."""
    for player_id, (stored, learner) in worked_out.items():
        player = tx.get(Player, player_id)
        if player and player.user_id and levels.get(tx, player_id) == stored:
            levels.save(tx, player, learner)


def take_celebration(tx: Tx, klass: Class, player: Player, learner: Learner) -> Skill | None:
    """The skill that they have moved up to, if they have not been told. It waits until they can get its cards."""
    skill = learner.to_celebrate
    if skill is None or fixed_deck(klass, player) or set_topic(klass, player) not in (None, skill.topic):
        return None
    levels.save(tx, player, learner.but(to_celebrate=None))
    return skill


def set_topic(klass: Class, player: Player) -> Topic | None:
    """The one that a teacher keeps them to."""
    deck = BUILT_IN.get(player.deck or klass.deck or "")
    return deck.topic if isinstance(deck, OwnLevel) else None


def fixed_deck(klass: Class, player: Player) -> str | None:
    """The deck that they get in place of cards at their level."""
    deck = player.deck or klass.deck
    return None if deck == OWN_LEVEL.name or set_topic(klass, player) else deck


def moves_up(klass: Class, player: Player, learner: Learner, starts: float, ends: float) -> int:
    """Nobody is told of a move whose cards cannot come."""
    return 0 if fixed_deck(klass, player) else learner.moves_up_between(starts, ends)


class ClassLevels(NamedTuple):
    klass: Class
    students: dict[int, Player]
    knowledge: dict[int, Knowledge]


def of_class(tx: Tx, class_id: int) -> ClassLevels:
    students = {player.id: player for player in players.students(tx, class_id)}
    return ClassLevels(classes.get(tx, class_id), students, {player: peek(tx, player).knowledge for player in students})


def move(tx: Tx, request: Request, user_ids: Collection[int], skill: Skill) -> list[Player]:
    """Their level goes on from there by itself."""
    chosen = students_among(tx, request, user_ids)
    for player in chosen:
        levels.save(tx, player, peek(tx, player.id).moved_to(skill))
        tx.change(player, deck=None)
    return chosen


def pin(tx: Tx, request: Request, user_ids: Collection[int], deck: str | None) -> list[Player]:
    """To a built-in deck. None frees them."""
    chosen = students_among(tx, request, user_ids)
    for player in chosen:
        tx.change(player, deck=deck)
    return chosen


def set_practice(tx: Tx, request: Request, slip: int, examples: dict[int, list[Card]]) -> dict[int, bool]:
    """`examples` holds the cards on which each student made the slip. Returns whether it is the next that each gets."""
    is_next = {}
    for player in (player for player in players.students(tx, class_of(tx, request).id) if player.id in examples):
        cards = cards_for(SLIPS[slip], examples[player.id], Random(player.id))
        learner = current(tx, player)
        waiting = tuple(dict.fromkeys([*learner.set_by_teacher, cards]))
        levels.save(tx, player, learner.but(set_by_teacher=waiting))
        is_next[player.id] = waiting[0] == cards
    return is_next
