"""Where each match's board is, and what to do when it cannot be there."""

from collections import defaultdict

import msgspec

from bot.rules.games.outcomes import Ending
from bot.transactions.matches import clocks, play
from db import Job, Match, TournamentRow, Tx, classes, invitations, matches, notices, outbox, timers
from db.events import BoardReady, Call, GameOn, NoLongerWanted, NotPosted, Obstacle, PlayResumed

LONG_BREAK = 90  # after this, students have looked away


def about_to_post(tx: Tx, seen: Match, channel_id: int) -> None:
    """Stored first, so that after a crash we know to look for a board that was sent but not recorded."""
    match = matches.get(tx, seen.id)
    if match is None:
        return
    if match.message_id == seen.message_id:  # any board that it had has been deleted
        warned = clocks.nearly_out(match, tx.now)  # so it must be drawn once more, for its fresh clock
        tx.change(match, message_id=None, clock_started=None, version=match.version + warned)
    tx.change(match, channel_id=channel_id, unrecorded=match.unrecorded + 1)
    if channel_id != match.home_id:  # in case the match ended before it had a thread
        timers.put(tx, Job.THREAD, channel_id, match.class_id, tx.now + play.THREAD_LINGERS)


def finished_with(tx: Tx, thread_id: int) -> bool:
    class_id = timers.class_of(tx, Job.THREAD, thread_id)
    if class_id is None:
        return True
    invited = any(other.channel_id == thread_id for other in invitations.open_in(tx, class_id))
    if invited or matches.thread_in_use(tx, class_id, thread_id):
        timers.put(tx, Job.THREAD, thread_id, class_id, tx.now + play.THREAD_LINGERS)
        return False
    return True


def call_back(tx: Tx, waiting: list[Match]) -> None:
    """An edit alerts nobody, and after a long break nobody is watching their board."""
    calls = defaultdict(list)
    for match in waiting:
        if match.channel_id and match.message_id:
            calls[match.class_id, _tournament_channel(tx, match) or match.channel_id].append(match.call)
    for (class_id, channel_id), here in calls.items():
        outbox.send(tx, class_id, channel_id, PlayResumed(tuple(here)))


def _tournament_channel(tx: Tx, match: Match) -> int | None:
    """A ping in a table's thread would add them to it."""
    tournament = tx.get(TournamentRow, match.tournament_id) if match.tournament_id else None
    return tournament.channel_id if tournament else None


def _needs_a_ping(tx: Tx, match: Match) -> bool:
    if match.game.outcome or (match.paused and match.game.begun):
        return False
    tournament = tx.get(TournamentRow, match.tournament_id or 0)  # its round's call is the first ping
    return not tournament or all(p.called for p in tournament.state.pairings if p.match_id == match.id)


def _ping(tx: Tx, match: Match, shown: Match, watching: int | None) -> None:
    """A board is sent silently, so a new one needs a plain message to announce it."""
    if away := tuple(person.player_id for person in match.participants.values() if person.user_id != watching):
        # If it is in a new thread, they are still in the channel where they asked for it.
        where = _tournament_channel(tx, match) or shown.channel_id or match.home_id
        outbox.send(tx, match.class_id, where, BoardReady(Call(away, match.place), where == match.channel_id))


def pinged(tx: Tx, call: Call, channel_id: int, message_id: int) -> None:
    """A ping under their board stays until the first move after everyone has come."""
    match = matches.latest(tx, call.player_ids[0])
    if match and match.channel_id == channel_id:
        play.take_down_ping(tx, match)
        tx.change(match, ping_id=message_id)
        if match.game.outcome:
            play.take_down_ping(tx, match)


def lost(tx: Tx, shown: Match) -> None:
    """Someone deleted the board."""
    match = matches.get(tx, shown.id)
    if match and match.message_id == shown.message_id:
        tx.change(match, message_id=None)
    if match:
        play.redraw_with_fresh_clock(tx, match)


def drawn(
    tx: Tx, shown: Match, message_id: int | None = None, accounted_for: int = 0, watching: int | None = None
) -> None:
    """`shown` is now on the screen, in this message if it may be a new one. So many unrecorded boards are settled.

    `watching` is the user whom it answers.
    """
    match = matches.get(tx, shown.id)
    if match is None:
        return
    if message_id:
        only_board = match.message_id is None
        _adopt(tx, match, message_id)
        if only_board and _needs_a_ping(tx, match):
            _ping(tx, match, shown, watching)
    match.unrecorded = max(0, match.unrecorded - accounted_for)  # more may have been posted meanwhile
    if match.version != shown.version:
        play.redraw_with_fresh_clock(tx, match)  # ours may have landed on top of a newer one
        return
    picture_to_come = match.game.options.large and not shown.game.options.large
    if match.unrecorded or picture_to_come:
        play.redraw_later(tx, match)
        return
    timers.call_off(tx, Job.BOARD, match.id)
    clocks.start(tx, match)
    matches.save(tx, match)


def _adopt(tx: Tx, match: Match, message_id: int) -> None:
    assert match.channel_id
    older = match.message_id
    if older and older != message_id:
        outbox.send(tx, match.class_id, match.channel_id, NoLongerWanted(), replacing=min(older, message_id))
    tx.change(match, message_id=max(older or 0, message_id))
    if match.invitation_message_id:
        outbox.send(tx, match.class_id, match.home_id, GameOn(match.place), replacing=match.invitation_message_id)
        tx.change(match, invitation_message_id=None)
    if match.tournament_id and not older:
        timers.put(tx, Job.ROUND, match.tournament_id, match.class_id)


def missed(tx: Tx, match_id: int) -> None:
    """A reply did not arrive, so the next player has not seen their card."""
    if match := matches.get(tx, match_id):
        play.redraw_with_fresh_clock(tx, match)


def without_picture(match: Match) -> Match:
    return msgspec.structs.replace(match, game=match.game.but(options=match.game.options.but(large=False)))


def cannot_post(tx: Tx, match_id: int, obstacle: Obstacle) -> None:
    """Discord will not take this board. Do without its picture, then go back to the channel, then free the players."""
    match = matches.get(tx, match_id)
    if match and match.game.options.large and not obstacle.channel_gone:
        play.redraw_with_fresh_clock(tx, without_picture(match))
        return
    if match is None or match.game.outcome:
        return
    if match.channel_id != match.home_id:
        tx.change(match, channel_id=match.home_id, message_id=None, unrecorded=0)
        play.redraw_with_fresh_clock(tx, match)
        return
    play.stop(tx, match, Ending.NO_BOARD)
    notices.add(tx, match.class_id, NotPosted("board", match.home_id, obstacle))


def place_lost(tx: Tx, guild_id: int, channel_id: int | None) -> None:
    """A channel, or the whole server, has gone. Act before a clock runs out on a card that nobody can see."""
    for klass in classes.in_guild(tx, guild_id):
        for match in matches.live(tx, klass.id):
            if channel_id in (None, match.channel_id, match.home_id):
                play.redraw_with_fresh_clock(tx, match)
