"""Keeping what students know up to date, and a teacher's say in it.

A move only stores its answer. A learner takes in the new answers when it is next wanted.
"""

from collections.abc import Collection, Mapping
from datetime import date
from random import Random
from typing import NamedTuple

from bot.rules.cards import OWN_LEVEL, OwnLevel, Skill, Topic
from bot.rules.cards.decks import BUILT_IN
from bot.rules.cards.slips import Slip, cards_for
from bot.rules.learning.facts import Fluency
from bot.rules.learning.habits import Habit
from bot.rules.learning.knowledge import Knowledge
from bot.rules.learning.learner import Learner, TeachersMove
from bot.rules.learning.records import State
from bot.rules.learning.targets import gaps
from bot.transactions.classes.roster import Request, students_among
from db import Class, Player, Tx, attempts, classes, levels, players

MOST_IN_A_TRANSACTION = 200  # answers, which take about 20 ms


def _today(tx: Tx, player: Player) -> date:
    return date.fromisoformat(tx.day(tx.now, classes.get(tx, player.class_id).zone))


def _caught_up(tx: Tx, player: Player, stored: Learner) -> Learner:
    learner = stored.after(attempts.answers_after(tx, player.id, stored.seen_up_to))
    return learner.but(knowledge=learner.knowledge.on(_today(tx, player)))


def peek(tx: Tx, player: Player) -> Learner:
    """Changes nothing, so any reader may call it."""
    return _caught_up(tx, player, levels.get(tx, player.id))


def current(tx: Tx, player: Player) -> Learner:
    stored = levels.get(tx, player.id)
    learner = _caught_up(tx, player, stored)
    if learner.seen_up_to != stored.seen_up_to:
        levels.save(tx, player, learner)
    return learner


class WorkedOut(NamedTuple):
    stored: Learner
    learner: Learner


def far_behind(tx: Tx, player_ids: Collection[int]) -> bool:
    """Whether bringing these up to date in a transaction would hold up other classes."""
    return levels.answers_not_taken_in(tx, player_ids, MOST_IN_A_TRANSACTION) == MOST_IN_A_TRANSACTION


def work_out(tx: Tx, player_ids: Collection[int]) -> dict[int, WorkedOut]:
    found = filter(None, (tx.get(Player, player_id) for player_id in player_ids))
    return {player.id: WorkedOut(levels.get(tx, player.id), peek(tx, player)) for player in found}


def keep(tx: Tx, worked_out: dict[int, WorkedOut]) -> None:
    """Not for anyone who has been moved, caught up or erased meanwhile."""
    for player_id, (stored, learner) in worked_out.items():
        player = tx.get(Player, player_id)
        if player and player.user_id and levels.get(tx, player_id) == stored:
            levels.save(tx, player, learner)


def begin_term(tx: Tx, player: Player) -> None:
    learner = peek(tx, player).in_a_new_term()
    levels.save(tx, player, learner, start=learner)


def merge(tx: Tx, old: Player, new: Player, since: float) -> None:
    """Before the old row's answers from `since` on join the new row's. All are then taken in again, in order."""
    leaving = levels.start_of(tx, old.id)
    if since:
        earlier = [answer for answer in attempts.answers_after(tx, old.id, (0, 0)) if answer.at < since]
        leaving = leaving.after(earlier, until=since).in_a_new_term()
    starts, states = [leaving, levels.start_of(tx, new.id)], [levels.get(tx, player.id) for player in (old, new)]
    start = max(starts, key=lambda start: start.knowledge.cards).but(
        seen_up_to=(0, 0),
        moves=tuple(sorted((move for start in starts for move in start.moves), key=lambda move: move.at)),
        told=states[0].told | states[1].told,
        set_by_teacher=tuple(dict.fromkeys(cards for state in states for cards in state.set_by_teacher)),
    )
    for state in states:
        start = start.but(knowledge=start.knowledge.with_the_stars_of(state.knowledge))
    levels.save(tx, new, start, start)


def take_news(tx: Tx, player: Player, learner: Learner) -> dict[Skill, int]:
    """The skills that they have not been told that they can do, or that have a new star, with their stars."""
    earned = {skill: learner.knowledge.of(skill).stars for skill in learner.knowledge.can_do}
    if earned != learner.told:
        levels.save(tx, player, learner.but(told=earned))
    return {skill: stars for skill, stars in earned.items() if learner.told.get(skill) != stars}


def set_topic(klass: Class, player: Player) -> Topic | None:
    """The one that a teacher keeps them to."""
    deck = BUILT_IN.get(player.deck or klass.deck or "")
    return deck.topic if isinstance(deck, OwnLevel) else None


def fixed_deck(klass: Class, player: Player) -> str | None:
    """The deck that they get in place of cards at their level."""
    deck = player.deck or klass.deck
    return None if deck == OWN_LEVEL.name or set_topic(klass, player) else deck


class Profile(NamedTuple):
    """What screens show of a student's knowledge, which is too large to hold for a whole school at once."""

    states: dict[Skill, State]
    stars: dict[Skill, int]
    gaps: list[Skill]
    habits: list[Habit]
    fluency: dict[Topic, Fluency]

    @classmethod
    def of(cls, knowledge: Knowledge, topic: Topic | None) -> "Profile":
        return cls(
            {skill: knowledge.of(skill).state for skill in Skill},
            {skill: record.stars for skill, record in knowledge.records.items() if record.stars},
            gaps(knowledge, topic),
            knowledge.habits,
            {each: knowledge.fluency(each) for each in Topic},
        )


class Group(NamedTuple):
    slip: Slip
    who: dict[int, Habit]


def groups_of(profiles: Mapping[int, Profile]) -> list[Group]:
    """Slips, and the students within each, are ranked by how often it is made."""
    groups: dict[Slip, Group] = {}
    everyones = ((player, habit) for player, profile in profiles.items() for habit in profile.habits)
    for player, habit in sorted(everyones, key=lambda theirs: -theirs[1].rate):
        groups.setdefault(habit.slip, Group(habit.slip, {})).who.setdefault(player, habit)
    return sorted(groups.values(), key=lambda group: -sum(habit.rate for habit in group.who.values()))


class ClassLevels(NamedTuple):
    klass: Class
    students: dict[int, Player]
    profiles: dict[int, Profile]
    slips: list[Group]


def of_class(tx: Tx, class_id: int) -> ClassLevels:
    klass, students = classes.get(tx, class_id), {player.id: player for player in players.students(tx, class_id)}
    profiles = {p.id: Profile.of(peek(tx, p).knowledge, set_topic(klass, p)) for p in students.values()}
    return ClassLevels(klass, students, profiles, groups_of(profiles))


def move(tx: Tx, request: Request, user_ids: Collection[int], skill: Skill) -> list[Player]:
    """Their level goes on from there by itself."""
    assert skill.topic
    chosen = students_among(tx, request, user_ids)
    for player in chosen:
        moved, start = TeachersMove(tx.now, _today(tx, player), skill.topic, skill.step), levels.start_of(tx, player.id)
        levels.save(tx, player, peek(tx, player).but(moves=(moved,)).after([]), start.but(moves=(*start.moves, moved)))
        tx.change(player, deck=None)
    return chosen


def pin(tx: Tx, request: Request, user_ids: Collection[int], deck: str | None) -> list[Player]:
    """To a built-in deck. None frees them."""
    chosen = students_among(tx, request, user_ids)
    for player in chosen:
        tx.change(player, deck=deck)
    return chosen


def set_practice(tx: Tx, request: Request, user_ids: Collection[int], slip: Slip) -> dict[int, bool]:
    """For those who still make this slip. Returns whether it is the next that each of them gets."""
    is_next = {}
    for player in students_among(tx, request, user_ids):
        learner = current(tx, player)
        if examples := [each.card for habit in learner.knowledge.habits if habit.slip is slip for each in habit.made]:
            cards = cards_for(slip, examples, Random(player.id))
            waiting = tuple(dict.fromkeys([*learner.set_by_teacher, cards]))
            levels.save(tx, player, learner.but(set_by_teacher=waiting))
            is_next[player.id] = waiting[0] == cards
    return is_next
