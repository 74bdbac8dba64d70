"""Who is asking, which class they are in, and whether they may play."""

from collections.abc import Container, Iterable
from random import Random
from typing import NamedTuple
from zoneinfo import ZoneInfo

from bot.rules.aliases import new_alias
from bot.rules.refusal import Refusal
from db import Class, Player, Tx, classes, matches, players

PAUSED = "Your teacher has paused the class. Everything is kept, and play goes on when they resume."
BENCHED = "Your teacher has asked you to sit out for now. Please talk to them."


class Person(NamedTuple):
    user_id: int
    name: str
    manager: bool  # has Manage Server
    role_ids: frozenset[int]

    def teaches(self, klass: Class) -> bool:
        return self.manager or klass.teacher_role_id in self.role_ids


class Request(NamedTuple):
    """One interaction: who made it, and where."""

    id: int
    person: Person
    guild_id: int
    channel_id: int
    home_id: int  # the channel, or a thread's parent
    threads: bool  # whether the bot could open a thread here


def class_of(tx: Tx, request: Request) -> Class:
    return classes.at(tx, request.guild_id, request.home_id)


def zone_of(tx: Tx, request: Request) -> ZoneInfo:
    return tx.zone(class_of(tx, request).zone)


def is_teacher(tx: Tx, request: Request) -> bool:
    return request.person.teaches(class_of(tx, request))


def player_of(tx: Tx, request: Request) -> Player | None:
    return players.find(tx, class_of(tx, request).id, request.person.user_id)


def everyone(tx: Tx, request: Request) -> dict[int, Player]:
    return players.of_class(tx, class_of(tx, request).id)


def students_among(tx: Tx, request: Request, user_ids: Container[int | None]) -> list[Player]:
    return [player for player in players.students(tx, class_of(tx, request).id) if player.user_id in user_ids]


def enrol(tx: Tx, klass: Class, person: Person) -> Player:
    player = players.find(tx, klass.id, person.user_id)
    if player is None:
        alias = new_alias(players.aliases(tx, klass.id), Random())
        hidden = any(other.hidden for other in players.on_server(tx, klass.guild_id, person.user_id))
        player = tx.create(
            Player,
            class_id=klass.id,
            user_id=person.user_id,
            name=person.name,
            alias=alias,
            hidden=hidden,
            joined=tx.now,
        )
    refresh(tx, klass, player, person)
    return player


def refresh(tx: Tx, klass: Class, player: Player, person: Person) -> None:
    """With no members intent, an interaction is our only news of a name or a role."""
    if player.gone or (player.name, player.teacher) != (person.name, person.teaches(klass)):
        tx.change(player, name=person.name, teacher=person.teaches(klass), gone=False)


def check_not_benched(tx: Tx, klass: Class, user_id: int) -> None:
    if players.benched(tx, klass, user_id):
        raise Refusal(BENCHED)


def enrol_to_play(tx: Tx, klass: Class, person: Person) -> Player:
    if klass.paused:
        raise Refusal(PAUSED)
    check_not_benched(tx, klass, person.user_id)
    player = enrol(tx, klass, person)
    if matches.is_playing(tx, klass.id, person.user_id):
        raise Refusal("You are already in a match. `/board` brings it back, and `/resign` ends it.")
    return player


def check_can_meet(tx: Tx, klass: Class, user_ids: Iterable[int]) -> None:
    """One refusal for every reason, so that it gives away no bench and no pair kept apart."""
    user_ids = list(user_ids)
    if (
        any(players.benched(tx, klass, user_id) for user_id in user_ids)
        or any(matches.is_playing(tx, klass.id, user_id) for user_id in user_ids)
        or players.apart_among(tx, klass, user_ids)
    ):
        raise Refusal("Someone in that match is not free to play right now. Try another classmate.")


def me(tx: Tx, request: Request) -> Player:
    player = player_of(tx, request)
    if player is None:
        raise Refusal("You have not played in this class yet. Type `/help`, and pick a game or tap **Practise**.")
    return player


def my_rows(tx: Tx, request: Request) -> list[Player]:
    """This person's roster rows in every class on the server."""
    rows = players.on_server(tx, request.guild_id, request.person.user_id)
    if not rows:
        raise Refusal("Math Club has nothing stored about you on this server.")
    return rows


def student(tx: Tx, request: Request, who: str) -> Player:
    """By Discord id, mention, or a name that only one person on the roster has."""
    wanted = who.strip().strip("<@!>").casefold()
    everyone = players.of_class(tx, class_of(tx, request).id).values()
    found = [p for p in everyone if p.user_id and wanted in (str(p.user_id), p.name.casefold(), p.known_as.casefold())]
    if len(found) != 1:
        raise Refusal("I cannot tell who on this class's roster that is. They may not have played here yet.")
    return found[0]
