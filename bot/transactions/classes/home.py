"""What matters to one person at this moment, for their home screen and its forms."""

from collections.abc import Mapping
from typing import NamedTuple

from bot.rules.tournaments.entries import Join
from bot.rules.tournaments.machine import why_not
from bot.rules.tournaments.standings import is_knocked_out
from bot.rules.tournaments.state import Stage, Status, Tournament
from bot.transactions.classes import class_now, roster
from bot.transactions.classes.class_now import ClassNow
from bot.transactions.classes.roster import Request, class_of
from bot.transactions.homework import homework_grades
from bot.transactions.homework.homework_grades import Task
from bot.transactions.learning import decks
from bot.transactions.sheets import checks
from db import Homework, Tx, classes, homework, matches, outbox, players, sheets, tournaments
from db.classes import HomeworkDraft
from db.events import Hello
from db.sheets import Starter


class Moment(NamedTuple):
    paused: bool
    zone_chosen: bool
    in_match: bool
    busy: bool  # in one that will not give way to another
    holiday_until: float | None
    tasks: list[Task]
    homework: Homework | None  # set now, or else next week's
    homework_on_holiday: bool
    has_set_homework: bool
    tournament_id: int | None
    signing_up: bool
    joined: bool
    can_join: bool
    left_out: bool  # they joined for a round that will not now be played
    knocked_out: bool
    benched: bool
    starter_id: int | None  # under way
    check_id: int | None  # that they have yet to finish
    class_now: ClassNow | None  # for a teacher


def moment(tx: Tx, request: Request) -> Moment:
    klass = class_of(tx, request)
    player = roster.player_of(tx, request)
    tournament = tournaments.live(tx, klass.id)
    work = homework.current(tx, klass.id)
    benched = players.benched(tx, klass, request.person.user_id)
    starter = sheets.live_starter(tx, klass.id)
    joining = Join(player.id if player else 0, players.fingerprint(klass, request.person.user_id))
    return Moment(
        paused=bool(klass.paused),
        zone_chosen=klass.zone is not None,
        in_match=bool(player and matches.of_player(tx, player.id)),
        busy=matches.is_playing(tx, klass.id, request.person.user_id),
        holiday_until=klass.holiday_until if tx.now < klass.holiday_until else None,
        tasks=homework_grades.tasks_of(tx, klass, player),
        homework=work,
        homework_on_holiday=bool(work and work.waiting and klass.holiday_until > work.not_before),
        has_set_homework=bool(work or homework.latest(tx, klass.id, 1)),
        tournament_id=tournament.id if tournament else None,
        signing_up=bool(tournament and tournament.state.stage is Stage.SIGN_UP),
        joined=bool(tournament and player and tournament.state.entrants.get(player.id) is Status.IN),
        can_join=bool(tournament and not benched and why_not(tournament.state, joining) is None),
        left_out=bool(
            tournament and player and tournament.state.last_round and not tournament.state.pairing_of(player.id)
        ),
        knocked_out=bool(tournament and player and is_knocked_out(tournament.state, player.id)),
        benched=benched,
        starter_id=starter.id if starter else None,
        check_id=checks.to_take(tx, klass, player),
        class_now=class_now.of_class(tx, request) if request.person.teaches(klass) else None,
    )


class LastChoices(NamedTuple):
    tournament: Tournament | None
    homework: HomeworkDraft | None
    own_decks: list[str]
    class_deck: str | None
    starter: Starter | None


def last_choices(tx: Tx, request: Request) -> LastChoices:
    klass = class_of(tx, request)
    last = tournaments.newest(tx, klass.id)
    own = list(decks.own(tx, request))
    was_set = next((HomeworkDraft(work.assignment) for work in homework.latest(tx, klass.id, 1)), None)
    return LastChoices(
        last.state if last else None,
        klass.homework_draft or was_set,
        own,
        klass.deck,
        sheets.latest_starter(tx, klass.id),
    )


def greet(tx: Tx, channels: Mapping[int, int]) -> None:
    """`channels` has one for each server. Only those that are new to us are greeted."""
    for guild_id, channel_id in channels.items():
        if not classes.in_guild(tx, guild_id):
            outbox.send(tx, classes.at(tx, guild_id, 0).id, channel_id, Hello())
