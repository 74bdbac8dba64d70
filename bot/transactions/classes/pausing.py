"""A teacher pausing the class, or stopping one of its matches."""

from bot.rules.games.outcomes import Ending
from bot.rules.refusal import Refusal
from bot.rules.tournaments.controls import Pause
from bot.transactions.classes.roster import Request, class_of
from bot.transactions.matches import board_places, play
from bot.transactions.sheets import starters
from bot.transactions.tournaments import rounds
from db import Match, Tx, matches, practice, tournaments


def set_paused(tx: Tx, request: Request, paused: bool) -> int:
    """Returns how many matches are live."""
    klass = class_of(tx, request)
    if paused and klass.paused:
        raise Refusal("The class is already paused. Tap **Resume** in `/help` to play on.")
    if not (paused or klass.paused):
        raise Refusal("The class is not paused.")
    live = matches.live(tx, klass.id)
    if not paused and tx.now - klass.paused > board_places.LONG_BREAK:
        board_places.call_back(tx, live)
    if not paused:
        practice.leave_out_pause(tx, klass.id, tx.now - klass.paused)
    starters.before_a_pause_changes(tx, klass)
    tx.change(klass, paused=tx.now if paused else 0, resumed=klass.resumed if paused else tx.now)
    for match in live:
        play.redraw_with_fresh_clock(tx, match)
    if tournament := tournaments.live(tx, klass.id):
        rounds.happen(tx, tournament, Pause(paused))
    return len(live)


def live_matches(tx: Tx, request: Request) -> list[Match]:
    return matches.live(tx, class_of(tx, request).id)


def stop_match(tx: Tx, request: Request, match_id: int | None, ending: Ending) -> Match:
    match = next((match for match in live_matches(tx, request) if match.id == match_id), None)
    if match is None:
        raise Refusal("This class has no live match with that number. `/class matches` lists them.")
    play.stop(tx, match, ending)
    return match
