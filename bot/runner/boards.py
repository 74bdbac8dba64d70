"""Where each match's board is, and what to do when it cannot be there."""

from collections import defaultdict

from bot.rules.game import Ending
from bot.runner import matches as play
from db import classes, matches, notices, outbox, timers, tournaments
from db.matches import Match
from db.timers import Job
from db.tx import Tx

MOVED = "-# This board has moved further down."


def jump(label: str, guild_id: int, channel_id: int, message_id: int) -> str:
    return f"[{label}](https://discord.com/channels/{guild_id}/{channel_id}/{message_id})"


def link(match: Match) -> str:
    if match.channel_id is None or match.message_id is None:
        return f"<#{match.channel_id or match.home_id}>"
    if match.channel_id != match.home_id:
        return f"<#{match.channel_id}>"
    return jump("the board", match.guild_id, match.channel_id, match.message_id)


def about_to_post(tx: Tx, match_id: int, channel_id: int) -> bool:
    """Stored first, so that after a crash we know to look for a board that was sent but not recorded.

    Returns whether the board should ping its players: not if their tournament has still to call them.
    """
    match = matches.get(tx, match_id)
    if match is None:
        return False
    tx.change(match, channel_id=channel_id, unrecorded=match.unrecorded + 1)
    if channel_id != match.home_id:  # in case the match ended before it had a thread
        timers.put(tx, Job.THREAD, channel_id, match.class_id, tx.now + play.THREAD_LINGERS)
    event = tournaments.get(tx, match.tournament_id or 0)
    uncalled = event and any(pairing.match_id == match.id and not pairing.called for pairing in event.state.pairings)
    return not (match.game.outcome or uncalled)


def finished_with(tx: Tx, thread_id: int) -> bool:
    class_id = timers.class_of(tx, Job.THREAD, thread_id)
    if class_id and matches.thread_in_use(tx, class_id, thread_id):
        timers.put(tx, Job.THREAD, thread_id, class_id, tx.now + play.THREAD_LINGERS)
        return False
    return True


def call_back(tx: Tx, waiting: list[Match]) -> None:
    """An edit alerts nobody, and after a long break nobody is watching their board."""
    lines = defaultdict(list)
    for match in waiting:
        if match.channel_id and match.message_id:
            who = " ".join(f"<@{sitter.user_id}>" for sitter in match.sitters.values())
            board = jump("your board", match.guild_id, match.channel_id, match.message_id)
            lines[match.class_id, match.channel_id].append(f"{who} → {board}")
    for (class_id, channel_id), mentions in lines.items():
        outbox.send_list(tx, class_id, channel_id, "▶️ **Play is back on**, with a fresh clock.", mentions)


def lost(tx: Tx, shown: Match) -> None:
    """Someone deleted the board."""
    match = matches.get(tx, shown.id)
    if match and match.message_id == shown.message_id:
        tx.change(match, message_id=None)
    if match:
        play.stop_clock(tx, match)


def found(tx: Tx, match_id: int, message_ids: list[int]) -> Match | None:
    """Adopt the newest of the boards seen in the channel."""
    match = matches.get(tx, match_id)
    if match:
        for message_id in message_ids:
            _adopt(tx, match, message_id)
        tx.change(match, unrecorded=0)
    return match


def drawn(tx: Tx, shown: Match, posted_id: int | None = None) -> None:
    """`shown` is now on the screen, in a new message if its id is given."""
    match = matches.get(tx, shown.id)
    if match is None:
        return
    if posted_id:
        _adopt(tx, match, posted_id)
        match.unrecorded = max(0, match.unrecorded - 1)
    if match.version != shown.version:
        play.stop_clock(tx, match)  # ours may have landed on top of a newer one
        return
    if match.unrecorded:
        play.redraw_later(tx, match)
        return
    timers.call_off(tx, Job.BOARD, match.id)
    play.start_clock(tx, match)
    matches.save(tx, match)


def _adopt(tx: Tx, match: Match, message_id: int) -> None:
    assert match.channel_id
    older = match.message_id
    if older and older != message_id:
        outbox.send(tx, match.class_id, match.channel_id, MOVED, replacing=min(older, message_id))
    tx.change(match, message_id=max(older or 0, message_id))
    if match.invitation_message_id:
        text = f"Game on! Go to {link(match)}"
        outbox.send(tx, match.class_id, match.home_id, text, replacing=match.invitation_message_id)
        tx.change(match, invitation_message_id=None)
    if match.tournament_id and not older:
        timers.put(tx, Job.ROUND, match.tournament_id, match.class_id)


def missed(tx: Tx, match_id: int) -> None:
    """A reply did not arrive, so the next player has not seen their card."""
    if match := matches.get(tx, match_id):
        play.stop_clock(tx, match)


def shut_out(tx: Tx, match_id: int, advice: str) -> None:
    """Discord will not take this board where it is. Go back to the channel, or else free the players."""
    match = matches.get(tx, match_id)
    if match is None or match.game.outcome:
        return
    if match.channel_id != match.home_id:
        tx.change(match, channel_id=match.home_id, message_id=None, unrecorded=0)
        play.stop_clock(tx, match)
        return
    play.stop(tx, match, Ending.NO_BOARD)
    text = f"I could not show a board in <#{match.home_id}>, so I ended that match with no result. {advice}"
    notices.add(tx, match.class_id, text)


def place_lost(tx: Tx, guild_id: int, channel_id: int | None) -> None:
    """A channel, or the whole server, has gone. Act before a clock runs out on a card that nobody can see."""
    for klass in classes.in_guild(tx, guild_id):
        for match in matches.live(tx, klass.id):
            if channel_id in (None, match.channel_id, match.home_id):
                play.stop_clock(tx, match)
