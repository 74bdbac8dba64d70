"""A teacher's settings for one student, or a pair."""

from typing import Any, NamedTuple

from bot.rules.games.outcomes import Ending
from bot.rules.refusal import Refusal
from bot.rules.tournaments.entries import Bench, has_a_round_left
from bot.rules.tournaments.state import Format, Stage
from bot.transactions.classes import roster
from bot.transactions.classes.roster import Person, Request, class_of
from bot.transactions.learning import decks
from bot.transactions.matches import invitations, play
from bot.transactions.tournaments.tournaments import EntryChange, change_entry
from db import Class, Player, Tx, matches, players, practice, tournaments


class Student(NamedTuple):
    player: Player
    benched: bool
    apart_from: list[Player]


def _describe(tx: Tx, klass: Class, chosen: list[Player]) -> list[Student]:
    everyone = players.of_class(tx, klass.id)
    apart = players.kept_apart(tx, klass)
    return [
        Student(
            player,
            players.benched(tx, klass, player.user_id),
            [everyone[other] for pair in apart if player.id in pair for other in pair - {player.id}],
        )
        for player in chosen
    ]


def of_class(tx: Tx, request: Request) -> list[Student]:
    klass = class_of(tx, request)
    return _describe(tx, klass, players.students(tx, klass.id))


def set_student(
    tx: Tx, request: Request, person: Person, bench: bool | None, /, **changes: Any
) -> tuple[Student, EntryChange | None]:
    """Also returns what a bench, or lifting one, did in a tournament."""
    klass = class_of(tx, request)
    player = roster.enrol(tx, klass, person)
    change = None
    if changes.get("deck"):
        changes["deck"] = decks.named(tx, klass, changes["deck"]).name
    adjust(tx, player, **changes)
    if bench is not None and bench != players.benched(tx, klass, player.user_id):
        players.set_bench(tx, klass, player.user_id, bench)
        change = change_entry(tx, tournaments.live(tx, klass.id), player, Bench(player.id, bench))
    if bench:
        end_casual_play(tx, player)
    return _describe(tx, klass, [player])[0], change


def adjust(tx: Tx, player: Player, **changes: Any) -> None:
    had_time, had_easier = player.extra_time, tx.now < player.easier_until
    tx.change(player, **changes)
    play.adjust_for(tx, player, had_time, had_easier)
    if had_easier and tx.now >= player.easier_until and (run := practice.of_player(tx, player)):
        tx.change(run, state=run.state.but(easier=()))


def end_casual_play(tx: Tx, player: Player) -> None:
    invitations.forget(tx, player.class_id, player.user_id)
    if match := matches.of_player(tx, player.id):
        play.stop(tx, match, Ending.WITHDRAWN)


class Meeting(NamedTuple):
    """How two students may be together although they are now kept apart."""

    match_id: int | None
    in_a_knockout: bool


def keep_apart(tx: Tx, request: Request, first: Person, second: Person, on: bool) -> Meeting:
    if first.user_id == second.user_id:
        raise Refusal("Choose two different students.")
    klass = class_of(tx, request)
    pair = [roster.enrol(tx, klass, person) for person in (first, second)]
    players.set_apart(tx, klass, (first.user_id, second.user_id), on)
    match = matches.of_player(tx, pair[0].id)
    together = match.id if match and match.seat_of(second.user_id) is not None else None
    tournament = tournaments.live(tx, klass.id)
    knockout = tournament and tournament.state.format is Format.KNOCKOUT and tournament.state.stage is Stage.RUNNING
    both_in = tournament and all(has_a_round_left(tournament.state, player.id) for player in pair)
    return Meeting(together, bool(knockout and both_in and not together))
