"""What the bot says about itself."""

import discord

from bot.rules import points
from bot.views.board import GAME_VIEWS
from bot.views.screen import Button, Screen, panel, route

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

_PLAYING = """\
`/tictac play` and `/checkers play` challenge a classmate, anyone, or the computer
`/practice` gives ten private, untimed cards at your level
`/homework` shows how far you have got
`/rules` explains each game"""

_IN_A_MATCH = """\
Tap the buttons, or type:
`/accept` `/decline` `/cancel` `/rematch`
`/answer` `/steal` `/pass` `/place` `/move`
`/board` `/resign` `/leave`"""

_YOURS = """\
`/leaderboard` and `/stats` are private
`/tournament join`, `leave` and `standings`
`/me alias`, `hide`, `privacy`, `data` and `erase`"""

_POINTS = f"""\
1 for a right answer, {points.RESULT_POINTS["win"]} for beating a classmate, \
{points.RESULT_POINTS["draw"]} for a draw. \
Speed earns nothing, and nor do cards that you pick from well below your level.
At most {points.DAILY_CAP} a day, and {points.SOLO_CAP} of those from practice and computer games.
A win or draw needs a right answer from you, and scores in a day's first {points.MATCHES_PER_RIVAL} matches against \
the same classmate."""

_TEACHING = """\
`/tournament open`, `start`, `correct`, `remove`, `end`
`/class pause` and `resume` are the bell
`/class matches` and `stop` manage live play
`/class report`, `printout` and `export` show progress
`/class levels` shows who is on which skill
`/class homework set`, `status` and `cancel`
`/class student`, `roster` and `apart` look after students
`/class setup` holds settings
`/class separate` and `recover` give a class its own channel
`/class leaderboard setup`, `preview` and `pause` run the weekly post
`/class forget`, `new-term` and `erase` delete data
`/deck import`, `list`, `show`, `delete`"""


def help_for(teacher: bool) -> discord.Embed:
    embed = panel("Math Club", _PLAYING)
    sections = {"In a match": _IN_A_MATCH, "You and the class": _YOURS, "Points": _POINTS}
    for name, text in (sections | {"For teachers": _TEACHING} if teacher else sections).items():
        embed.add_field(name=name, value=text, inline=False)
    return embed


def rules_screen(page: int) -> Screen:
    looks = list(GAME_VIEWS.values())
    others = [Button(look.TITLE, route("rules", index)) for index, look in enumerate(looks) if index != page]
    return Screen(embed=panel(looks[page].TITLE, looks[page].RULES), rows=[others])
