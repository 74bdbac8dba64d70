"""The wording of notices for teachers."""

from typing import assert_never

from bot.views.common.text import permission_names
from db import events
from db.events import ForTeachers, NotPosted, Obstacle, RoundNotStarted

ALLOW_THE_ROLE = (
    "Discord shows `/class`, `/deck` and the **Report** menu on a member only to people with Manage Server. For your "
    "teacher role to see them, open **Server Settings → Integrations**, choose this bot, "
    "and allow the role on all three. "
    "The buttons in `/help` work for that role either way."
)
_RESTORE = "Ask whoever runs Math Club to stop it and run `mathclub restore`."


def notice(event: ForTeachers) -> str:
    match event:
        case events.NotPosted():
            return _not_posted(event)
        case events.RoundNotStarted():
            return _not_started(event)
        case events.ClassChannelDeleted(class_id):
            return (
                f"The channel of class {class_id} was deleted. Its roster and results are kept. "
                "`/class recover` in another channel brings it there, to play on, export or erase."
            )
        case events.StudentErased(left):
            return (
                f"A student erased their data, which leaves {left} on the roster. "
                "If they play again, set any extra time or personal deck afresh."
            )
        case events.KeptApartMet():
            return (
                "Two students you keep apart met in the bracket, so that match was not played. "
                "`/tournament correct` can give it a winner."
            )
        case events.TableHoldsUpRound(table, number):
            return f"Round {number} is waiting for untimed table {table}. `/class stop` counts it as it stands."
        case events.WeekReady():
            return "The week's leaderboard is ready. See it with `/leaderboard period: last week`."
        case events.WeekHasNoChannel():
            return (
                "The week's leaderboard has no channel to go in. It is kept: `/class leaderboard setup` can choose one."
            )
        case events.DamageFound(whole_file):
            if whole_file:
                return f"Math Club's saved data is damaged, so today's backup was not kept. {_RESTORE}"
            return f"One of this class's matches or tournaments is damaged, and cannot go on. {_RESTORE}"
        case events.RoleNeedsAllowing():
            return ALLOW_THE_ROLE
    assert_never(event)


def _not_started(event: RoundNotStarted) -> str:
    cause = "of a fault in Math Club. Whoever runs it will find the details in its log"
    if event.overloaded:
        cause = "the computer that runs Math Club was too busy or short of memory. Close its other programs"
    return (
        f"Round {event.round} could not start on time, because {cause}. "
        "I keep trying until it starts, or until you use `/tournament end`."
    )


def _not_posted(event: NotPosted) -> str:
    where = f"<#{event.channel_id}>"
    advice = _advice(event.obstacle)
    return {
        "board": f"I could not show a board in {where}, so I ended that match with no result. {advice}",
        "tournament": f"I could not post in {where}, so the tournament ended as it stood. {advice} "
        "`/tournament standings` has the results.",
        "homework": f"I could not post the homework in {where}. {advice} Students can still see it with `/homework`.",
        "starter": f"I could not show the starter in {where}. {advice} Students can still do it from `/help`.",
        "check": f"I could not show the check in {where}. {advice} Students can still take it from `/help`.",
        "leaderboard": f"I could not post the leaderboard in {where}. {advice} The week is kept: "
        "`/class leaderboard setup` tries again, and can choose another channel.",
    }[event.what]


def _advice(obstacle: Obstacle) -> str:
    if obstacle.channel_gone:
        return "That channel no longer exists."
    if obstacle.lacking:
        return f"Give me {permission_names(obstacle.lacking)} there."
    return f"Discord refused the message (error {obstacle.code}). Check the server's AutoMod rules."
