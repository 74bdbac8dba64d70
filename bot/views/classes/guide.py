"""What the bot says about itself."""

from collections.abc import Iterable

from discord import ButtonStyle

from bot.rules import points
from bot.views.common.components import Screen, button, panel, route
from bot.views.matches.board import GAME_VIEWS

WELCOME = (
    "-# 👋 Welcome! I store your Discord id, name, answers and results, and your teachers can see them. "
    "`/me` lets you take an alias, hide, or erase it all."
)

STORED = "I store each player's Discord id, name, answers and results, and your teachers can see them. See /me privacy."

PRIVACY = """\
**Stored:** your Discord id and name, and the cards, answers, timings and results of your games and practice. \
From those I work out your level, personal bests and homework, and keep a summary of each term. \
A teacher may add your real name, extra time, a deck, a bench, or someone to keep you apart from.
**Your teachers** see all of it. They can change your settings and tournament results, or erase it.
**Classmates** see your boards, and the upper half of leaderboards.
Nothing is shared outside this server. `/me data` sends you a copy, and `/me erase` deletes it. \
Backups hold erased data for up to 30 days, or longer if the bot is switched off or needs repair."""

_POINTS = f"""\
1 for a right answer, {points.RESULT_POINTS["win"]} for beating a classmate, \
{points.RESULT_POINTS["draw"]} for a draw. \
An answer must be right first time, with no hint. Speed earns nothing.
At most {points.DAILY_CAP} a day, and {points.SOLO_CAP} of those from practice and computer games.
To get points for a win or a draw, you need at least one right answer. \
They count for {points.MATCHES_PER_RIVAL} matches a day against the same classmate."""


def command_lines(commands: Iterable[tuple[str, str]]) -> list[str]:
    """`commands` holds each name and what it does."""
    lines = [f"`/{name}` {does.removeprefix('Teachers: ')}" for name, does in commands]
    return ["**Points**", _POINTS, "", "**Commands**", *lines]


def rules_screen(page: int) -> Screen:
    looks = list(GAME_VIEWS.values())
    others = [button(look.TITLE, route("rules", index)) for index, look in enumerate(looks) if index != page]
    return Screen(
        embed=panel(looks[page].TITLE, looks[page].RULES),
        rows=[[button("Play", route("game", page, 0), ButtonStyle.success), *others]],
    )
