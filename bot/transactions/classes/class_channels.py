"""Which class a channel belongs to."""

from collections.abc import Set

from bot.rules.refusal import Refusal
from bot.transactions.classes.roster import Request, class_of
from bot.transactions.matches import board_places, play
from bot.transactions.reports import weeks
from bot.transactions.tournaments import rounds
from db import Class, Tx, classes, matches, notices, players, tournaments
from db.events import ClassChannelDeleted, Obstacle


def _vacate(tx: Tx, request: Request) -> Class:
    """Free this channel to be a class of its own. Returns the server's class."""
    server = class_of(tx, request)
    if server.channel_id:
        raise Refusal("This channel is already a class of its own.")
    tournament = tournaments.live(tx, server.id)
    playing = play.make_way(tx, (match for match in matches.live(tx, server.id) if match.home_id == request.home_id))
    if playing or (tournament and tournament.home_id == request.home_id):
        raise Refusal("Play is under way in this channel. Let it finish, or stop it, then try again.")
    for klass in classes.in_guild(tx, request.guild_id):
        for column in ("post_channel_id", "practice_channel_id"):
            if getattr(klass, column) == request.home_id:
                tx.change(klass, **{column: None})
    return server


def separate(tx: Tx, request: Request) -> None:
    """Make this channel a class of its own, starting from the server's teacher role, zone, naming and term."""
    server = _vacate(tx, request)
    inherited = {name: getattr(server, name) for name in ("teacher_role_id", "zone", "naming", "term_began")}
    tx.create(Class, guild_id=request.guild_id, channel_id=request.home_id, **inherited)


def deleted(tx: Tx, guild_id: int, channel_id: int) -> None:
    """A tournament there ends. A class is kept, as deleting its channel may have been a slip."""
    board_places.place_lost(tx, guild_id, channel_id)
    for klass in classes.in_guild(tx, guild_id):
        if (tournament := tournaments.live(tx, klass.id)) and tournament.home_id == channel_id:
            tx.change(tournament, channel_id=channel_id)  # its threads have gone too
            rounds.cannot_post(tx, tournament.id, Obstacle(channel_gone=True))
        if klass.channel_id == channel_id:
            notices.add(tx, classes.at(tx, guild_id, 0).id, ClassChannelDeleted(klass.id))


def stranded(tx: Tx, request: Request, existing: Set[int]) -> dict[int, int]:
    """This teacher's classes whose channels have gone, and how many students each has."""
    if request.home_id not in existing:  # Discord has not sent us this server's channels yet
        return {}
    return {
        klass.id: len(players.students(tx, klass.id))
        for klass in classes.in_guild(tx, request.guild_id)
        if klass.channel_id and klass.channel_id not in existing and request.person.teaches(klass)
    }


def recover(tx: Tx, request: Request, existing: Set[int], class_id: int | None) -> None:
    if class_id not in stranded(tx, request, existing):
        raise Refusal("That is not a class of yours whose channel was deleted. Pick from the list, if there is one.")
    _vacate(tx, request)
    klass = classes.get(tx, class_id)
    post_channel_id = klass.post_channel_id if klass.post_channel_id in existing else None
    weeks.reschedule(tx, klass, channel_id=request.home_id, post_channel_id=post_channel_id)
