"""What has just happened in Tic Math Toe: in three short lines for the board, and in whole sentences."""

from collections.abc import Sequence

from bot.rules.cards import Mark
from bot.rules.cards.worked_answers import worked_answer
from bot.rules.games.grid import LINES, OPEN, TOKENS, winning_line
from bot.rules.games.tictac import MOST_CARDS, Phase, TicTac, TicTacNews
from bot.views.common import cards
from bot.views.common import tiles as tile
from bot.views.common.naming import COMPUTER
from bot.views.common.text import ROOM, fitting
from bot.views.common.tiles import Tile, TileSet
from bot.views.matches.game_view import BLANK, Told, story_lines

_BESIDE_A_GRID = ROOM - 72
_OPENING = ("Get three in a row.", "Tap the square you want,", "then type the answer.")
_ROWS = ("the top row", "the middle row", "the bottom row")
_COLUMNS = ("the left column", "the middle column", "the right column")
_LINE_NAMES = dict(zip(LINES, (*_ROWS, *_COLUMNS, "a diagonal", "a diagonal"), strict=True))


def tiles_of(grid: str, fading: Sequence[int] = ()) -> list[Tile]:
    line = winning_line(grid) or ()

    def on(square: int) -> Tile:
        if grid[square] == OPEN:
            return tile.SQUARES[square]
        tokens = tile.WINNING if square in line else tile.FADING if square in fading else tile.TOKENS
        return tokens[TOKENS.index(grid[square])]

    return [on(square) for square in range(9)]


def story(game: TicTac, names: Sequence[str], tiles: TileSet) -> list[str]:
    if not game.news:
        return list(_OPENING)
    told = [_told(game, news, names) for news in game.news]
    # The next game's first move leaves the last grid up, unless a student's miss needs the room.
    still_room = told[-1].hurried or not told[-1].lesson
    if game.news[-1].finished or (game.news[0].finished and still_room):
        return _last_game(game, names, tiles)
    return story_lines(told, len(_OPENING))


def _last_game(game: TicTac, names: Sequence[str], tiles: TileSet) -> list[str]:
    """Its grid, with the result and the latest card beside it."""
    latest = game.news[-1]
    ending = latest if latest.finished else game.news[0]
    assert ending.finished
    winner = names[ending.attempt.seat]
    result = f"**Game {game.played}: a draw**"
    if winning_line(ending.finished):
        result = fitting(_BESIDE_A_GRID, f"**{winner} won game {game.played}**", f"**{winner} won**")
    name = names[latest.attempt.seat]
    who = fitting(_BESIDE_A_GRID, f"🥷 {name} stole:", "🥷 Stolen:") if _stole(latest) else f"{name}:"
    if latest is not ending:  # or it would read as how that game ended
        who = fitting(_BESIDE_A_GRID, f"Game {game.played + 1}, {name}:", f"In game {game.played + 1}:")
    squares = tiles_of(ending.finished)
    beside = (result, who, _briefly(latest))
    return [f"{tiles.text(*squares[3 * row : 3 * row + 3])} {words}" for row, words in enumerate(beside)]


def _stole(news: TicTacNews) -> bool:
    return news.attempt.steal and news.attempt.mark is Mark.RIGHT


def _briefly(news: TicTacNews) -> str:
    assert news.attempt.card
    if not news.prints_the_answer:
        return "⏭️ Passed." if news.attempt.mark is Mark.PASS else "⏰ Out of time."
    icon = "✅" if news.attempt.mark is Mark.RIGHT else "💡"
    card = news.attempt.card
    return fitting(_BESIDE_A_GRID, f"{icon} {cards.solved(card)}", f"{icon} {cards.answer_of(card)}")


def _told(game: TicTac, news: TicTacNews, names: Sequence[str]) -> Told:
    name = names[news.attempt.seat]
    told = _about_card(game, news, name)
    if name == COMPUTER or (news.lined_up and len(told.in_full) < len(_OPENING)):
        told = told.but(hurried=True)
    if news.also_right is not None and news.attempt.mark is Mark.RIGHT:  # beside a miss, it would rub that in
        told = told.but(in_full=[*told.in_full, f"👏 {names[news.also_right]} had it too"])
    return told


def _about_card(game: TicTac, news: TicTacNews, name: str) -> Told:
    card = news.attempt.card
    mark = news.attempt.mark
    assert card
    solved = f"**{cards.solved_in_a_line(card, ROOM - 40)}**"
    if mark is Mark.RIGHT:
        line = fitting(ROOM, f"✅ {name}: {solved}", f"✅ {solved}")
        opening = [f"🥷 {name} stole it!", solved] if news.attempt.steal else [line]
        return Told(
            [*opening, *_about_square(game, news)][: 2 if news.lined_up and news.placed and news.lifted is None else 3],
            line,
        )
    if mark is Mark.WRONG:
        line = fitting(ROOM, f"💡 Not this time, {name}.", f"💡 Not quite, {name}.")
    elif mark is Mark.PASS:
        line = f"⏭️ {name} passed."
    else:
        line = fitting(ROOM, f"⏰ Time ran out for {name}.", f"⏰ Time, {name}.")
    if not news.prints_the_answer:
        return Told([line, "The card is open to steal."], line)
    working = fitting(ROOM, *worked_answer(card).one_liners) or BLANK
    return Told([line, solved, working], line, [f"💡 {solved}", working])


def _about_square(game: TicTac, news: TicTacNews) -> list[str]:
    if news.square is None:
        return ["One more earns the square."] if game.banked and game.phase is not Phase.PLACE else []
    square = news.square + 1
    if not news.placed:
        return [f"Square {square} is taken."]
    if news.at_random:
        return [f"Out of time, so square {square}"]
    return [f"Took square {square}" if news.lifted is None else f"Took square {square}, and {news.lifted + 1} faded"]


def last_move(game: TicTac, names: Sequence[str]) -> list[str]:
    """A steal that was lined up comes with its pass, a second card with its steal, and the computer's with theirs."""
    latest = game.news[-1:]
    if len(game.news) == 2:
        first, second = game.news
        second_of_two = _stole(first) and first.attempt.seat == second.attempt.seat and first.square is None
        if second.lined_up or second_of_two or names[second.attempt.seat] == COMPUTER:
            latest = game.news
    return [
        line
        for news in latest
        for line in (*_card_in_words(news, names), *_ending_in_words(game, news), *_unplayed_steal(news, names))
    ]


def _unplayed_steal(news: TicTacNews, names: Sequence[str]) -> list[str]:
    if news.also_right is None:
        return []
    return [f"{names[news.also_right]}'s secret answer was right, but only a card that is passed can be stolen."]


def _card_in_words(news: TicTacNews, names: Sequence[str]) -> list[str]:
    name, card, mark = names[news.attempt.seat], news.attempt.card, news.attempt.mark
    assert card
    if mark is Mark.RIGHT:
        return _right_in_words(news, names, f"{name} {'stole' if news.attempt.steal else 'got'} {cards.solved(card)}")
    if mark is Mark.TIMEOUT:
        said = f"Time ran out for {name}."
    else:
        said = f"{name} passed." if mark is Mark.PASS else f"{name} missed."
    return [f"{said} It was {cards.solved(card)}." if news.prints_the_answer else said]


def _right_in_words(news: TicTacNews, names: Sequence[str], got: str) -> list[str]:
    if news.square is None:
        lines = [f"{got}."]
    elif news.placed:
        lines = [f"{got}, and took square {news.square + 1}."]
    else:
        lines = [f"{got}, but square {news.square + 1} is taken."]
    if news.lifted is not None:
        lines.append(f"The token on square {news.lifted + 1} faded.")
    return lines


def _ending_in_words(game: TicTac, news: TicTacNews) -> list[str]:
    if news.finished is None:
        return []
    which = f"game {game.played}" if game.options.several_games else "the game"
    if line := winning_line(news.finished):
        return [f"{'That steal' if news.attempt.steal else 'That'} won {which}, with {_LINE_NAMES[line]}."]
    why = f"{MOST_CARDS} cards have been played" if OPEN in news.finished else "The grid is full"
    return [f"{why}, so {which} is a draw."]
