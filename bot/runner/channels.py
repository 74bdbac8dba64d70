"""Which class a channel belongs to."""

from collections.abc import Set

from bot.rules.refusal import Refusal
from bot.runner import boards, rounds, weeks
from bot.runner.roster import Visit, class_of
from db import classes, matches, notices, players, tournaments
from db.classes import Class
from db.tx import Tx


def _vacate(tx: Tx, visit: Visit) -> Class:
    """Free this channel to be a class of its own. Returns the server's class."""
    server = class_of(tx, visit)
    if server.channel_id:
        raise Refusal("This channel is already a class of its own.")
    event = tournaments.live(tx, server.id)
    if visit.home_id in [event and event.home_id, *(match.home_id for match in matches.live(tx, server.id))]:
        raise Refusal("Play is under way in this channel. Let it finish, or stop it, then try again.")
    for klass in classes.in_guild(tx, visit.guild_id):
        for column in ("post_channel_id", "practice_channel_id"):
            if getattr(klass, column) == visit.home_id:
                tx.change(klass, **{column: None})
    return server


def separate(tx: Tx, visit: Visit) -> None:
    """Make this channel a class of its own, starting from the server's teacher role, zone and naming."""
    server = _vacate(tx, visit)
    tx.create(
        Class,
        guild_id=visit.guild_id,
        channel_id=visit.home_id,
        teacher_role_id=server.teacher_role_id,
        zone=server.zone,
        naming=server.naming,
    )


def deleted(tx: Tx, guild_id: int, channel_id: int) -> None:
    """A tournament there ends. A class is kept, as deleting its channel may have been a slip."""
    boards.place_lost(tx, guild_id, channel_id)
    for klass in classes.in_guild(tx, guild_id):
        if (event := tournaments.live(tx, klass.id)) and event.home_id == channel_id:
            tx.change(event, channel_id=channel_id)  # its threads have gone too
            rounds.shut_out(tx, event.id, "That channel no longer exists.")
        if klass.channel_id == channel_id:
            text = f"The channel of class {klass.id} was deleted. Its roster and results are kept."
            advice = "`/class recover` in another channel brings it there, to play on, export or erase."
            notices.add(tx, classes.at(tx, guild_id, 0).id, f"{text} {advice}")


def stranded(tx: Tx, visit: Visit, existing: Set[int]) -> dict[int, int]:
    """This teacher's classes whose channels have gone, and how many students each has."""
    if visit.home_id not in existing:  # Discord has not sent us this server's channels yet
        return {}
    return {
        klass.id: len(players.students(tx, klass.id))
        for klass in classes.in_guild(tx, visit.guild_id)
        if klass.channel_id and klass.channel_id not in existing and visit.person.teaches(klass)
    }


def recover(tx: Tx, visit: Visit, existing: Set[int], class_id: int | None) -> None:
    if class_id not in stranded(tx, visit, existing):
        raise Refusal("That is not a class of yours whose channel was deleted. Pick from the list, if there is one.")
    _vacate(tx, visit)
    klass = classes.get(tx, class_id)
    post_channel_id = klass.post_channel_id if klass.post_channel_id in existing else None
    weeks.reschedule(tx, klass, channel_id=visit.home_id, post_channel_id=post_channel_id)
