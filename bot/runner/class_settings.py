"""A teacher's settings for a class and its students."""

from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from bot.rules.game import Ending
from bot.rules.refusal import Refusal
from bot.rules.tournament.entries import Bench
from bot.runner import deck_library, invitations, play, roster, set_work, weeks
from bot.runner.roster import Person, Request, class_of
from bot.runner.tournaments import Change, change_entry
from db import classes, matches, players, timers, tournaments
from db.classes import Class, Naming
from db.players import Player
from db.timers import Job
from db.tx import Tx
from db.weeks import Week


class Settings(NamedTuple):
    klass: Class
    zone: ZoneInfo
    deck: str | None
    pinned: int  # students
    week: Week | None


def configure(tx: Tx, request: Request, /, **changes: Any) -> Settings:
    klass = class_of(tx, request)
    if changes.get("deck"):
        changes["deck"] = deck_library.named(tx, klass, changes["deck"]).name
    if "clocks" in changes:
        changes["clocks"] = {game: s for game, s in (klass.clocks | changes["clocks"]).items() if s is not None}
    if channel_id := changes.get("post_channel_id"):
        owner = classes.at(tx, request.guild_id, channel_id)
        if owner.channel_id and owner.id != klass.id:
            raise Refusal("That channel belongs to another class. Choose one that this class uses.")
    if changes.get("naming") is Naming.ALIASES and klass.naming is not Naming.ALIASES:
        changes["aliases_since"] = tx.now
    if "holiday_weeks" in changes:
        set_work.take_holiday(tx, klass.id, changes["holiday_weeks"])
    if "zone" in changes:
        set_work.change_zone(tx, klass.id, tx.zone(klass.zone), tx.zone(changes["zone"]))
    weeks.reschedule(tx, klass, **changes)
    if changes.get("staff_channel_id"):
        timers.put(tx, Job.NOTICES, klass.id, klass.id)
    deck = deck_library.first_of(tx, klass).title if klass.deck else None
    pinned = sum(player.deck is not None for player in players.students(tx, klass.id))
    return Settings(klass, tx.zone(klass.zone), deck, pinned, weeks.current(tx, klass))


class Student(NamedTuple):
    player: Player
    benched: bool
    apart_from: list[Player]


def _describe(tx: Tx, klass: Class, chosen: list[Player]) -> list[Student]:
    everyone, apart = players.of_class(tx, klass.id), players.kept_apart(tx, klass)
    return [
        Student(
            player,
            players.benched(tx, klass, player.user_id),
            [everyone[other] for pair in apart if player.id in pair for other in pair - {player.id}],
        )
        for player in chosen
    ]


def students(tx: Tx, request: Request) -> list[Student]:
    klass = class_of(tx, request)
    return _describe(tx, klass, players.students(tx, klass.id))


def set_student(
    tx: Tx, request: Request, person: Person, bench: bool | None, /, **changes: Any
) -> tuple[Student, Change | None]:
    """Also returns what a bench, or lifting one, did in a tournament."""
    klass = class_of(tx, request)
    player, change = roster.enrol(tx, klass, person), None
    if changes.get("deck"):
        changes["deck"] = deck_library.named(tx, klass, changes["deck"]).name
    tx.change(player, **changes)
    if bench is not None and bench != players.benched(tx, klass, player.user_id):
        players.set_bench(tx, klass, player.user_id, bench)
        change = change_entry(tx, tournaments.live(tx, klass.id), player, Bench(player.id, bench))
    if bench:
        end_casual_play(tx, player)
    return _describe(tx, klass, [player])[0], change


def end_casual_play(tx: Tx, player: Player) -> None:
    invitations.forget(tx, player.class_id, player.user_id)
    if match := matches.of_player(tx, player.id):
        play.stop(tx, match, Ending.WITHDRAWN)


def keep_apart(tx: Tx, request: Request, first: Person, second: Person, on: bool) -> None:
    if first.user_id == second.user_id:
        raise Refusal("Choose two different students.")
    klass = class_of(tx, request)
    players.set_apart(tx, klass, [roster.enrol(tx, klass, person) for person in (first, second)], on)
