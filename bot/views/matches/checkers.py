"""How Number Line Checkers looks."""

from collections.abc import Sequence

from discord import ButtonStyle, ui

from bot.rules.cards import Mark, number
from bot.rules.cards.sums import Sum, signed
from bot.rules.games.checkers import END, MOST_TURNS, NUMBERS, Checkers, CheckersNews, CheckersOptions
from bot.rules.games.outcomes import Ending
from bot.views.common import number_line
from bot.views.common.components import ButtonRow, Component, button, number_form, route, text_block
from bot.views.common.naming import COMPUTER
from bot.views.common.text import and_list, count, fitting
from bot.views.common.tiles import CAPTURED, COLOURS, ON_TURN, PIECES, SHAPES, Tile, TileSet
from bot.views.matches.feedback import reminder
from bot.views.matches.game_view import BLANK, WARNING, Frame, LargeBoard, Told, story_lines

TITLE = "Number Line Checkers"
USUAL_CLOCK = "45 seconds"
TOKENS = SHAPES
SIDES = ("Red", "Blue")
_OPENING = ("Tap a piece, say where it lands.", "Numbers grow to the right.")
_ROOM = 270  # pixels

RULES = f"""\
{TOKENS[0]} and {TOKENS[1]} each have five pieces on 0, on a line from −19 to +19.

Each turn you get a card. Tap a piece and **say where it lands**. +5 goes 5 right, and −5 goes 5 left. \
Subtracting goes the other way, so **subtract −5** goes 5 **right**.
💥 Jump the other colour to **keep** those pieces. 0 is safe.
🏁 Go past an end to **keep** your own.
💡 A wrong sum sends that piece back to 0.
🚧 You cannot land on a piece.

When one colour is off the line, whoever has kept more wins.

**Example**
The card is +7. You are on −3, with {TOKENS[1]} on 2. Say **4**, and keep {TOKENS[1]}."""


def describe(options: CheckersOptions) -> list[str]:
    parts = ["Add and subtract cards" if options.subtract else "Cards from −9 to +9"]
    if options.strict:
        parts.append("strict: a third mistake gives the piece away")
    return parts


def progress(game: Checkers) -> str:
    turn = game.turns if game.outcome else game.turns + 1
    return f"turn {turn} of {MOST_TURNS}" if game.turns >= MOST_TURNS - 20 else f"turn {turn}"


def score(game: Checkers, teams: Sequence[str], tiles: TileSet) -> list[str]:
    return [f"-# Kept: {TOKENS[0]} **{teams[0]}** {game.kept[0]} · {TOKENS[1]} **{teams[1]}** {game.kept[1]}"]


def story(game: Checkers, names: Sequence[str], tiles: TileSet) -> list[str]:
    if not game.news:
        return list(_OPENING)
    return story_lines([_told(news, names) for news in game.news], len(_OPENING))


def _told(news: CheckersNews, names: Sequence[str]) -> Told:
    name, card = names[news.side], news.card
    solved = f"**{card.solved}**"
    hurried = name == COMPUTER
    if news.mark is None:
        line = f"🚧 {name} is skipped."
        return Told(
            [line, "Every move was blocked."], fitting(_ROOM, f"🚧 No free move for {name}.", line), hurried=True
        )
    if news.mark is Mark.TIMEOUT:
        line = f"⏰ Time ran out for {name}."
        return Told([line], line)
    if news.mark is Mark.WRONG:
        lesson = fitting(_ROOM, f"💡 Not this time: {solved}", f"💡 It was {solved}")
        fate = "is given away" if news.forfeited else "is back on 0" if card.start else "stays on 0"
        return Told([lesson, f"{name}'s piece {fate}."], f"💡 {name} missed a sum.", [lesson], hurried)
    if news.blocked:
        line = fitting(_ROOM, f"✅ {solved}, but it is taken.", f"✅ {solved} is taken.")
        return Told([line, "🚧 Nothing moved. Pick another piece."], f"🚧 {number(card.answer)} was taken.")
    icon = "💥" if news.captured else "✅"
    line = fitting(_ROOM, f"{icon} {name}: {solved}", f"{icon} {solved}")
    return Told([line, *_gains(news)], line, hurried=hurried)


def _gains(news: CheckersNews) -> list[str]:
    past_end = abs(news.card.answer) > END
    token = TOKENS[1 - news.side]
    if news.captured and past_end:
        return [f"🏁 Kept it, and captured {token}×{len(news.captured)}"]
    if news.captured:
        where = f"Captured {token} on {', '.join(map(number, news.captured))}"
        return [fitting(_ROOM, where, f"Captured {token}×{len(news.captured)}")]
    return ["🏁 Past the end: piece kept!"] if past_end else []


def _pieces(game: Checkers) -> dict[int, Tile]:
    return {at: PIECES[side][at] for side in (0, 1) for at in game.pieces[side] if at}


def _last_jump(game: Checkers) -> dict[int, Tile]:
    """After a wrong sum, it is the jump that should have been made."""
    last = next((news for news in reversed(game.news) if news.mark), None)
    if last is None or last.mark is Mark.TIMEOUT or last.blocked:
        return {}
    return number_line.jump(last.card) | {at: CAPTURED[at] for at in last.captured}


def _rows(game: Checkers) -> list[list[Tile]]:
    return number_line.whole(_last_jump(game) | _pieces(game))


def _at_home(game: Checkers) -> list[list[Tile]]:
    return [[PIECES[side][0]] * game.pieces[side].count(0) for side in (0, 1)]


def _line(game: Checkers, tiles: TileSet) -> list[str]:
    at_home = " ".join(tiles.text(*pieces) for pieces in _at_home(game))
    return [*(tiles.text(*row) for row in _rows(game)), f"-# On 0: {at_home.strip() or 'none'}"]


def large_board(game: Checkers) -> LargeBoard:
    card = f"Card: {_card(game.card, game.subtracts(game.side))}"
    return LargeBoard(_rows(game), ON_TURN, [f"kept {kept}" for kept in game.kept], card, _at_home(game))


def button_rows(game: Checkers, frame: Frame) -> list[ButtonRow]:
    """Blocked pieces are offered too: leaving one out would give away where it lands."""
    style = (ButtonStyle.danger, ButtonStyle.primary)[game.side]
    tap = route("button", frame.match_id, game.turn)
    starts = [button(number(at), f"{tap}:{at}", style, frame.computer_to_play) for at in sorted(set(game.mine))]
    return [starts, frame.exits]


def still(game: Checkers, tiles: TileSet) -> list[Component]:
    return [text_block(*_line(game, tiles))]


def _card(card: Sum, spelled: bool) -> str:
    op, value = card.jump
    if op == "-":
        return f"subtract {number(value)}"
    return f"add {number(value)}" if spelled else signed(value)


def _next_card(game: Checkers) -> str | None:
    return _card(game.next_card, game.subtracts(1 - game.side)) if game.next_card else None


def _coming(game: Checkers, name: str) -> str | None:
    card = _next_card(game)
    token = TOKENS[1 - game.side]
    return card and fitting(_ROOM, f"{token} Next for {name}: **{card}**", f"{token} Next: **{card}**")


def live(game: Checkers, frame: Frame, tiles: TileSet) -> list[Component]:
    turn = f"{TOKENS[game.side]} **{frame.name}'s turn**"
    card = f"{'#' if game.options.together else '##'} Card: {_card(game.card, game.subtracts(game.side))}"
    spare = WARNING if frame.nearly_out else _coming(game, frame.other_name) or BLANK
    return [  # in no box, as the line needs the whole width
        text_block(*frame.score, *_line(game, tiles), *frame.story, spare, turn, card),
        *(ui.ActionRow(*row) for row in button_rows(game, frame)),
        text_block(frame.where),
    ]


def form(game: Checkers, match_id: int, start: int, clock: str, tiles: TileSet) -> ui.Modal:
    """It covers the board, so it has the line too: as far as any card could reach, which says nothing of this one."""
    left, right = number_line.either_way(start, max(NUMBERS), _pieces(game) | {start: PIECES[game.side][start]}, tiles)
    return number_form(
        f"Move from {number(start)}",
        route("move", match_id, game.turn, start),
        game.sum_from(start),
        "Where it lands, even past an end",
        before=reminder(game.seats[game.seat].wrong),
        under=[f"← {left}", f"{right} →", clock],
    )


def how_it_was_decided(game: Checkers, teams: Sequence[str]) -> list[str]:
    assert game.outcome
    lines = []
    winner = game.outcome.winner
    if game.outcome.ending is Ending.PLAYED:
        empty = [team for team, pieces in zip(teams, game.pieces, strict=True) if not pieces]
        lines.append(f"{empty[0]} has no pieces left." if empty else f"All {MOST_TURNS} turns are played.")
    if winner is not None and game.kept[0] != game.kept[1]:
        return [*lines, f"{teams[winner]} kept more: {game.kept[winner]} to {game.kept[1 - winner]}."]
    # Misses are shown only where they decide it: a running count would shame a struggling student.
    if winner is None:
        return [*lines, f"Both kept {game.kept[0]}, and missed as few turns."]
    missed = [f"{teams[side]}: {_misses(game, side)}" for side in (winner, 1 - winner)]
    return [*lines, f"Both kept {game.kept[0]}, so fewer misses wins.", *missed]


def _misses(game: Checkers, side: int) -> str:
    kinds = ((game.mistakes[side], "wrong sum"), (game.timeouts[side], "timeout"))
    return ", ".join(count(times, kind) for times, kind in kinds if times) or "none"


def last_move(game: Checkers, names: Sequence[str]) -> list[str]:
    """In whole sentences. Neither a skipped turn nor the computer's reply hides the move before it."""
    moves = [index for index, news in enumerate(game.news) if news.mark and names[news.side] != COMPUTER]
    return [_in_words(news, names) for news in game.news[max(moves, default=0) :]]


def last_miss(game: Checkers) -> Sum | None:
    """The computer's reply leaves it up, and its own misses are not gone over."""
    theirs = [news for news in game.news if news.mark and not (game.options.computer and news.side)]
    return theirs[-1].card if theirs and theirs[-1].mark is Mark.WRONG else None


def _in_words(news: CheckersNews, names: Sequence[str]) -> str:
    name, card = names[news.side], news.card
    if news.mark is None:
        return f"{name} had no free move, and was skipped."
    if news.mark is Mark.TIMEOUT:
        return f"Time ran out for {name}."
    if news.mark is Mark.WRONG:
        fate = "is given away" if news.forfeited else "is on 0"
        return f"{name} missed {card.solved}, so that piece {fate}."
    if news.blocked:
        return f"{name} was right that {card.solved}, but {number(card.answer)} is taken, so nothing moved."
    sentences = [f"{name} jumped from {number(card.start)} to {number(card.answer)}."]
    if news.captured:
        sentences.append(f"That captured {count(len(news.captured), 'piece')}, on {_places(news.captured)}.")
    if abs(card.answer) > END:
        sentences.append(f"It went past the end, so {name} keeps it.")
    return " ".join(sentences)


def _places(positions: Sequence[int]) -> str:
    return and_list([number(at) for at in positions])


def position_in_words(game: Checkers, teams: Sequence[str]) -> list[str]:
    lines = []
    for side, pieces in enumerate(game.pieces):
        out = [at for at in pieces if at]
        where = f"Out on the line: {_places(out) or 'none'}. Waiting on 0: {pieces.count(0)}."
        lines.append(f"{teams[side]} is {COLOURS[side]}, and has kept {game.kept[side]}. {where}")
    return lines


def turn_in_words(game: Checkers, seat: int) -> list[str]:
    card = f"Card: {_card(game.card, game.subtracts(game.side))}."
    if seat == game.seat:
        return [card, "Use `/move`, with where your piece is and where it lands."]
    return [card, f"Your next is {_next_card(game)}."] if game.next_card else [card]
