"""What teachers and students do to a tournament. Its rounds then run by themselves."""

import secrets
from math import ceil
from typing import NamedTuple

from bot.rules.game import Ending, Outcome
from bot.rules.games import AnyOptions
from bot.rules.refusal import Refusal
from bot.rules.tournament import (
    BREAK,
    MOST_ENTRANTS,
    SHORTEST_ROUND,
    Format,
    Pairing,
    Stage,
    Status,
    Tournament,
    rounds_for,
    rounds_that_fit,
    send_through,
    verdict_on,
)
from bot.runner import invitations, play, roster, rounds
from bot.runner.roster import Request, class_of
from db import classes, matches, players, timers, tournaments
from db.classes import Class
from db.matches import Match
from db.players import Player
from db.timers import Job
from db.tournaments import TournamentRow
from db.tx import Tx

LOOK_FOR_SIGN_UP = 30


class View(NamedTuple):
    """All that is needed to draw a tournament."""

    tournament: TournamentRow
    klass: Class
    players: dict[int, Player]
    matches: dict[int, Match]  # those still being played


def to_draw(tx: Tx, tournament_id: int) -> View | None:
    tournament = tournaments.get(tx, tournament_id)
    if tournament is None:
        return None
    if tournament.state.stage is Stage.SIGN_UP:
        # Discord does not tell us when a message is deleted. So draw it again, less often as it gets older.
        again = max(LOOK_FOR_SIGN_UP, (tx.now - tournament.opened) / 10)
        timers.put(tx, Job.STANDINGS, tournament.id, tournament.class_id, tx.now + again)
    return _view(tx, tournament)


def bring_back(tx: Tx, request: Request) -> None:
    """Post the class's sign-up or standings again, if someone has deleted them."""
    if tournament := tournaments.live(tx, class_of(tx, request).id):
        timers.put(tx, Job.STANDINGS, tournament.id, tournament.class_id)


def _view(tx: Tx, tournament: TournamentRow) -> View:
    live = {match.id: match for match in matches.live(tx, tournament.class_id)}
    return View(tournament, classes.get(tx, tournament.class_id), players.of_class(tx, tournament.class_id), live)


def latest(tx: Tx, request: Request, tournament_id: int | None = None) -> View:
    class_id = class_of(tx, request).id
    if tournament_id:
        tournament = tournaments.get(tx, tournament_id)
    else:
        tournament = tournaments.live(tx, class_id) or tournaments.last_played(tx, class_id)
    if tournament is None or tournament.class_id != class_id:
        raise Refusal("This class has no tournament to show. A teacher opens one with `/tournament open`.")
    return _view(tx, tournament)


def _live(tx: Tx, klass: Class, tournament_id: int | None = None) -> TournamentRow:
    tournament = tournaments.live(tx, klass.id)
    if tournament is None or tournament_id not in (None, tournament.id):
        raise Refusal("That tournament is over." if tournament_id else "This class has no tournament open.")
    return tournament


def open_sign_up(
    tx: Tx, request: Request, options: AnyOptions, format: Format, planned: int | None, minutes: int | None
) -> View:
    klass = class_of(tx, request)
    if running := tournaments.live(tx, klass.id):
        raise Refusal(
            f"This class already has a tournament, in <#{running.channel_id}>. If its message was deleted, "
            "I am posting it again. `/tournament end` finishes it."
        )
    if planned and format is Format.KNOCKOUT:
        raise Refusal("A knockout takes as many rounds as its players need. Leave out `rounds`.")
    state = Tournament(secrets.randbits(40), invitations.checked(tx, klass, options), format, planned, minutes)
    tournament = tournaments.create(
        tx, state, class_id=klass.id, channel_id=request.channel_id, home_id=request.home_id
    )
    timers.put(tx, Job.STANDINGS, tournament.id, klass.id, tx.now + play.REPLY_WITHIN)
    return _view(tx, tournament)


def posted(tx: Tx, tournament_id: int, /, **where: int | None) -> None:
    if tournament := tournaments.get(tx, tournament_id):
        tx.change(tournament, **where)


def join(tx: Tx, request: Request, tournament_id: int | None) -> Tournament:
    klass = class_of(tx, request)
    tournament = _live(tx, klass, tournament_id)
    state = tournament.state
    roster.check_not_benched(tx, klass, request.person.user_id)
    player = roster.enrol(tx, klass, request.person)
    status, match = state.entrants.get(player.id), matches.of_player(tx, player.id)
    if status is Status.IN and match and match.tournament_id == tournament.id:
        raise Refusal(f"You are already in, and your match is waiting in <#{match.place.channel_id}>.")
    if players.fingerprint(klass, player.user_id) in state.barred:
        raise Refusal("Your teacher has taken you out of this tournament. Please talk to them.")
    if state.stage is Stage.RUNNING and not _can_be_paired(state, player.id):
        kind = "knockout" if state.format is Format.KNOCKOUT else "tournament"
        raise Refusal(f"This {kind} has no round left for you. Try `/practice`, or challenge a classmate.")
    if status is Status.IN:
        raise Refusal("You are already in. I will ping you when your table is ready.")
    if status is None and len(state.entrants) >= MOST_ENTRANTS:
        raise Refusal(f"This tournament is full, at {MOST_ENTRANTS} players.")
    state.entrants[player.id] = Status.IN
    if player.teacher:
        state.teachers.add(player.id)
    rounds.save(tx, tournament)
    return state


def _can_be_paired(state: Tournament, player: int) -> bool:
    if len(state.rounds) == state.planned:
        return False
    if state.format is Format.SWISS:
        return True
    if not state.rounds:
        return player in state.present
    return any(player in p.players and (p.verdict is None or p.through == player) for p in state.rounds[-1])


def leave(tx: Tx, request: Request, tournament_id: int | None) -> None:
    """A match under way is played on, so a slip of the thumb loses nothing."""
    tournament, player = _live(tx, class_of(tx, request), tournament_id), roster.player_of(tx, request)
    if player is None or tournament.state.entrants.get(player.id) not in (Status.IN, Status.PARKED):
        raise Refusal("You are not in this tournament.")
    if tournament.state.stage is Stage.SIGN_UP:
        del tournament.state.entrants[player.id]
    else:
        tournament.state.entrants[player.id] = Status.LEFT
    rounds.save(tx, tournament)


def take_out(tx: Tx, player: Player, status: Status, ending: Ending = Ending.CORRECTED) -> None:
    """Take a player out of their class's tournament, giving any match under way to their opponent."""
    tournament = tournaments.live(tx, player.class_id)
    if tournament is None or player.id not in tournament.state.entrants:
        return
    if tournament.state.entrants[player.id] is not Status.REMOVED:
        tournament.state.entrants[player.id] = status
    match = matches.of_player(tx, player.id)
    if match and match.tournament_id == tournament.id:
        rivals = [seat for seat, participant in match.participants.items() if participant.player_id != player.id]
        play.award(tx, match, Outcome(ending, rivals[0]) if rivals else Outcome(Ending.WITHDRAWN))
    rounds.save(tx, tournament)


def remove(tx: Tx, request: Request, user_id: int, undo: bool) -> None:
    klass = class_of(tx, request)
    tournament, player = _live(tx, klass), players.find(tx, klass.id, user_id)
    state, fingerprint = tournament.state, players.fingerprint(klass, user_id)
    status = state.entrants.get(player.id) if player else None
    if status is None and fingerprint not in state.barred:
        raise Refusal("That person is not in this tournament.")
    (state.barred.discard if undo else state.barred.add)(fingerprint)
    if player and undo and status is Status.REMOVED:
        state.entrants[player.id] = Status.LEFT
    rounds.save(tx, tournament)
    if player and not undo:
        take_out(tx, player, Status.REMOVED)


def start(tx: Tx, request: Request, tournament_id: int | None, minutes: int | None) -> Tournament:
    klass = class_of(tx, request)
    tournament = _live(tx, klass, tournament_id)
    state, field = tournament.state, len(tournament.state.present)
    if state.stage is not Stage.SIGN_UP:
        raise Refusal("The tournament has already started. Its rounds follow by themselves.")
    if klass.paused:
        raise Refusal("The class is paused. Use `/class resume` first.")
    if field < 2:
        raise Refusal("A tournament needs at least two players. Ask the class to press Join.")
    state.minutes = minutes or state.minutes
    stretch = rounds.stretch(tx, tournament, state.present)
    state.planned = rounds_for(state, field, stretch)
    if state.minutes and rounds_that_fit(state.minutes, SHORTEST_ROUND * stretch) < state.planned:
        needed = ceil((state.planned * (SHORTEST_ROUND * stretch + BREAK) - BREAK) / 60)
        raise Refusal(
            f"These {field} players need at least {needed} minutes in this format, counting any extra time. "
            f"Use `/tournament start minutes: {needed}`, or more."
        )
    state.stage, state.next_round = Stage.RUNNING, 0
    rounds.save(tx, tournament)
    timers.put(tx, Job.ROUND, tournament.id, klass.id)
    return state


def end(tx: Tx, request: Request) -> Tournament:
    tournament = _live(tx, class_of(tx, request))
    rounds.finish(tx, tournament, "The teacher ended it early.")
    return tournament.state


class Correction(NamedTuple):
    round: int
    moved_on: bool  # a knockout had already paired a later round
    over: bool


def correct(tx: Tx, request: Request, user_id: int, number: int | None, result: str) -> Correction:
    tournament = tournaments.last_played(tx, class_of(tx, request).id)
    if tournament is None:
        raise Refusal("This class has no tournament result to correct yet.")
    state, player = tournament.state, players.find(tx, tournament.class_id, user_id)
    rounds.gather_results(tx, tournament)
    played: dict[int, Pairing] = {
        n: pairing
        for n, round_ in enumerate(state.rounds, 1)
        for pairing in round_
        if player and player.id in pairing.players and len(pairing.players) == 2
    }
    number = number or max((n for n, pairing in played.items() if pairing.verdict), default=0)
    if played and not number:
        raise Refusal(f"That person's match is still being played. To decide it now, add `round: {max(played)}`.")
    if player is None or number not in played:
        raise Refusal("That person had no match in that round. `/tournament standings` shows the rounds.")
    pairing = played[number]
    seat = pairing.players.index(player.id)
    winner = {"win": seat, "loss": 1 - seat}.get(result)
    outcome = Outcome(Ending.VOIDED) if result == "void" else Outcome(Ending.CORRECTED, winner)
    if pairing.match_id and (match := matches.get(tx, pairing.match_id)):
        play.award(tx, match, outcome)
        rounds.gather_results(tx, tournament)
    pairing.verdict = verdict_on(outcome)
    moved_on = state.format is Format.KNOCKOUT and number < len(state.rounds)
    if state.format is Format.KNOCKOUT and not moved_on:
        send_through(state, pairing)
        if pairing.through and state.entrants[pairing.through] is Status.PARKED:
            state.entrants[pairing.through] = Status.IN
    rounds.save(tx, tournament)
    return Correction(number, moved_on, tournament.ended is not None)
