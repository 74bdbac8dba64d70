"""Stopping the clocks: the teacher's bell, and the bot's own outages."""

from bot.rules.game import Ending
from bot.rules.refusal import Refusal
from bot.runner import matches as play
from bot.runner import rounds
from bot.runner.roster import Visit, class_of
from db import classes, matches, tournaments
from db.matches import Match
from db.tx import Tx


def set_paused(tx: Tx, visit: Visit, paused: bool) -> int:
    """Returns how many matches are live."""
    klass = class_of(tx, visit)
    if klass.paused == paused:
        raise Refusal(
            "The class is already paused. `/class resume` brings it back." if paused else "The class is not paused."
        )
    tx.change(klass, paused=paused)
    return _fresh_clocks(tx, klass.id, count_until_now=paused)


def recover(tx: Tx) -> None:
    """After a restart, a lost connection or a failed save: that time counts against nobody."""
    for class_id in {*matches.classes_at_play(tx), *tournaments.classes_at_play(tx)}:
        if not classes.get(tx, class_id).paused:
            _fresh_clocks(tx, class_id, count_until_now=False)


def _fresh_clocks(tx: Tx, class_id: int, *, count_until_now: bool) -> int:
    live = matches.live(tx, class_id)
    for match in live:
        play.stop_clock(tx, match)
    rounds.stand_still(tx, class_id, count_until_now=count_until_now)
    return len(live)


def live_matches(tx: Tx, visit: Visit) -> list[Match]:
    return matches.live(tx, class_of(tx, visit).id)


def stop_match(tx: Tx, visit: Visit, match_id: int | None, ending: Ending) -> Match:
    match = next((match for match in live_matches(tx, visit) if match.id == match_id), None)
    if match is None:
        raise Refusal("This class has no live match with that number. `/class matches` lists them.")
    play.stop(tx, match, ending)
    return match
