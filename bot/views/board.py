"""The frame round either game: score, what just happened, the art, whose turn, and the clock."""

from collections.abc import Sequence
from importlib import import_module
from typing import Any, Protocol

from discord import ButtonStyle

from bot.rules import games, referee
from bot.rules.game import Ending
from bot.rules.games import AnyOptions
from bot.views.links import link
from bot.views.screen import GOLD, GREY, Button, Rows, Screen, panel, route
from bot.views.text import safe
from db.matches import Match

NAME_LENGTH = 16
COMPUTER = "Computer"


class GameView(Protocol):
    """What a game's module in this folder provides."""

    TITLE: str
    RULES: str
    USUAL_CLOCK: str
    TOKENS: tuple[str, str]

    def describe(self, options: Any) -> list[str]: ...
    def colour(self, game: Any) -> int: ...
    def progress(self, game: Any) -> str: ...
    def score(self, game: Any, side: int) -> str: ...
    def story(self, game: Any, names: Sequence[str]) -> list[str]: ...
    def art(self, game: Any, alone: bool) -> str: ...
    def prompt(self, game: Any, name: str) -> tuple[list[str], str]: ...
    def buttons(self, game: Any, match_id: int) -> Rows: ...


GAME_VIEWS: dict[str, GameView] = {name: import_module(f"bot.views.{name}") for name in games.NAMES}

_WHY = {
    Ending.RESIGNED: "{losers} resigned.",
    Ending.FORFEIT: "We did not hear from {losers}.",
    Ending.STOPPED: "The teacher stopped it, and it counts as it stands.",
    Ending.CAPPED: "Time is up, so it counts as it stands.",
    Ending.CORRECTED: "Decided by the teacher.",
    Ending.VOIDED: "The teacher stopped this match.",
    Ending.LEFT: "A player left after a long wait.",
    Ending.ABANDONED: "Nobody seems to be here.",
    Ending.CALLED: "A tournament round has started.",
    Ending.NO_BOARD: "I could not keep this board up.",
    Ending.WITHDRAWN: "A player had to stop.",
}


def tag(match: Match) -> str:
    return f"Match {match.id}"


def thread_name(match: Match) -> str:
    if match.table_number:
        return f"Table {match.table_number}"
    return f"{GAME_VIEWS[match.game.options.game].TITLE} {match.id}"


def board_elsewhere(match: Match) -> str:
    if match.channel_id is None:
        return "Your board is in a thread of its own. I will ping you there."
    return f"Your board is in {link(match.guild_id, match.place)}."


def described(options: AnyOptions) -> str:
    clock = [] if options.seconds is None else [f"{options.seconds} s a card" if options.seconds else "untimed"]
    return " · ".join([*GAME_VIEWS[options.game].describe(options), *clock])


def _as_text(name: str) -> str:
    return safe(name, NAME_LENGTH)


def _side(match: Match, side: int) -> list[str]:
    return [participant.name for seat, participant in sorted(match.participants.items()) if seat % 2 == side] or [
        COMPUTER
    ]


def _team(match: Match, side: int) -> str:
    return " & ".join(map(_as_text, _side(match, side)))


def summary(match: Match) -> str:
    """One line of raw text, for a list."""
    table = f", table {match.table_number}" if match.table_number else ""
    return f"{tag(match)}{table}: " + " v ".join(" & ".join(_side(match, side)) for side in (0, 1))


def live_line(match: Match) -> str:
    progress = GAME_VIEWS[match.game.options.game].progress(match.game)
    return f"{safe(summary(match), 120)} · {progress} · {link(match.guild_id, match.place)}"


def board(match: Match, now: float, ping: Sequence[int] = ()) -> Screen:
    game, participants = match.game, match.participants
    names = [_as_text(participants[seat].name) if seat in participants else COMPUTER for seat in range(len(game.seats))]
    look = GAME_VIEWS[game.options.game]
    lines = [f"{look.TOKENS[side]} **{_team(match, side)}** · {look.score(game, side)}" for side in (0, 1)]
    lines += [f"> {line}" for told in look.story(game, names) for line in told.split("\n")]
    rows: Rows = ()
    if game.outcome:
        colour = GOLD if game.outcome.counts else GREY
        lines += _ending(match)
        if match.tournament_id is None:
            rows = [[Button("Rematch", route("rematch", match.id), ButtonStyle.primary)]]
    elif match.paused:
        colour = GREY
        lines += [
            "## ⏸️ Paused",
            "Your teacher has paused the class. This match is kept, and the clock will start afresh.",
        ]
    else:
        colour = look.colour(game)
        heading, advice = look.prompt(game, names[game.seat])
        lines += [*heading, *(["🤖 Thinking…"] if match.computer_to_play else [advice, _clock(match, now)])]
        resting = (name for name, seat in zip(names, game.seats, strict=True) if seat.absent)
        lines += [f"💤 {name} is sitting out. Any tap brings them back." for name in resting]
        rows = _buttons(match, look)
    table = f"Table {match.table_number} · " if match.table_number else ""
    level = [f"{game.options.computer} computer"] if game.options.computer else []
    footer = " · ".join([look.progress(game).capitalize(), *level, tag(match)])
    mentions = "".join(f"<@{user_id}> " for user_id in ping)
    content = f"{mentions}Your board is ready.\n" * bool(ping) + look.art(game, alone=not ping)
    return Screen(content, panel(table + look.TITLE, *lines, colour=colour, footer=footer), rows, ping, tag(match))


def _clock(match: Match, now: float) -> str:
    if match.game.seconds == 0:
        return "🕊️ Untimed"
    seconds = referee.allowance(match.game)
    # Discord's countdown can freeze on a phone, so the allowance is spelled out too.
    return f"⏱️ **{seconds} s** · ends <t:{int((match.clock_started or now) + seconds)}:R>"


def _buttons(match: Match, look: GameView) -> Rows:
    *rows, last = [[]] if match.computer_to_play else look.buttons(match.game, match.id)
    exits = [Button("Resign", route("resign", match.id))]
    if match.game.seconds == 0 and not match.game.options.computer:
        exits.append(Button("Leave", route("leave", match.id)))
    return [*rows, [*last, *exits]] if len(last) + len(exits) <= 3 else [*rows, last, exits]


def _ending(match: Match) -> list[str]:
    outcome = match.game.outcome
    assert outcome
    if not outcome.counts:
        heading = "## No result"
    elif outcome.winner is None:
        heading = "## 🤝 A draw"
    else:
        verb = "wins" if len(_side(match, outcome.winner)) == 1 else "win"
        heading = f"## 🏆 {_team(match, outcome.winner)} {verb}!"
    why = _WHY.get(outcome.ending, "").format(losers=_team(match, 1 - (outcome.winner or 0)))
    parked = match.game.tournament and outcome.ending in (Ending.FORFEIT, Ending.ABANDONED)
    hurried = outcome.ending is Ending.FORFEIT and not parked
    tips = ["Back again? Try `/tournament join`." * parked, "For no clock, play with `seconds: 0`." * hurried]
    return [heading, *filter(None, [why, *tips])]
