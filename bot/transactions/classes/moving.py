"""Taking a student to another class in the server."""

import math
from random import Random
from typing import NamedTuple

import db.progress
from bot.rules.aliases import new_alias
from bot.rules.refusal import Refusal
from bot.transactions.classes import roster
from bot.transactions.classes.roster import Person, Request, class_of
from bot.transactions.homework import homework_grades
from bot.transactions.learning import decks, levels
from bot.transactions.matches import invitations, play
from bot.transactions.reports import progress, weeks
from db import Class, Naming, Player, Tx, attempts, classes, erasing, homework, matches, moving, players, tournaments


class Moved(NamedTuple):
    player: Player
    to: Class
    lost_pin: str | None  # a deck that only the old class has
    term_ended: bool  # the new class's term began after some of their answers


def move(tx: Tx, request: Request, student: Person, channel_id: int) -> Moved:
    here, there = class_of(tx, request), classes.at(tx, request.guild_id, channel_id)
    old = _checked(tx, request, student, here, there)
    left = _take_up_old_row(tx, there, old, student)
    new = roster.enrol(tx, there, student)
    tx.change(new, joined=new.joined if left else tx.now)
    term_ended = attempts.last_played(tx, old.id, there.term_began) is not None
    _hand_over(tx, here, old, there, new, since=there.term_began if term_ended else 0)
    _excuse_from_homework(tx, new, away_since=left or 0)
    _carry_rulings(tx, here, there, student.user_id)
    invitations.forget(tx, here.id, student.user_id)
    weeks.take_in(tx, there, new, channel_id, weeks.current(tx, here))
    if here.naming is Naming.ALIASES:  # or the same points under their name would give that alias away
        tx.change(new, alias_changed=tx.now)
    return Moved(new, there, old.deck if old.deck != new.deck else None, term_ended)


def _excuse_from_homework(tx: Tx, player: Player, away_since: float) -> None:
    """From whatever was set, or fell due, while they were not in the class."""
    missed = [
        work
        for work in homework.due_between(tx, player.class_id, max(away_since, player.joined), math.inf)
        if work.starts >= away_since or work.due <= tx.now
    ]
    grades = homework_grades.grades_of(tx, player, missed)
    for work in missed:
        homework_grades.set_excused(tx, player, work, grades[work.id], True)


def _hand_over(tx: Tx, here: Class, old: Player, there: Class, new: Player, since: float = 0) -> None:
    """What they did before `since` is an earlier term in the new class, so only its summary goes with them."""
    if since:
        db.progress.keep_term(tx, old, progress.up_to(tx, old, since))
    carried = (*new.carried, *progress.to_carry(tx, here, old, since))
    tx.change(
        new,
        real_name=old.real_name or new.real_name,
        extra_time=new.extra_time if old.extra_time == 1 else old.extra_time,
        deck=old.deck if old.deck and decks.find(tx, there, old.deck) else new.deck,
        told=old.told or new.told,
        words=old.words or new.words,
        hidden=old.hidden,
        uses_alias=old.uses_alias or new.uses_alias,
        easier_until=old.easier_until,
        carried=tuple(each for each in carried if (each.row, each.term) != (new.id, there.term)),
    )
    levels.merge(tx, old, new, since)
    moving.move(tx, old, new, since)


def _checked(tx: Tx, request: Request, student: Person, here: Class, there: Class) -> Player:
    if here.id == there.id:
        raise Refusal("That channel is in this same class. `/class separate` makes a channel a class of its own.")
    if not request.person.teaches(there):
        raise Refusal("You must be a teacher of both classes to move a student between them.")
    player = players.find(tx, here.id, student.user_id)
    if player is None or not player.student:
        raise Refusal("That person is not a student of this class. Use the command in the class that they are leaving.")
    if reason := _busy(tx, here, player):
        raise Refusal(reason)
    if erasing.under_way(tx, here.id) or erasing.under_way(tx, there.id):
        raise Refusal("I am still deleting old answers in one of the two classes. Try again in a minute.")
    return player


def _take_up_old_row(tx: Tx, there: Class, leaving: Player, student: Person) -> float | None:
    """A student who is moved back gets their marks back. Returns when they left."""
    row = next((row for row in players.earlier_rows(tx, leaving) if row.class_id == there.id), None)
    since = players.find(tx, there.id, student.user_id)  # if they have played there meanwhile
    if row is None or (since and _busy(tx, there, since)):
        return None
    left = row.moved
    if attempts.last_played(tx, row.id, left):  # the term that ended for them when they left is still going on here
        db.progress.drop_term(tx, leaving, left)
    if since:
        _hand_over(tx, there, since, there, row)
    alias = new_alias(players.aliases(tx, there.id), Random())
    tx.change(row, user_id=student.user_id, alias=alias, moved_to=None, moved=0)
    return left


def _busy(tx: Tx, klass: Class, player: Player) -> str | None:
    tournament = tournaments.live(tx, klass.id)
    if tournament and player.id in tournament.state.entrants:
        return "They have joined this class's tournament. Move them once it is over."
    for match in play.make_way(tx, filter(None, [matches.of_player(tx, player.id)])):
        return f"They are playing Match {match.id}. Move them once it is over, or end it with `/class stop`."
    return None


def _carry_rulings(tx: Tx, here: Class, there: Class, user_id: int) -> None:
    """A bench, and who they are kept apart from, in case that student follows them."""
    if players.benched(tx, here, user_id):
        players.set_bench(tx, there, user_id, True)
    known = {*players.user_ids(tx, here.id).values(), *players.user_ids(tx, there.id).values()}
    for pair in players.apart_among(tx, here, known):
        if user_id in pair:
            players.set_apart(tx, there, pair, True)
