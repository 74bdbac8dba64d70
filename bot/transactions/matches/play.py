"""The only writer of games: starting a match, moves, timeouts and endings."""

import secrets
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from bot.rules.cards import Attempt
from bot.rules.games import PLAY_COMMANDS, AnyGame, AnyOptions, referee
from bot.rules.games.game import Action
from bot.rules.games.outcomes import Ending, Outcome
from bot.rules.games.referee import Leave, Resign
from bot.rules.games.steals import JUST_OPENED
from bot.rules.refusal import Refusal
from bot.transactions.classes.roster import PAUSED, Request, player_of
from bot.transactions.learning import decks
from bot.transactions.matches import clocks
from bot.transactions.matches.clocks import TimeLeft
from bot.transactions.matches.dealing import Hand, deal_hands
from bot.transactions.reports import weeks
from db import Class, Job, Match, Player, Tx, attempts, classes, matches, outbox, players, practice, results, timers
from db.events import Call, NoLongerWanted, TurnCame
from db.matches import Participant

SLEPT = 10  # a timeout this overdue means that the bot was not listening
THREAD_LINGERS = 10 * 60  # time to look at the result, and to ask for a rematch
REPLY_WITHIN = 8  # after this, a board that a reply should have drawn is drawn by the scheduler

_EARLIER_TURN = "That was for an earlier turn, so it costs nothing. `/board` shows the match as it is now."


class BoardRef(NamedTuple):
    """What a button or form knows about the board it came from."""

    match_id: int
    turn: int = -1
    message_id: int | None = None


class OutOfDate(Refusal):
    """The match has moved on from what this person was looking at."""

    def __init__(self, words: str, match: Match, board: BoardRef | None) -> None:
        super().__init__(words)
        self.tapped = board if board and edits_board(match, board.message_id) else None


class MoveMade(NamedTuple):
    match: Match
    attempt: Attempt | None = None


def start(
    tx: Tx, klass: Class, options: AnyOptions, seated: Mapping[int, Player], home_id: int, **columns: int | None
) -> Match:
    """With a `channel_id`, the caller draws the board. Without, the scheduler does, in a thread if it can."""
    make_way(tx, filter(None, (matches.of_player(tx, player.id) for player in seated.values())))
    options = options.with_deck(decks.first_of(tx, klass, options.deck_name).name)
    hands, seconds = deal_hands(tx, klass, options, seated, bool(columns.get("table_number")))
    game = _with_hands(options.deal(secrets.randbits(40), [hand.deck for hand in hands], seconds), hands)
    game = game.but(tournament=bool(columns.get("table_number")) and not options.computer).seated()
    ids = {seat: player.id for seat, player in seated.items()}
    match = matches.create(tx, klass.id, game, ids, home_id=home_id, **columns)
    if match.channel_id is None:
        timers.put(tx, Job.BOARD, match.id, klass.id)
    for participant in match.participants.values():
        _set_practice_aside(tx, participant)
    if not options.together:
        weeks.begin(tx, klass, seated.values(), home_id)
    return match


def make_way(tx: Tx, live: Iterable[Match]) -> list[Match]:
    """End those on one screen, which are often left unfinished. Returns the rest."""
    rest = []
    for match in live:
        if match.game.options.together:
            stop(tx, match, Ending.GAVE_WAY)
        else:
            rest.append(match)
    return rest


def _with_hands(game: AnyGame, hands: Sequence[Hand]) -> AnyGame:
    for seat, hand in enumerate(hands):
        game = game.with_seat(seat, extra_time=hand.extra_time, taught=hand.taught, eased=hand.eased)
    return game


def own(tx: Tx, request: Request, board: BoardRef | None = None) -> tuple[Match, int]:
    """The match that was tapped, or else this person's live one, and their seat in it."""
    if board:
        match = matches.get(tx, board.match_id)
        if match is None:
            raise Refusal("This match is over.")
    else:
        player = player_of(tx, request)
        match = matches.of_player(tx, player.id) if player else None
        if match is None:
            raise Refusal(f"You are not in a match. Start one with {PLAY_COMMANDS}.")
    seat = match.seat_of(request.person.user_id)
    if seat is None:
        raise Refusal(f"This is someone else's match. Start your own with {PLAY_COMMANDS}.")
    return match, seat


def in_play(tx: Tx, request: Request, board: BoardRef | None) -> tuple[Match, int]:
    match, seat = own(tx, request, board)
    if match.game.outcome:
        raise OutOfDate("This match is over.", match, board)
    if match.paused:
        raise Refusal(PAUSED)
    return match, seat


def check_current(match: Match, seat: int, request: Request, board: BoardRef | None) -> None:
    if not board and match.message_id is None and match.clock_started is None:
        raise Refusal("Your board is on its way, so that did not count. I will ping you when it is up.")
    if board and board.turn != match.game.turn:
        raise OutOfDate(referee.why_not_their_turn(match.game, seat) or _EARLIER_TURN, match, board)
    referee.check_turn(match.game, seat)
    # Discord's ids rise with time, so a command older than the last move was meant for an earlier card.
    if not board and request.id <= match.last_interaction:
        raise Refusal(_EARLIER_TURN)


def prompt(tx: Tx, request: Request, board: BoardRef) -> tuple[Match, TimeLeft]:
    """The match, if this player may open a form on it."""
    match, seat = in_play(tx, request, board)
    check_current(match, seat, request, board)
    turn_to(tx, match, seat)
    return match, clocks.time_left(tx, match)


def act(tx: Tx, request: Request, action: Action, board: BoardRef | None, *, replying: bool = True) -> MoveMade:
    match, seat = in_play(tx, request, board)
    if match.both_sides:
        _check_same_side(tx, match, action, board)
    if isinstance(action, Leave):
        action = Leave(clocks.waited(tx, match))
    elif not isinstance(action, Resign):
        check_current(match, seat, request, board)
    participant = match.playing(seat)
    if participant.name != request.person.name and not match.game.options.together:
        match.participants[seat] = participant.but(name=request.person.name)
        players.set_names(tx, {participant.player_id: request.person.name})
    _set_practice_aside(tx, participant)
    match.game = referee.forget_late(match.game, seat, clocks.waited(tx, match))
    attempt = _apply(tx, match, seat, action)
    match.last_interaction = request.id
    if not replying:
        return MoveMade(redraw_later(tx, match), attempt)
    return MoveMade(answer_with_board(tx, match, request, board.message_id if board else None), attempt)


def _check_same_side(tx: Tx, match: Match, action: Action, board: BoardRef | None) -> None:
    """On one screen, what was meant for one side must not be played for the other."""
    game = match.game
    if isinstance(action, Resign) and board and board.turn != game.turn:
        raise Refusal("The match has moved on since you were asked, so nobody has resigned.")
    if not board and game.seats[1 - game.side].timeouts and clocks.waited(tx, match) <= JUST_OPENED:
        raise Refusal("Time has just run out, so that did not count. It is the other side's turn.")


def edits_board(match: Match, message_id: int | None) -> bool:
    """Whether a reply to a tap on this message can simply redraw it."""
    return message_id is not None and match.message_id is not None and message_id >= match.message_id


def answer_with_board(tx: Tx, match: Match, request: Request, message_id: int | None) -> Match:
    """Save a match whose board is about to go out as the reply to this request, if the board is there."""
    if match.channel_id != request.channel_id:
        return redraw_later(tx, match)
    posts = not edits_board(match, message_id)
    match.unrecorded += posts
    clocks.start(tx, match)
    matches.save(tx, match)
    if posts or match.game.outcome:
        # A restart redraws live boards anyway. These two cases need a stored reminder.
        timers.put(tx, Job.BOARD, match.id, match.class_id, tx.now + REPLY_WITHIN)
    return match


def show(tx: Tx, request: Request, board: BoardRef | None = None) -> Match:
    match, seat = own(tx, request, board)
    if not match.game.outcome:
        turn_to(tx, match, seat)
    return answer_with_board(tx, match, request, board.message_id if board else None)


def redraw_later(tx: Tx, match: Match) -> Match:
    matches.save(tx, match)
    timers.put(tx, Job.BOARD, match.id, match.class_id)
    return match


def redraw_with_fresh_clock(tx: Tx, match: Match) -> None:
    """The clock starts afresh once the board has been drawn again."""
    match.clock_started = None
    match.version += 1
    redraw_later(tx, match)


def out_of_time(tx: Tx, match_id: int) -> Match | None:
    """The match, if its clock has run out or the computer has waited long enough. A little sooner, its board warns."""
    match = matches.get(tx, match_id)
    if match is None:
        return None
    overdue = clocks.overdue(tx, match)
    if overdue is None:
        if clocks.nearly_out(match, tx.now) or clocks.long_wait(match, tx.now):
            timers.put(tx, Job.BOARD, match.id, match.class_id)
        return None
    if overdue > SLEPT and not match.game.untimed and not match.computer_to_play:
        redraw_with_fresh_clock(tx, match)
        return None
    return match


def act_if_due(tx: Tx, seen: Match, action: Action) -> None:
    """A timeout or the computer's move, unless the match has moved on or gained time since it was seen."""
    match = matches.get(tx, seen.id)
    if match and match.version == seen.version and clocks.overdue(tx, match) is not None:
        act_for(tx, match, action)


def act_for(tx: Tx, match: Match, action: Action) -> None:
    """On behalf of whoever is on turn."""
    _apply(tx, match, match.game.seat, action)
    redraw_later(tx, match)


def mark_present(tx: Tx, match: Match, seat: int) -> None:
    game = referee.present(match.game, seat)
    if game is not match.game:
        # The board may say that they are sitting out, or give a warning that was only for a no-show.
        if match.game.seats[seat].absent or (game.untimed and clocks.nearly_out(match, tx.now)):
            timers.put(tx, Job.BOARD, match.id, match.class_id)
        match.game = game
        matches.save(tx, match)


def turn_to(tx: Tx, match: Match, seat: int) -> None:
    """This player is looking at the match, so their next `/answer` is not for practice."""
    mark_present(tx, match, seat)
    _set_practice_aside(tx, match.playing(seat))


def _set_practice_aside(tx: Tx, participant: Participant) -> None:
    if participant.practising:
        practice.set_aside(tx, participant.player_id)


def stop(tx: Tx, match: Match, ending: Ending) -> None:
    award(tx, match, referee.outcome_of_stopping(match.game, ending, clocks.waited(tx, match)))


def award(tx: Tx, match: Match, outcome: Outcome) -> None:
    _advance(tx, match, _release(tx, match, match.game.but(outcome=outcome)))
    redraw_later(tx, match)


def reopen(tx: Tx, match: Match) -> None:
    """Play on from where a teacher's decision stopped it. Its players must be free."""
    match.game = _with_hands(match.game, _hands_now(tx, match)).but(outcome=None)
    matches.hold_players(tx, match)
    results.record(tx, match)
    redraw_with_fresh_clock(tx, match)


def _hands_now(tx: Tx, match: Match) -> list[Hand]:
    roster = players.of_class(tx, match.class_id)
    seated = {seat: roster[person.player_id] for seat, person in match.participants.items()}
    return deal_hands(tx, classes.get(tx, match.class_id), match.game.options, seated, bool(match.table_number))[0]


def adjust_for(tx: Tx, player: Player, had_time: float, had_easier: bool) -> None:
    """Their live match takes up a teacher's change: time at once, and easier cards from the next that is drawn."""
    match = matches.of_player(tx, player.id)
    seat = match.seat_of(player.user_id or 0) if match else None
    if match is None or seat is None or match.game.options.together:
        return
    if had_easier != (tx.now < player.easier_until):
        match.game = match.game.with_seat(seat, eased=not had_easier, timed_out=0)
    if had_time != player.extra_time:
        match.game = match.game.with_seat(seat, extra_time=_hands_now(tx, match)[seat].extra_time)
        if seat == match.game.seat:
            redraw_with_fresh_clock(tx, match)
    matches.save(tx, match)


def _apply(tx: Tx, match: Match, seat: int, action: Action) -> Attempt | None:
    game, attempt = referee.play(match.game, seat, action)
    game = _release(tx, match, game)  # first, as it was typed first
    _record(tx, match, attempt, clocks.waited(tx, match) if match.clock_started else None)
    if (waiting := game.lined_up_move()) is not None:
        move, seconds = waiting
        game, steal = referee.play(game, game.seat, move)
        _record(tx, match, steal, seconds)
    _advance(tx, match, game)
    if game.tournament and game.seat != seat and not game.outcome:
        _call_from_practice(tx, match, match.participants[game.seat])
    return attempt


def _call_from_practice(tx: Tx, match: Match, participant: Participant) -> None:
    if participant.practising and match.channel_id:
        _set_practice_aside(tx, participant)
        outbox.send(tx, match.class_id, match.channel_id, TurnCame(Call((participant.player_id,), match.place)))


def _record(tx: Tx, match: Match, attempt: Attempt | None, seconds: float | None, *, as_practice: bool = False) -> None:
    if attempt is None or attempt.seat not in match.participants or match.game.options.together:
        return
    game = match.game
    name = attempts.PRACTICE if as_practice else game.options.game
    solo = as_practice or game.options.computer is not None
    setting = attempts.Setting(match.class_id, match.zone, name, solo, match.id)
    taught = game.seats[attempt.seat].taught and not attempt.steal
    attempts.record(tx, setting, match.participants[attempt.seat].player_id, attempt, seconds, taught)


def _release(tx: Tx, match: Match, game: AnyGame) -> AnyGame:
    game, unplayed = game.release()
    if unplayed:
        _record(tx, match, unplayed.attempt, unplayed.seconds, as_practice=True)
    return game


def take_down_ping(tx: Tx, match: Match) -> None:
    """It would push the board off a phone's screen."""
    if match.ping_id and match.channel_id:
        outbox.send(tx, match.class_id, match.channel_id, NoLongerWanted(), replacing=match.ping_id)
        tx.change(match, ping_id=None)


def _advance(tx: Tx, match: Match, game: AnyGame) -> None:
    match.game = game
    match.clock_started = None
    match.version += 1
    if game.outcome or all(game.seats[seat].showed for seat in match.participants):
        take_down_ping(tx, match)
    if game.outcome:
        # A finished match outlives its players' erasing.
        match.game = game.but(seats=tuple(seat.but(extra_time=1, taught=False, eased=False) for seat in game.seats))
        if match.ended is None:
            matches.free_players(tx, match)
            if match.channel_id and match.channel_id != match.home_id:
                timers.put(tx, Job.THREAD, match.channel_id, match.class_id, tx.now + THREAD_LINGERS)
        results.record(tx, match)
        if match.tournament_id:
            timers.put(tx, Job.ROUND, match.tournament_id, match.class_id)
