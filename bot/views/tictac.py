"""How Tic Math Toe looks."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.rules.game import Mark
from bot.rules.tictac import OPEN, News, Options, Phase, TicTac, winning_line
from bot.views.feedback import solution
from bot.views.naming import deck_title
from bot.views.screen import GREEN, ORANGE, RED, Button, Rows, route

TITLE = "Tic Math Toe"
USUAL_CLOCK = "30 seconds, more for harder decks"
# Discord's own ➕ and ➖ are dark grey, and vanish on its dark theme.
TOKENS = ("❇️", "⛔")
_SQUARES = [f"{number}\ufe0f\u20e3" for number in range(1, 10)]
_PLACED = {"+": (TOKENS[0], "＋", ButtonStyle.success), "-": (TOKENS[1], "－", ButtonStyle.danger)}

RULES = f"""\
Get three in a row: {TOKENS[0]} plus against {TOKENS[1]} minus.

✅ **Right answer:** put your token on any open square.
💡 **Wrong answer:** no token. The other side gets a new card.
🚨 **Pass, or run out of time:** the other side may **steal** your card. The next card is yours.

**Example**
Your card is `7 + 5` and you pass. Your opponent says 12 and takes a square. Now you get a new card.

{TOKENS[0]}{_SQUARES[1]}{_SQUARES[2]}
{_SQUARES[3]}{TOKENS[1]}{_SQUARES[5]}
{"".join(_SQUARES[6:])}
30 seconds to answer, 15 to steal. A full grid is a draw. Partners take turns. With two cards, both must be right.
Start with `/tictac play`."""


def describe(options: Options) -> list[str]:
    deck = deck_title(options.deck or "")
    return [deck, *[f"best of {options.best_of}"] * (options.best_of > 1), *["two cards a turn"] * options.two_cards]


def colour(game: TicTac) -> int:
    return ORANGE if game.phase is Phase.STEAL else (GREEN, RED)[game.side]


def progress(game: TicTac) -> str:
    if game.options.best_of == 1:
        return f"{9 - game.grid.count(OPEN)}/9 taken"
    played_out = winning_line(game.grid) or OPEN not in game.grid or game.played == game.options.best_of
    return f"game {game.played + (not played_out)}/{game.options.best_of}"


def score(game: TicTac, side: int) -> str:
    return f"{game.wins[side]} won"


def story(game: TicTac, names: Sequence[str]) -> list[str]:
    # The turn before stays up if it holds a worked jump, or if the computer has moved on too fast to read it.
    earlier = [news for news in game.news[:-1] if game.options.computer or news.attempt.mark is Mark.WRONG]
    lines = [_told(news, names[news.attempt.seat]) for news in (*earlier, *game.news[-1:])]
    if game.outcome:
        return [*lines, *_three(game.grid)]
    if game.last_grid and game.dealt <= 2:
        result = _three(game.last_grid) or ["A draw"]
        return [*lines[-1:], f"🏁 **Game {game.played} is over**", *result, *_rows(game.last_grid)]
    return lines


def _three(grid: str) -> list[str]:
    line = winning_line(grid)
    return [f"{_PLACED[grid[line[0]]][0]} Three in a row: {'–'.join(str(at + 1) for at in line)}"] if line else []


def _told(news: News, name: str) -> str:
    attempt = news.attempt
    assert attempt.card
    if attempt.mark is Mark.RIGHT:
        line = f"🥷 {name} stole it!\n" if attempt.steal else f"✅ {name}: "
        line += f"**{attempt.card.solved}**"
        if news.square is None:
            return line
        if not news.placed:
            return f"{line}\nSquare {news.square + 1} is taken."
        return f"{line}\n{'Out of time, so square' if news.at_random else 'Took square'} {news.square + 1}"
    if attempt.mark is Mark.WRONG:
        return f"💡 Not this time, {name}.\n{solution(attempt.card)}"
    line = f"⏭️ {name} passed." if attempt.mark is Mark.PASS else f"⏰ Time ran out for {name}."
    # A card that can still be stolen keeps its secret.
    return f"{line}\n{solution(attempt.card)}" if attempt.steal else line


def _rows(grid: str, *, numbered: bool = False) -> list[str]:
    line = winning_line(grid) or ()

    def draw(square: int) -> str:
        if grid[square] == OPEN:
            return _SQUARES[square] if numbered else "⬜"
        return "⭐" if square in line else _PLACED[grid[square]][0]

    return ["".join(map(draw, range(first, first + 3))) for first in (0, 3, 6)]


def art(game: TicTac, alone: bool) -> str:
    """Discord draws a message of nothing but emoji at double size. Otherwise a heading does nearly as well."""
    rows = _rows(game.grid, numbered=not game.outcome)
    return "\n".join(row if alone else f"# {row}" for row in rows)


def prompt(game: TicTac, name: str) -> tuple[list[str], str]:
    """Whose turn it is and their card; then what they should do."""
    token, card = TOKENS[game.side], f"# {game.card} = ?"
    if game.phase is Phase.PLACE:
        return [f"### {token} {name}, pick a square"], "Tap one, or use `/place`."
    if game.phase is Phase.STEAL:
        return ["# 🚨 STEAL! 🚨", f"**{token} {name} can take this card**", card], "Tap **Steal**, or use `/answer`."
    which = f" · card {1 + game.banked} of 2" if game.options.two_cards else ""
    return [f"### {token} {name}'s turn{which}", card], "Tap **Answer**, or use `/answer`."


def buttons(game: TicTac, match_id: int) -> Rows:
    def square(index: int) -> Button:
        custom_id = route("place", match_id, game.turn, index)
        if game.grid[index] == OPEN:
            return Button(str(index + 1), custom_id, ButtonStyle.primary)
        _, label, style = _PLACED[game.grid[index]]
        return Button(label, custom_id, style, disabled=True)

    if game.phase is Phase.PLACE:
        return [[square(index) for index in range(first, first + 3)] for first in (0, 3, 6)] + [[]]
    label, style = ("Steal", ButtonStyle.danger) if game.phase is Phase.STEAL else ("Answer", ButtonStyle.primary)
    return [
        [Button(label, route("card", match_id, game.turn), style), Button("Pass", route("pass", match_id, game.turn))]
    ]
