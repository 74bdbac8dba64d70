"""Taking a student to another class in the server."""

from random import Random
from typing import NamedTuple

import db.levels
from bot.rules.aliases import new_alias
from bot.rules.homework.grades import Done
from bot.rules.learning.learner import Learner
from bot.rules.refusal import Refusal
from bot.transactions.classes import roster
from bot.transactions.classes.roster import Person, Request, class_of
from bot.transactions.learning import decks, levels
from bot.transactions.matches import invitations
from bot.transactions.reports import progress, weeks
from db import Class, Naming, Player, Tx, classes, erasing, homework, matches, moving, players, tournaments


class Moved(NamedTuple):
    player: Player
    to: Class
    lost_pin: str | None  # a deck that only the old class has


def move(tx: Tx, request: Request, student: Person, channel_id: int) -> Moved:
    here, there = class_of(tx, request), classes.at(tx, request.guild_id, channel_id)
    old = _checked(tx, request, student, here, there)
    _take_up_old_row(tx, there, old, student)
    new = roster.enrol(tx, there, student)
    _hand_over(tx, here, old, there, new)
    _carry_rulings(tx, here, there, student.user_id)
    invitations.forget(tx, here.id, student.user_id)
    weeks.begin(tx, there, [new], channel_id, practice=True)
    if here.naming is Naming.ALIASES:  # or the same points under their name would give that alias away
        tx.change(new, alias_changed=tx.now)
    return Moved(new, there, old.deck if old.deck != new.deck else None)


def _hand_over(tx: Tx, here: Class, old: Player, there: Class, new: Player) -> None:
    learner = _better_known(levels.peek(tx, old.id), levels.peek(tx, new.id))
    carried = (*new.carried, *progress.to_carry(tx, here, old))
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
    moving.move(tx, old, new)
    db.levels.save(tx, new, learner)


def _better_known(leaving: Learner, already_there: Learner) -> Learner:
    """If they have played in both classes. It must not take in either's answers a second time."""
    keep = (
        leaving
        if leaving.knowledge.placed or leaving.knowledge.cards >= already_there.knowledge.cards
        else already_there
    )
    return keep.but(seen_up_to=max(leaving.seen_up_to, already_there.seen_up_to))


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


def _take_up_old_row(tx: Tx, there: Class, leaving: Player, student: Person) -> None:
    """A student who is moved back gets their marks back, and owes no homework from while they were away."""
    left = next((row for row in players.earlier_rows(tx, leaving) if row.class_id == there.id), None)
    since = players.find(tx, there.id, student.user_id)  # if they have played there meanwhile
    if left is None or (since and _busy(tx, there, since)):
        return
    for work in homework.due_between(tx, there.id, left.moved, tx.now):
        done = homework.done_by(tx, left.id, [work.id]).get(work.id, Done())
        homework.save_done(tx, left.id, work.id, done.but(excused=True))
    if since:
        _hand_over(tx, there, since, there, left)
    alias = new_alias(players.aliases(tx, there.id), Random())
    tx.change(left, user_id=student.user_id, alias=alias, moved_to=None, moved=0)


def _busy(tx: Tx, klass: Class, player: Player) -> str | None:
    tournament = tournaments.live(tx, klass.id)
    if tournament and player.id in tournament.state.entrants:
        return "They have joined this class's tournament. Move them once it is over."
    if match := matches.of_player(tx, player.id):
        return f"They are playing Match {match.id}. Move them once it is over, or end it with `/class stop`."
    return None


def _carry_rulings(tx: Tx, here: Class, there: Class, user_id: int) -> None:
    """A bench, and who they are kept apart from, in case that student follows them."""
    if players.benched(tx, here, user_id):
        players.set_bench(tx, there, user_id, True)
        players.set_bench(tx, here, user_id, False)
    known = {*players.user_ids(tx, here.id).values(), *players.user_ids(tx, there.id).values()}
    for pair in players.apart_among(tx, here, known):
        if user_id in pair:
            players.set_apart(tx, there, pair, True)
