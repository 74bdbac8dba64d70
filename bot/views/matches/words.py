"""A match in words, for a screen reader. Only the player sees it."""

from discord import ButtonStyle

from bot.transactions.matches.clocks import TimeLeft
from bot.views.common.components import Screen, button, route
from bot.views.common.links import link
from bot.views.common.text import count
from bot.views.matches.board import GAME_VIEWS, PAUSED, names_on, verdict
from db import Match

_AT_THE_NEXT_TABLE = (
    "Stay here, and I will tell you of your next match. If you go to its table, type `/board words: True`."
)


def told_elsewhere(match: Match, words: str) -> str:
    """Discord lets us speak only where they last did something."""
    where = link(match.guild_id, match.place)
    return f"{words}\nThis board is in {where}. You can play from here. If you go there, type `/board words: True`."


def _time(left: TimeLeft) -> str:
    if left.ends is None:
        return "Take your time."
    seconds = count(left.seconds, "second")
    return f"The round ends in {seconds}." if left.bell else f"You have {seconds}."


def in_words(match: Match, seat: int, left: TimeLeft) -> str:
    """What is most pressing comes first, as a clock may be running while it is read out."""
    game = match.game
    view = GAME_VIEWS[game.options.game]
    names, teams = names_on(match)
    position = view.position_in_words(game, teams)
    if game.outcome:
        later = [_AT_THE_NEXT_TABLE] if game.rounds_to_come else []
        return "\n".join(["The match is over.", *verdict(match, names, teams, game.outcome), *position, *later])
    if match.paused:
        return "\n".join([PAUSED, *position])
    card, *how = view.turn_in_words(game, seat)
    turn = f"It is your turn. {_time(left)}" if seat == game.seat else f"It is {names[game.seat]}'s turn."
    if match.both_sides:
        turn = f"It is {names[game.seat]}'s turn. {_time(left)}"
    if game.last_minute:
        how.insert(0, "This is the round's last card." if game.last_call else "This is the round's last minute.")
    return "\n".join([*view.last_move(game, names), turn, card, *position, *how])


def words_screen(words: str | None, every_move: bool) -> Screen:
    switch = button("Tell me after every move", route("words", 1), ButtonStyle.primary)
    lines = [words or "You are not in a match. `/help` starts one."]
    if every_move:
        switch = button("Stop telling me every move", route("words", 0))
        lines.append("I will tell you after every move. If that stops, type `/board words: True` again.")
    return Screen("\n".join(lines), rows=[[switch]])
