"""What starters and checks share: opening one, sitting down to it, and marking a sheet."""

from collections.abc import Mapping
from typing import NamedTuple

from bot.rules.cards import Attempt, Mark
from bot.rules.refusal import Refusal
from bot.rules.sheets.sheet import Sitting
from bot.rules.tournaments.state import Stage
from bot.transactions.classes import roster
from bot.transactions.classes.roster import Request, class_of
from bot.transactions.reports import weeks
from db import Class, Player, Tx, attempts, notices, sheets, tournaments
from db.events import NotPosted, Obstacle
from db.sheets import Check, Kind, SittingRow, Starter

REDRAWN_WITHIN = 3  # seconds, which keeps a post under Discord's limit on edits


def free_class(tx: Tx, request: Request) -> Class:
    """The asker's class, if it is free to begin one."""
    klass = class_of(tx, request)
    tournament = tournaments.live(tx, klass.id)
    if klass.paused:
        raise Refusal("The class is paused. Tap **Resume** in `/help` first.")
    if tournament and tournament.state.stage is Stage.RUNNING:
        raise Refusal("A tournament is being played. Let it finish, or tap **End it** in `/help`.")
    if sheets.live_starter(tx, klass.id):
        raise Refusal("A starter is under way. Wait for its bell, or tap **End the starter** in `/help`.")
    return klass


class Desk(NamedTuple):
    klass: Class
    player: Player
    row: SittingRow


def sit_down(tx: Tx, request: Request, kind: Kind, ref: int) -> Desk:
    klass = class_of(tx, request)
    roster.check_not_benched(tx, klass, request.person.user_id)
    player = roster.enrol(tx, klass, request.person)
    weeks.begin(tx, klass, [player], request.home_id, practice=True)
    row = sheets.sitting(tx, player, kind, ref)
    whose = {"class_id": klass.id, "player_id": player.id, "kind": kind, "ref": ref}
    row = row or tx.create(SittingRow, **whose, seen=tx.now, state=Sitting())
    tx.change(row, seen=tx.now)
    return Desk(klass, player, row)


def mark(tx: Tx, desk: Desk, turn: int, typed: Mapping[str, str], taught: bool) -> int:
    """Returns how many were right. A sheet's answers have no time, as they are typed together."""
    before = desk.row.state
    if turn != before.turn or not before.sheet:
        return 0
    after = before.answered([typed.get(str(place), "") for place in range(len(before.sheet))])
    setting = attempts.Setting(desk.klass.id, desk.klass.zone, desk.row.kind, solo=True)
    for each in after.marked[len(before.marked) :]:
        outcome = Mark.PASS if each.answer is None else Mark.RIGHT if each.right else Mark.WRONG
        attempt = Attempt(0, each.card, outcome, each.answer, helped=each.right and each.card in before.just_shown)
        attempts.record(tx, setting, desk.player.id, attempt, None, taught)
    tx.change(desk.row, state=after)
    return after.right - before.right


def not_posted(tx: Tx, post: Starter | Check, obstacle: Obstacle) -> None:
    kind: Kind = "starter" if isinstance(post, Starter) else "check"
    if post.message_id or tx.now < post.opened + REDRAWN_WITHIN * 2:  # so that they are told once
        notices.add(tx, post.class_id, NotPosted(kind, post.channel_id, obstacle))
    tx.change(post, message_id=None)
