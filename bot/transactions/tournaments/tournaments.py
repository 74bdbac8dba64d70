"""What teachers and students do to a tournament. Its rounds then run by themselves."""

import secrets
from collections.abc import Mapping
from itertools import groupby
from math import comb
from typing import NamedTuple

from bot.rules import games
from bot.rules.cards import OWN_LEVEL
from bot.rules.refusal import Refusal
from bot.rules.tournaments.controls import End, rounds_that_would_count
from bot.rules.tournaments.corrections import Correct, match_to_correct
from bot.rules.tournaments.entries import IncludePinned, Join, Remove, Withdraw, has_a_round_left
from bot.rules.tournaments.machine import Event
from bot.rules.tournaments.rounds import Start
from bot.rules.tournaments.standings import winners
from bot.rules.tournaments.state import Format, Pairing, Stage, Status, Tournament, Why
from bot.transactions.classes import roster
from bot.transactions.classes.roster import Request, class_of
from bot.transactions.matches import invitations, play
from bot.transactions.reports import periods
from bot.transactions.tournaments import rounds
from db import Class, Job, Match, Player, Tx, attempts, classes, matches, players, results, timers, tournaments
from db.tournaments import TournamentRow

LOOK_FOR_SIGN_UP = 30


class View(NamedTuple):
    """All that is needed to draw a tournament."""

    tournament: TournamentRow
    klass: Class
    players: dict[int, Player]
    matches: dict[int, Match]  # those still being played
    seconds_left: float | None


def to_draw(tx: Tx, tournament_id: int) -> View | None:
    tournament = tx.get(TournamentRow, tournament_id)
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
    roster = players.of_class(tx, tournament.class_id)
    return View(tournament, classes.get(tx, tournament.class_id), roster, live, rounds.seconds_left(tx, tournament))


def latest(tx: Tx, request: Request, tournament_id: int | None = None) -> View:
    class_id = class_of(tx, request).id
    if tournament_id:
        tournament = tx.get(TournamentRow, tournament_id)
    else:
        tournament = tournaments.live(tx, class_id) or tournaments.last_played(tx, class_id)
    if tournament is None or tournament.class_id != class_id:
        raise Refusal("This class has no tournament to show. A teacher starts one from `/help`.")
    return _view(tx, tournament)


def _live(tx: Tx, klass: Class, tournament_id: int | None = None) -> TournamentRow:
    tournament = tournaments.live(tx, klass.id)
    if tournament is None or tournament_id not in (None, tournament.id):
        raise Refusal("That tournament is over." if tournament_id else "This class has no tournament open.")
    return tournament


def check_none_open(tx: Tx, request: Request) -> None:
    """Call `bring_back` first, in case its message has gone."""
    if running := tournaments.live(tx, class_of(tx, request).id):
        raise Refusal(
            f"This class already has a tournament, in <#{running.channel_id}>. Type `/help` to start or end it."
        )


def open_sign_up(
    tx: Tx,
    request: Request,
    game: str,
    chosen: Mapping[str, object],
    format: Format,
    planned: int | None,
    minutes: int | None,
) -> View:
    klass = class_of(tx, request)
    check_none_open(tx, request)
    if planned and format is Format.KNOCKOUT:
        raise Refusal("A knockout takes as many rounds as its players need. Leave out `rounds`.")
    options = invitations.checked(tx, klass, games.OPTIONS[game].for_tournament(chosen), OWN_LEVEL)
    state = Tournament(
        secrets.randbits(40), options, format, planned, minutes, "best_of" not in chosen, paused=bool(klass.paused)
    )
    tournament = tx.create(
        TournamentRow,
        opened=tx.now,
        state=state,
        class_id=klass.id,
        channel_id=request.channel_id,
        home_id=request.home_id,
    )
    timers.put(tx, Job.STANDINGS, tournament.id, klass.id, tx.now + play.REPLY_WITHIN)
    return _view(tx, tournament)


def join(tx: Tx, request: Request, tournament_id: int | None) -> Tournament:
    klass = class_of(tx, request)
    tournament = _live(tx, klass, tournament_id)
    roster.check_not_benched(tx, klass, request.person.user_id)
    player = roster.enrol(tx, klass, request.person)
    match = matches.of_player(tx, player.id)
    if tournament.state.entrants.get(player.id) is Status.IN and match and match.tournament_id == tournament.id:
        raise Refusal(f"You are already in, and your match is waiting in <#{match.place.channel_id}>.")
    rounds.happen(tx, tournament, Join(player.id, players.fingerprint(klass, player.user_id), player.teacher))
    return tournament.state


def leave(tx: Tx, request: Request, tournament_id: int | None) -> None:
    player = roster.player_of(tx, request)
    rounds.happen(tx, _live(tx, class_of(tx, request), tournament_id), Withdraw(player.id if player else None))


def include_pinned(tx: Tx, request: Request, tournament_id: int) -> None:
    rounds.happen(tx, _live(tx, class_of(tx, request), tournament_id), IncludePinned())


class EntryChange(NamedTuple):
    """What taking a player out, or putting them back, did."""

    lost_match: bool = False
    playing: bool = False
    will_be_paired: bool = False
    still_lost: int | None = None  # a round whose match went to their opponent, and can no longer be played
    opponent_is_out: bool = False  # of their match in this round, which goes on if both are put back


def change_entry(tx: Tx, tournament: TournamentRow | None, player: Player | None, event: Event) -> EntryChange | None:
    """None if they are not an entrant."""
    if tournament is None:
        return None

    def at_a_table() -> bool:
        return player is not None and any(player.id in pairing.players for pairing in tournament.state.unfinished)

    was_playing = at_a_table()
    rounds.happen(tx, tournament, event)
    state = tournament.state
    if player is None or player.id not in state.entrants:
        return None
    paired = player.id in state.present and (state.stage is Stage.SIGN_UP or has_a_round_left(state, player.id))
    theirs = [(n, p) for n, round_ in enumerate(state.rounds, 1) for p in round_ if player.id in p.players]
    lost = next((n for n, p in theirs[-1:] if p.interrupted and p.result_for(player.id) == "loss"), None)
    now = state.pairing_of(player.id)
    could_go_on = bool(now and now.interrupted and not now.erased and state.stage is Stage.RUNNING)
    return EntryChange(was_playing and not at_a_table(), at_a_table(), paired, lost, could_go_on)


def remove(tx: Tx, request: Request, user_id: int, undo: bool) -> EntryChange | None:
    """A removal can be undone even once the tournament is over, which restores a place in the standings."""
    klass = class_of(tx, request)
    ended = tournaments.last_played(tx, klass.id) if undo and not tournaments.live(tx, klass.id) else None
    player = players.find(tx, klass.id, user_id)
    event = Remove(player.id if player else None, players.fingerprint(klass, user_id), undo)
    return change_entry(tx, ended or _live(tx, klass), player, event)


class KeptApartInKnockout(Refusal):
    """If both reached its final, the class would see that it was not played."""

    def __init__(self, tournament_id: int, pairs: list[frozenset[int]]) -> None:
        super().__init__("Two students whom you keep apart have joined this knockout.")
        self.tournament_id, self.pairs = tournament_id, pairs


def start(tx: Tx, request: Request, tournament_id: int | None, minutes: int | None, as_swiss: bool) -> Tournament:
    klass = class_of(tx, request)
    tournament = _live(tx, klass, tournament_id)
    state = tournament.state
    pairs = [pair for pair in players.kept_apart(tx, klass) if pair <= set(state.present)]
    if pairs and state.stage is Stage.SIGN_UP and len(pairs) == comb(len(state.present), 2):
        raise Refusal("You keep these students apart, so nobody would have an opponent. Wait for another to join.")
    if pairs and state.stage is Stage.SIGN_UP and state.format is Format.KNOCKOUT and not as_swiss:
        raise KeptApartInKnockout(tournament.id, pairs)
    rounds.happen(tx, tournament, Start(minutes, as_swiss))
    return tournament.state


def control(tx: Tx, request: Request, tournament_id: int, event: Event) -> Tournament:
    tournament = _live(tx, class_of(tx, request), tournament_id)
    rounds.happen(tx, tournament, event)
    for match in matches.live(tx, tournament.class_id):
        if match.game.tournament and match.game.rounds_to_come != tournament.state.rounds_to_come:
            match.game = match.game.but(rounds_to_come=tournament.state.rounds_to_come)
            matches.save(tx, match)
    return tournament.state


class Ended(NamedTuple):
    """What ending a tournament does."""

    state: Tournament  # before it
    counted: int  # rounds
    done: bool = False


def end(tx: Tx, request: Request, tournament_id: int | None, agreed: tuple[int, int] | None = None) -> Ended:
    """`agreed` is the round that was on, and the rounds that would count, when they were asked. It must still hold."""
    tournament = _live(tx, class_of(tx, request), tournament_id)
    rounds.happen(tx, tournament)
    state = tournament.state
    if state.stage is Stage.OVER:  # it has just finished by itself
        return Ended(state, len(state.rounds), done=True)
    ended = Ended(state, rounds_that_would_count(state))
    if agreed not in (None, (len(state.rounds), ended.counted)):
        return ended
    rounds.happen(tx, tournament, End(Why.TEACHER))
    return ended._replace(done=True)


def if_ended(tx: Tx, request: Request, tournament_id: int) -> Ended:
    return end(tx, request, tournament_id, agreed=(-1, -1))


class Correction(NamedTuple):
    round: int
    player: int
    before: Pairing
    result: str
    over: bool
    carried_forward: bool
    overtaken: bool
    lost_its_winner: bool
    sitting_out: Status | None  # and so will not be paired again


def correct(tx: Tx, request: Request, user_id: int, number: int | None, result: str) -> Correction:
    tournament = tournaments.last_played(tx, class_of(tx, request).id)
    if tournament is None:
        raise Refusal("This class has no tournament result to correct yet.")
    player = players.find(tx, tournament.class_id, user_id)
    rounds.happen(tx, tournament)
    number, was = match_to_correct(tournament.state, player.id if player else None, number)
    assert player
    over = tournament.ended is not None
    before = [pairing.players for pairing in tournament.state.pairings]
    had_a_winner = over and bool(winners(tournament.state))
    rounds.happen(tx, tournament, Correct(player.id, number, result))
    state = tournament.state
    moved = state.format is Format.KNOCKOUT and before != [pairing.players for pairing in state.pairings]
    overtaken = any(pairing.overtaken and player.id in pairing.players for pairing in state.rounds[number - 1])
    lost_its_winner = had_a_winner and moved and not winners(state)
    return Correction(
        number, player.id, was, result, over, moved, overtaken, lost_its_winner, _sitting_out(state, player.id)
    )


def _sitting_out(state: Tournament, player: int) -> Status | None:
    status = Status.REMOVED if player in state.benched else state.entrants[player]
    could_rejoin = status is not Status.IN and has_a_round_left(state, player)
    return status if status is Status.REMOVED or could_rejoin else None


class Highlights(NamedTuple):
    """What one student did during a tournament, practice included."""

    right: int = 0
    tried: int = 0
    best_run: int = 0
    steals: int = 0


def highlights(tx: Tx, request: Request, tournament: TournamentRow) -> Highlights:
    player = roster.player_of(tx, request)
    if player is None:
        return Highlights()
    scope = periods.during(tx, tournament)
    tries = attempts.right_or_not(tx, player.id, scope.starts, scope.ends)
    best_run = max((sum(run) for _, run in groupby(tries)), default=0)
    return Highlights(sum(tries), len(tries), best_run, results.steals_in(tx, player.id, tournament.id))
