"""The wording of what the outbox sends."""

from collections.abc import Mapping, Sequence
from typing import assert_never

from bot.views.classes.home import hello
from bot.views.common.components import Screen
from bot.views.common.links import link
from bot.views.learning.practice import practise_while_waiting
from db import events
from db.events import Announcement, Call, InvitationClosed

LONGEST = 2000
_CLOSED = {
    "replaced": "was replaced by a newer one",
    "declined": "was declined",
    "cancelled": "was cancelled",
    "expired": "has expired",
    "closed": "is closed",
}
_DELAYED = (
    "⏳ **Round {} is late starting.** I am still trying, and it costs you no playing time. "
    "Meanwhile, try `/practice`.\n-# Teachers: the reason is in your staff channel, or else `/help` will show it."
)

UserIds = Mapping[int, int | None]  # user ids, by roster number
Line = tuple[str, Sequence[int]]  # and whom it pings


def invitation_closed(event: InvitationClosed) -> Screen:
    return Screen(f"-# This invitation {_CLOSED[event.how]}.")


def worded(event: Announcement, guild_id: int, roster: UserIds) -> list[Screen]:
    match event:
        case events.Hello():
            return [hello()]
        case events.InvitationClosed():
            return [invitation_closed(event)]
        case events.GameOn(board):
            return [Screen(f"Game on! Go to {link(guild_id, board)}" if board else "Game on! The board is below.")]
        case events.NoLongerWanted():
            return []
        case events.BoardReady(call, just_above):
            who, pings = _mentions(call, roster, " ")
            where = "⬆️" if just_above else f"→ {link(guild_id, call.board)}"
            return [Screen(f"{who} Your board is ready {where}", pings=pings)]
        case events.TurnCame(call):
            who, pings = _mentions(call, roster, " ")
            return [Screen(f"{who} The wait is over: it is your turn on the board above.", pings=pings)]
        case events.TablesCalled():
            return _to_your_tables(event, guild_id, roster)
        case events.RoundDelayed(number):
            return [Screen(_DELAYED.format(number))]
        case events.HomeworkOver():
            return [Screen("-# 📚 This homework is over.")]
        case events.PlayResumed(calls):
            lines = [_back_line(call, guild_id, roster) for call in calls]
            return _in_few_messages("▶️ **Play is back on**, with a fresh clock.", lines)
    assert_never(event)


def _to_your_tables(event: events.TablesCalled, guild_id: int, roster: UserIds) -> list[Screen]:
    lines = [_table_line(call, guild_id, roster) for call in event.calls]
    if lines and event.standings:
        lines.append((f"-# {link(guild_id, event.standings, 'Live standings')}", ()))
    screens = _in_few_messages(f"## Round {event.round}: to your tables!", lines)
    if any(len(call.player_ids) == 1 for call in event.calls):
        screens[-1].rows = [[practise_while_waiting()]]
    return screens


def _mentions(call: Call, roster: UserIds, joint: str) -> Line:
    user_ids = [roster[player] for player in call.player_ids]
    text = joint.join(f"<@{user_id}>" if user_id else "Someone" for user_id in user_ids)
    return text, [user_id for user_id in user_ids if user_id]


def _table_line(call: Call, guild_id: int, roster: UserIds) -> Line:
    who, pings = _mentions(call, roster, " v ")
    if len(call.player_ids) == 1:
        who += " has a bye. Play the computer or practise, and it counts as a win"
    return f"**Table {call.table}** · {who} → {link(guild_id, call.board)}", pings


def _back_line(call: Call, guild_id: int, roster: UserIds) -> Line:
    who, pings = _mentions(call, roster, " ")
    return f"{who} → {link(guild_id, call.board, 'your board')}", pings


def _in_few_messages(heading: str, lines: Sequence[Line]) -> list[Screen]:
    screens: list[Screen] = []
    for text, pings in lines:
        if not screens or len(f"{screens[-1].content}\n{text}") > LONGEST:
            screens.append(Screen(heading))
        screens[-1] = Screen(f"{screens[-1].content}\n{text}", pings=[*screens[-1].pings, *pings])
    return screens
