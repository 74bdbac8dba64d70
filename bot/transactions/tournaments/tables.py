"""Doing at the tables what a tournament's state machine asks for."""

from collections.abc import Sequence
from typing import assert_never

from bot.rules.cards import Card
from bot.rules.games.difficulty import Difficulty
from bot.rules.games.game import Timeout
from bot.rules.games.outcomes import Ending
from bot.rules.tournaments.machine import Announce, Award, CallPlayers, Effect, Reopen, ReportHoldUp, SetTable, Stop
from bot.rules.tournaments.rounds import Seated
from bot.rules.tournaments.state import Pairing, Signal
from bot.transactions.matches import clocks, invitations, play
from db import Match, Player, TournamentRow, Tx, classes, matches, notices, outbox, players, practice
from db.events import KeptApartMet, TableHoldsUpRound, TablesCalled

TIME_TO_SHOW = 45


def carry_out(tx: Tx, tournament: TournamentRow, effects: Sequence[Effect]) -> Seated | None:
    slots = []
    for effect in effects:
        match effect:
            case SetTable(slot):
                slots.append(slot)
            case CallPlayers(match_ids):
                _call(tx, tournament, match_ids)
            case ReportHoldUp(table):
                notices.add(tx, tournament.class_id, TableHoldsUpRound(table, len(tournament.state.rounds)))
            case _:
                if match := matches.get(tx, effect.match_id):
                    _at_table(tx, match, effect)
    return _seat_all(tx, tournament, slots) if slots else None


def _at_table(tx: Tx, match: Match, effect: Announce | Stop | Award | Reopen) -> None:
    match effect:
        case Award(_, outcome):
            play.award(tx, match, outcome)
        case Reopen():
            roster = players.of_class(tx, match.class_id)
            for person in match.participants.values():
                _call_away(tx, roster[person.player_id])
            play.reopen(tx, match)
        case Stop(_, ending):
            if not match.ended:
                play.stop(tx, match, ending)
        case Announce(_, signal):
            if not match.ended:
                _announce(tx, match, signal)
        case _:
            assert_never(effect)


def _announce(tx: Tx, match: Match, signal: Signal) -> None:
    match.game = match.game.but(last_minute=signal is not Signal.PLAY, last_call=signal is Signal.LAST_CALL)
    # At a silent table the second player may be there, waiting. Only a card of their own can show it.
    silent = not match.game.attended and match.game.turn == 0
    if signal is Signal.LAST_MINUTE and silent and clocks.waited(tx, match) >= TIME_TO_SHOW:
        play.act_for(tx, match, Timeout())
    else:
        play.redraw_later(tx, match)


def _call(tx: Tx, tournament: TournamentRow, match_ids: list[int]) -> None:
    calls = tuple(match.call for match_id in match_ids if (match := matches.get(tx, match_id)))
    called = TablesCalled(len(tournament.state.rounds), calls, tournament.standings)
    outbox.send(tx, tournament.class_id, tournament.channel_id, called)


def _seat_all(tx: Tx, tournament: TournamentRow, slots: list[int]) -> Seated:
    klass = classes.get(tx, tournament.class_id)
    roster = players.of_class(tx, klass.id)
    apart = players.kept_apart(tx, klass)
    match_ids: dict[int, int | None] = {}
    for slot in slots:
        pairing = tournament.state.this_round[slot]
        if frozenset(pairing.players) in apart:
            match_ids[slot] = None
            notices.add(tx, klass.id, KeptApartMet())
        else:
            match_ids[slot] = _seat(tx, klass, tournament, pairing, [roster[player] for player in pairing.players]).id
    return Seated(match_ids)


def _seat(tx: Tx, klass: classes.Class, tournament: TournamentRow, pairing: Pairing, seated: list[Player]) -> Match:
    state = tournament.state
    interrupted = [_call_away(tx, player) for player in seated]
    options = state.options.but(to_the_bell=state.to_the_bell, computer=Difficulty.EASY if len(seated) == 1 else None)
    table = {"tournament_id": tournament.id, "table_number": pairing.table}
    match = play.start(tx, klass, options, dict(enumerate(seated)), tournament.home_id, **table)
    match.game = match.game.but(rounds_to_come=state.rounds_to_come)
    for seat, card in enumerate(interrupted):
        match.game = match.game.with_seat(seat, late=card)
    matches.save(tx, match)
    return match


def _call_away(tx: Tx, player: Player) -> Card | None:
    """Returns the card that they may be half-way through typing an answer to."""
    invitations.withdraw(tx, player.class_id, {player.user_id})
    if other := matches.of_player(tx, player.id):
        play.stop(tx, other, Ending.CALLED)
        return other.game.live_card
    run = practice.of_player(tx, player)
    return run.state.asked if run and not run.state.over else None
