"""How Tic Math Toe looks."""

from collections.abc import Sequence

from discord import ButtonStyle, ui

from bot.rules.cards import Card, Mark, number
from bot.rules.games import grid
from bot.rules.games.grid import EMPTY, KEPT_WHEN_FADING, OPEN
from bot.rules.games.tictac import Phase, TicTac, TicTacOptions
from bot.views.common import cards
from bot.views.common import tiles as tile
from bot.views.common.components import (
    GREEN,
    ORANGE,
    RED,
    ButtonRow,
    Component,
    box,
    button,
    number_form,
    route,
    text_block,
)
from bot.views.common.naming import deck_title
from bot.views.common.text import ROOM, and_list, fitting
from bot.views.common.tiles import SIGN_NAMES, Look, TileSet
from bot.views.matches import tictac_story
from bot.views.matches.feedback import reminder
from bot.views.matches.game_view import WARNING, Frame, LargeBoard
from bot.views.matches.tictac_story import tiles_of

TITLE = "Tic Math Toe"
USUAL_CLOCK = "30 seconds, more for harder decks"
TOKENS = tile.SIGNS
SIDES = ("Plus", "Minus")
_STYLES = (ButtonStyle.success, ButtonStyle.danger)

story, last_move = tictac_story.story, tictac_story.last_move

RULES = f"""\
Get three in a row: **{TOKENS[0]}** plus against **{TOKENS[1]}** minus.
**Tap the square you want**, then type the answer.

✅ **Right answer:** the square is yours.
💡 **Wrong answer:** no token. The other side gets a new card.
🚨 **Pass, or run out of time:** the other side may **steal** your card. The next card is yours.
🥷 **While you wait,** tap a square and answer their card in secret. If you are right and they pass, you steal it.

**Example**
Your card is `7 + 5` and you pass. Your opponent taps a square and says 12, so it is theirs. Now you get a new card.

A full grid is a draw. With **fading**, your fourth token lifts your oldest."""


def describe(options: TicTacOptions) -> list[str]:
    parts = [deck_title(options.deck or "")]
    if options.to_the_bell:
        parts.append("game after game until the bell")
    elif options.best_of > 1:
        parts.append(f"best of {options.best_of}")
    if options.two_cards:
        parts.append("two cards a turn")
    if options.fading:
        parts.append("fading: a fourth token lifts your oldest")
    return parts


def progress(game: TicTac) -> str:
    if not game.options.several_games:
        return "fading" if game.options.fading else f"{9 - game.grid.count(OPEN)}/9 taken"
    which = str(game.played + 1)
    if not game.options.to_the_bell:
        played_out = game.outcome and game.news and game.news[-1].finished
        which = f"{min(game.options.best_of, game.played + (not played_out))}/{game.options.best_of}"
    return f"fading {which}" if game.options.fading else f"game {which}"


def score(game: TicTac, teams: Sequence[str], tiles: TileSet) -> list[str]:
    wins = [f" {won}" if game.options.several_games else "" for won in game.wins]
    sides = [f"{tiles.text(tile.TOKENS[side])} **{teams[side]}**{wins[side]}" for side in (0, 1)]
    if len(game.seats) > 2:
        return [f"-# {side}" for side in sides]
    # By the widest that it can get, so that it stays the same height as games are won.
    small = fitting(ROOM - 116, f"{teams[0]} {teams[1]}", "") == ""
    return [f"-# {' · '.join(sides)}" if small else " · ".join(sides)]


def live(game: TicTac, frame: Frame, tiles: TileSet) -> list[Component]:
    stealing, placing = game.phase is Phase.STEAL, game.phase is Phase.PLACE
    tap = route("place" if placing else "square", frame.match_id, game.turn)
    squares = []
    for square, drawn in enumerate(tiles_of(game.grid, game.fading_next)):
        style = _STYLES[drawn.side] if drawn.look is Look.TOKEN else ButtonStyle.secondary
        squares.append(tiles.button(drawn, f"{tap}:{square}", style))  # a taken one too, as disabling would dim it
    turn = f"{tiles.text(tile.TOKENS[game.side])} **{frame.name}'s turn**"
    if stealing:
        turn = f"🚨 **STEAL! {frame.name}'s turn**"
    card = "# Pick a square" if placing else cards.heading(game.card, cards.asked(game.card))
    passing = button("Pass", route("pass", frame.match_id, game.turn), disabled=placing)
    return [
        box(
            ORANGE if stealing or game.last_call or frame.nearly_out else (GREEN, RED)[game.side],
            text_block(*frame.score, *frame.story, turn, card),
            *_rows(squares),
            [passing, *frame.exits],
            text_block(*frame.resting, WARNING if frame.nearly_out else f"-# {_tip(game, frame)}", frame.where),
        )
    ]


def large_board(game: TicTac) -> LargeBoard:
    drawn = tiles_of(_shown_grid(game), [] if game.outcome else game.fading_next)
    return LargeBoard(
        [drawn[first : first + 3] for first in (0, 3, 6)],
        tile.TOKENS,
        [str(won) if game.options.several_games else "" for won in game.wins],
        "Pick a square" if game.phase is Phase.PLACE else game.card.question,
        alert="Steal!" if game.phase is Phase.STEAL else "",
    )


def button_rows(game: TicTac, frame: Frame) -> list[ButtonRow]:
    """The grid is in the picture, so these take less room."""
    placing = game.phase is Phase.PLACE
    tap = route("place" if placing else "square", frame.match_id, game.turn)
    squares = [
        button(str(square + 1), f"{tap}:{square}", ButtonStyle.primary, disabled=token != OPEN)
        for square, token in enumerate(game.grid)
    ]
    passing = button("Pass", route("pass", frame.match_id, game.turn), disabled=placing)
    return [squares[:5], [*squares[5:], passing], frame.exits]


def last_miss(game: TicTac) -> Card | None:
    """Once it can no longer be stolen. The computer's reply leaves it up, and its own misses are not gone over."""
    vs_computer = game.options.computer is not None
    for news in reversed(game.news):
        attempt = news.attempt
        if vs_computer and attempt.seat and not attempt.steal:
            continue
        missed = news.prints_the_answer and (attempt.mark is not Mark.RIGHT or (vs_computer and attempt.seat))
        return attempt.card if missed and (game.outcome or attempt.card != game.card) else None
    return None


def _rows(squares: list[Component]) -> list[Component]:
    return [ui.ActionRow(*squares[first : first + 3]) for first in (0, 3, 6)]


def _tip(game: TicTac, frame: Frame) -> str:
    """It is the same whether or not a steal has been lined up, as that is a secret."""
    if game.phase is Phase.STEAL:
        return "The computer may steal it." if frame.computer_to_play else "Tap a square to steal the card."
    if frame.computer_to_play:
        return "The computer is thinking."
    if game.news and game.news[-1].also_right is not None:
        return "🥷 No pass, so no steal."
    if len(game.by_age[game.side]) == KEPT_WHEN_FADING:
        return "Your dim token fades next."
    if game.phase is Phase.PLACE or game.options.computer or game.options.together:
        return "Tap the square that you want."
    return fitting(
        ROOM + 30,
        f"{frame.other_name}: tap to line up a steal.",
        f"{frame.other_name} can line up a steal.",
        "The other side can line up a steal.",
    )


def form(game: TicTac, match_id: int, square: int, clock: str) -> ui.Modal:
    title = "Steal it!" if game.phase is Phase.STEAL else "Your card"
    custom_id = route("answer", match_id, game.turn, square)
    last_slip = reminder(game.seats[game.seat].wrong)
    label = _label(game.options.two_cards and not game.banked, square)
    return number_form(title, custom_id, game.card, label, before=last_slip, under=[clock])


def _label(first_of_two: bool, square: int) -> str:
    return "Your answer, the first of two" if first_of_two else f"Your answer, for square {square + 1}"


def line_up_form(game: TicTac, match_id: int, square: int) -> ui.Modal:
    how = "-# A wrong answer stays secret. A right one may be named, and steals the card if they pass or time out."
    custom_id = route("line-up", match_id, game.card_number, square)
    return number_form("Line up a steal", custom_id, game.card, _label(game.options.two_cards, square), under=[how])


def lined_up(game: TicTac) -> str:
    """For whoever has given an answer in secret. It keeps the right one back, as the card is still in play."""
    assert game.lined_up
    attempt = game.lined_up.attempt
    if attempt.mark is Mark.RIGHT:
        return "🥷 Right! Your steal is lined up, in case they pass or run out of time. If not, it counts as practice."
    missed = f"💡 It is not {number(attempt.answer or 0)}. No classmate sees that."
    if game.phase is Phase.STEAL:
        return f"{missed} The steal is open now, so tap a square and try again."
    return f"{missed} If they pass or run out of time, you can still try to steal it."


def _shown_grid(game: TicTac) -> str:
    stopped_between_games = game.outcome and game.grid == EMPTY and game.news
    return (game.news[-1].finished if stopped_between_games else None) or game.grid


def still(game: TicTac, tiles: TileSet) -> list[Component]:
    """The same grid, dimmed except for a winning line."""
    squares = []
    for square, drawn in enumerate(tiles_of(_shown_grid(game))):
        lit = drawn.look is Look.WINNING
        style = ButtonStyle.secondary if drawn.look is Look.SQUARE else _STYLES[drawn.side]
        squares.append(tiles.button(drawn, route("winning-line", square), style, disabled=not lit))
    return _rows(squares)


def how_it_was_decided(game: TicTac, teams: Sequence[str]) -> list[str]:
    assert game.outcome
    winner = game.outcome.winner
    if winner is not None and game.wins[0] == game.wins[1]:
        shares = [f"{teams[side]}: {'{} of {}'.format(*game.seats[side].own_cards)}" for side in (winner, 1 - winner)]
        return [
            "Level on games, so it goes to the better share of right answers on their own cards.",
            " · ".join(shares),
        ]
    return [f"Games won: {max(game.wins)} to {min(game.wins)}."] if game.options.several_games else []


def position_in_words(game: TicTac, teams: Sequence[str]) -> list[str]:
    shown = _shown_grid(game)
    lines = []
    for side, token in enumerate(grid.TOKENS):
        verb = "are" if len(game.seats) > 2 and " & " in teams[side] else "is"
        won = f" Games won: {game.wins[side]}." if game.options.several_games else ""
        lines.append(f"{teams[side]} {verb} {SIGN_NAMES[side]}, on {_squares(grid.squares_of(shown, token))}.{won}")
    lines.append(f"Open: {_squares(grid.squares_of(shown, OPEN))}. The rows are 1 2 3, then 4 5 6, then 7 8 9.")
    if game.fading_next and not game.outcome:
        lines.append(f"Next to fade: {_squares(game.fading_next)}.")
    return lines


def _squares(squares: Sequence[int]) -> str:
    numbers = and_list([str(square + 1) for square in squares])
    return f"squares {numbers}" if len(squares) > 1 else f"square {numbers}" if squares else "no squares"


def turn_in_words(game: TicTac, seat: int) -> list[str]:
    mine = seat == game.seat
    if game.phase is Phase.PLACE:
        return ["Pick a square, with `/place`." if mine else "They are choosing a square."]
    lines = [
        f"The card is open to steal: {cards.asked(game.card)}"
        if game.phase is Phase.STEAL
        else f"The card is {cards.asked(game.card)}"
    ]
    if game.options.two_cards:
        lines.append("It is the second of two." if game.banked else "It is the first of two.")
    if mine:
        lines.append("Use `/answer`, with your answer and a square, or `/pass`.")
    elif game.lined_up and game.lined_up.attempt.seat == seat:
        lines.append(lined_up(game))
    elif game.phase is Phase.ANSWER and game.up_next(1 - game.side) == seat:
        lines.append("You can line up a steal, with `/steal`.")
    return lines
