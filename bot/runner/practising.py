"""A student's private practice."""

import secrets

from bot.rules.game import Ending
from bot.rules.practice_set import Practice, WeakFact, weak_facts
from bot.rules.refusal import Refusal
from bot.runner import deck_library, play, review, roster, weeks
from bot.runner.roster import Request, class_of
from db import attempts, matches, practice_runs
from db.classes import Class
from db.matches import Match
from db.players import Player
from db.practice_runs import PracticeRun
from db.tx import Tx

MEMORY = 1000  # a student's latest attempts, in any game, that decide which facts are weak

Turn = tuple[int, int]  # a run, and how many of its cards were done


def _weak(tx: Tx, player: Player) -> list[WeakFact]:
    return weak_facts(attempts.latest_tries(tx, player.id, MEMORY))


def _student(tx: Tx, request: Request) -> tuple[Class, Player]:
    klass = class_of(tx, request)
    roster.check_not_benched(tx, klass, request.person.user_id)
    player = roster.enrol(tx, klass, request.person)
    weeks.begin(tx, klass, [player], request.home_id, practice=True)
    return klass, player


def begin(tx: Tx, request: Request, deck_name: str | None) -> PracticeRun:
    """An unfinished practice is picked up again, unless another deck is asked for."""
    klass, player = _student(tx, request)
    deck = deck_library.named(tx, klass, deck_name) if deck_name else deck_library.first_of(tx, klass, player.deck)
    run = practice_runs.of_player(tx, player)
    if run and not run.state.over and run.state.pile.deck == deck:
        tx.change(run, state=run.state.leaning_on(_weak(tx, player)), shown=tx.now, aside=False)
        return run
    state = Practice.begin(secrets.randbits(40), deck, bool(deck_name or player.deck), _weak(tx, player))
    return practice_runs.begin(tx, player, state)


def again(tx: Tx, request: Request) -> PracticeRun:
    player = roster.player_of(tx, request)
    run = player and practice_runs.of_player(tx, player)
    return begin(tx, request, run.state.chosen_deck if run else None)


def begin_while_waiting(tx: Tx, request: Request) -> PracticeRun:
    """A student with a bye leaves their match with the computer, so that its clock does not run out on them."""
    player = roster.player_of(tx, request)
    match = matches.of_player(tx, player.id) if player else None
    if match and match.tournament_id:
        if not match.game.options.computer:
            raise Refusal(f"Your match is waiting for you in <#{match.place.channel_id}>.")
        play.mark_present(tx, match, 0)
        play.stop(tx, match, Ending.PRACTISING)
    return again(tx, request)


def table_waiting(tx: Tx, request: Request) -> Match | None:
    """The tournament match that this student has been called to."""
    player = roster.player_of(tx, request)
    match = matches.of_player(tx, player.id) if player else None
    return match if match and match.game.tournament and not match.paused else None


def begin_on_misses(tx: Tx, request: Request, match_id: int) -> PracticeRun:
    _, player = _student(tx, request)
    cards = tuple(card for entry in review.of_match(tx, request, match_id).missed if (card := entry.card))
    if not cards:
        raise Refusal("You missed no cards in that match. `/practice` has new ones.")
    return practice_runs.begin(tx, player, Practice.of_misses(secrets.randbits(40), cards))


def answer_if_practising(tx: Tx, request: Request, value: int | None) -> PracticeRun | None:
    """A slash command does not say which card it is for. It means practice if that is what they turned to last."""
    player = roster.player_of(tx, request)
    run = practice_runs.of_player(tx, player) if player else None
    if not player or not run or run.state.over or run.aside:
        return None
    if value != run.state.card.answer and _could_be_for_match(tx, player, value):
        # Even if it is right there: or practice would buy free guesses at the match's card.
        raise Refusal(
            "I cannot tell if that is for your match or your practice, so it costs nothing. "
            "Use the buttons under the one that you mean, or `/board` to go back to the match."
        )
    return answer(tx, request, value, None)


def _could_be_for_match(tx: Tx, player: Player, value: int | None) -> bool:
    match = matches.of_player(tx, player.id)
    seat = match.seat_of(player.user_id or 0) if match else None
    return bool(match and seat is not None and not match.paused and match.game.could_take(seat, value))


def at_card(tx: Tx, request: Request, turn: Turn | None) -> tuple[Player, PracticeRun]:
    roster.check_not_benched(tx, class_of(tx, request), request.person.user_id)
    player = roster.player_of(tx, request)
    run = player and practice_runs.of_player(tx, player)
    if not player or not run or run.state.over:
        raise Refusal("That practice is over. `/practice` starts another.")
    if turn != (run.id, len(run.state.done)) if turn else request.id <= run.last_interaction:
        raise Refusal("That was for an earlier card. `/practice` shows the one you are on.")
    return player, run


def answer(tx: Tx, request: Request, value: int | None, turn: Turn | None) -> PracticeRun:
    """No value is a pass."""
    player, run = at_card(tx, request, turn)
    klass, attempt = class_of(tx, request), run.state.marked(value)
    attempts.record(
        tx, attempts.Setting(klass.id, klass.zone, attempts.PRACTICE, solo=True), player.id, attempt, tx.now - run.shown
    )
    tx.change(
        run,
        state=run.state.after(attempt),
        shown=tx.now,
        aside=False,
        last_interaction=request.id,
    )
    return run
