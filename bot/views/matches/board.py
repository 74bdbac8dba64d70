"""A match's message, for any game: live, paused or finished."""

from collections.abc import Sequence
from importlib import import_module

from discord import ButtonStyle, ui

from bot.rules import games
from bot.rules.cards import Attempt, Mark, Question
from bot.rules.games import AnyOptions
from bot.rules.games.outcomes import Ending, Outcome
from bot.transactions.matches import clocks
from bot.transactions.matches.clocks import TimeLeft
from bot.views.common import cards
from bot.views.common.components import GOLD, GREY, Component, Rows, Screen, box, button, picture, route, text_block
from bot.views.common.links import link
from bot.views.common.naming import COMPUTER, told_apart
from bot.views.common.text import can_be_drawn, safe, unescaped
from bot.views.common.tiles import TileSet
from bot.views.learning.practice import practise_while_waiting
from bot.views.learning.worked_answers import working
from bot.views.matches.game_view import WARNING, Frame, GameView, LargeBoard
from db import Match

GAME_VIEWS: dict[str, GameView] = {name: import_module(f"bot.views.matches.{name}") for name in games.NAMES}
NAME_LENGTH, PARTNER_LENGTH, LARGE_LENGTH = 10, 8, 24
LONGEST_ALT_TEXT = 1000
PAUSED = "Your teacher has paused the class. This match is kept, and its clock will start afresh."

_WHY = {
    Ending.RESIGNED: "{losers} resigned.",
    Ending.FORFEIT: "We did not hear from {losers}.",
    Ending.STOPPED: "The teacher stopped it, so the score so far decides it.",
    Ending.CAPPED: "Time is up, so the score so far decides it.",
    Ending.CORRECTED: "Decided by the teacher.",
    Ending.TOO_EARLY: "The teacher stopped it too early for the score to decide it.",
    Ending.VOIDED: "The teacher stopped this match.",
    Ending.LEFT: "A player left after a long wait.",
    Ending.ABANDONED: "Nobody seems to be here.",
    Ending.CALLED: "A tournament round has started.",
    Ending.NO_BOARD: "I could not keep this board up.",
    Ending.WITHDRAWN: "A player had to stop.",
    Ending.GAVE_WAY: "It made way for something else.",
}
_BYE = "A bye is a win, whatever the score here. These cards count only to break a tie."


def tag(match: Match) -> str:
    return f"Match {match.id}"


def thread_name(match: Match) -> str:
    if match.table_number:
        return f"Table {match.table_number}"
    return f"{GAME_VIEWS[match.game.options.game].TITLE} {match.id}"


def board_elsewhere(match: Match, done: str = "") -> str:
    """For someone who is not where their board is."""
    if match.channel_id is None:
        return f"{done} Your board is in a thread of its own. I will ping you with a link.".strip()
    return f"{done} Your board is in {link(match.guild_id, match.place)}.".strip()


def move_made(match: Match, attempt: Attempt | None) -> str:
    outcome = match.game.outcome
    if attempt is None:
        if outcome and outcome.ending is not Ending.PLAYED:
            return "You have resigned." if outcome.ending is Ending.RESIGNED else "You have left the match."
        return "Your move is made."
    if attempt.mark is Mark.PASS or attempt.card is None:
        return "You passed."
    verdict = "✅ Right" if attempt.mark is Mark.RIGHT else "💡 Not this time"
    return f"{verdict}: **{cards.solved(attempt.card)}**."


def resign_question(match: Match) -> str:
    if not match.game.options.together:
        return "Resign? It counts as a loss."
    side = names_on(match)[1][match.game.side if match.both_sides else 0]
    return f"Resign for {side}? Nothing is put down to you."


def described(options: AnyOptions) -> str:
    clock = [] if options.seconds is None else [f"{options.seconds} s a card" if options.seconds else "untimed"]
    return " · ".join([*GAME_VIEWS[options.game].describe(options), *clock])


def _raw_names(match: Match, most: int) -> list[str]:
    """By seat."""
    if sides := match.game.options.together:
        usual = GAME_VIEWS[match.game.options.game].SIDES
        named = [(seat + 1, name or usual[seat]) for seat, name in enumerate(sides)]
        return [*told_apart(named[:1], most), COMPUTER] if match.game.options.computer else told_apart(named, most)
    names = told_apart([(person.user_id, person.name) for person in match.participants.values()], most)
    people = dict(zip(match.participants, names, strict=True))
    return [people.get(seat, COMPUTER) for seat in range(len(match.game.seats))]


def _teams(names: Sequence[str]) -> list[str]:
    if len(names) == 2:
        return list(names)
    return [" & ".join(dict.fromkeys(names[side::2])) for side in (0, 1)]


def summary(match: Match) -> str:
    """One line of raw text, for a list."""
    table = f", table {match.table_number}" if match.table_number else ""
    teams = _teams(_raw_names(match, 16))
    return f"{tag(match)}{table}: {' v '.join(teams)}"


def live_line(match: Match) -> str:
    progress = GAME_VIEWS[match.game.options.game].progress(match.game)
    return f"{safe(summary(match), 120)} · {progress} · {link(match.guild_id, match.place)}"


def names_on(match: Match) -> tuple[list[str], list[str]]:
    """By seat, and by side."""
    most = NAME_LENGTH if len(match.game.seats) == 2 else PARTNER_LENGTH
    names = [safe(name) for name in _raw_names(match, LARGE_LENGTH if match.game.options.large else most)]
    return names, _teams(names)


def board(match: Match, now: float, tiles: TileSet) -> Screen:
    game = match.game
    view = GAME_VIEWS[match.game.options.game]
    names, teams = names_on(match)
    large = large_board_of(match)
    if not (game.outcome or match.paused):
        frame = _frame(match, view, names, teams, now, tiles)
        if large:
            return Screen(layout=_under_a_picture(match, large, frame, view.button_rows(game, frame)), tag=tag(match))
        return Screen(layout=[*_for_the_room(match, view, tiles), *view.live(game, frame, tiles)], tag=tag(match))
    if game.outcome:
        headline, *why = verdict(match, names, teams, game.outcome)
        words = text_block(f"## {headline}", *why)
        foot = box(GOLD if game.outcome.counts else GREY, words, *_afterwards(match), text_block(_where(match)))
    else:
        foot = box(GREY, text_block("## ⏸️ Paused", PAUSED, _where(match)))
    if large:
        return Screen(layout=[picture(_described(match, large)), foot], tag=tag(match))
    still = [text_block(*view.score(game, teams, tiles)), *view.still(game, tiles), foot]
    return Screen(layout=[*_for_the_room(match, view, tiles), *still], tag=tag(match))


def _for_the_room(match: Match, view: GameView, tiles: TileSet) -> list[Component]:
    """Above the board, as a chat grows upwards and the buttons then stay where they are."""
    card = view.last_miss(match.game) if match.game.options.together else None
    return (
        [box(GOLD, text_block(cards.heading(card, f"💡 {cards.solved(card)}"), *working(card, tiles)))] if card else []
    )


def large_board_of(match: Match) -> LargeBoard | None:
    game, view = match.game, GAME_VIEWS[match.game.options.game]
    if not game.options.large:
        return None
    names = _raw_names(match, LARGE_LENGTH)
    sides = [name if can_be_drawn(name) else usual for name, usual in zip(names, view.SIDES, strict=True)]
    large = view.large_board(game).but(sides=sides, missed=view.last_miss(game))
    if game.outcome or match.paused:
        return large.but(card="", alert="")
    return large.but(side=game.side, news=unescaped(" ".join(view.last_move(game, sides))))


def _described(match: Match, large: LargeBoard) -> str:
    position = GAME_VIEWS[match.game.options.game].position_in_words(match.game, _raw_names(match, LARGE_LENGTH))
    missed = [f"Missed: {large.missed.solved}."] if large.missed else []
    return " ".join([large.card, *missed, *position]).strip()[:LONGEST_ALT_TEXT]


def _under_a_picture(match: Match, large: LargeBoard, frame: Frame, buttons: Rows) -> list[Component]:
    """The small print is for whoever cannot see the picture. It grows if the picture's font lacks a letter."""
    card = safe(large.card, LONGEST_ALT_TEXT) if isinstance(match.game.live_card, Question) else large.card
    whose = f"{large.alert.upper()} {frame.name}'s turn".strip()
    turn = f"**{whose}** · {card}"
    lines = (
        [f"-# {turn} · {frame.where.removeprefix('-# ')}"] if can_be_drawn(large.card) else [f"### {turn}", frame.where]
    )
    if large.missed and not can_be_drawn(large.missed.solved):
        lines.insert(0, f"💡 {cards.solved(large.missed)}")
    words = text_block(*([WARNING] if frame.nearly_out else []), *lines)
    return [picture(_described(match, large)), *(ui.ActionRow(*row) for row in buttons), words]


def _frame(
    match: Match, view: GameView, names: Sequence[str], teams: Sequence[str], now: float, tiles: TileSet
) -> Frame:
    """It states no time, which would tell the class who has extra. A player's own is in their form."""
    game = match.game
    nearly_out = clocks.nearly_out(match, now)
    exits = [button("Resign", route("resign", match.id))]
    if game.seconds == 0 and not (game.options.computer or game.options.together):
        exits.append(button("Leave", route("leave", match.id)))
    if clocks.long_wait(match, now):
        exits.append(button("Practise", "practise-waiting", ButtonStyle.primary))
    return Frame(
        match_id=match.id,
        score=view.score(game, teams, tiles),
        story=view.story(game, names, tiles),
        name=names[game.seat],
        other_name=teams[1 - game.side],
        nearly_out=nearly_out,
        resting=[f"-# 💤 {name} is sitting out" for name, seat in zip(names, game.seats, strict=True) if seat.absent],
        where=_where(match),
        exits=exits,
        computer_to_play=match.computer_to_play,
    )


def own_clock(left: TimeLeft) -> str:
    """For a form. Discord's countdown can freeze on a phone, so the seconds are spelled out too."""
    if left.ends is None:
        return "-# 🕊️ Take your time"
    if left.bell:
        return f"-# 🔔 **{left.seconds} s** to the bell · <t:{int(left.ends)}:R>"
    return f"-# ⏱️ You have **{left.seconds} s** · ends <t:{int(left.ends)}:R>"


def _where(match: Match) -> str:
    game = match.game
    if game.last_minute and not game.outcome:
        return f"-# **{'🔔 Last card!' if game.last_call else '⏳ One minute left'}** · {tag(match)}"
    parts = [GAME_VIEWS[game.options.game].progress(game).capitalize()]
    if match.table_number:
        parts.append(f"Table {match.table_number}")
    elif game.options.together:  # so that the class can tell who chose the sides' names
        owner = match.participants[0]
        parts.append(f"{safe(told_apart([(owner.user_id, owner.name)], NAME_LENGTH)[0])}'s screen")
    elif game.options.computer:
        parts.append(game.options.computer.capitalize())
    return f"-# {' · '.join([*parts, tag(match)])}"


def verdict(match: Match, names: Sequence[str], teams: Sequence[str], outcome: Outcome) -> list[str]:
    """A headline, and then what decided it."""
    game = match.game
    view = GAME_VIEWS[game.options.game]
    if match.table_number and game.options.computer:
        return [f"🎟️ {names[0]} had a bye", *view.last_move(game, names), _BYE]
    lines = [_headline(names, teams, outcome)]
    if outcome.ending is Ending.PLAYED:
        lines += view.last_move(game, names)
    else:
        losers = teams[1 - (outcome.winner or 0)] if outcome.by is None else names[outcome.by]
        lines += view.last_move(game, names) if game.last_card_played else []
        lines.append(_WHY[outcome.ending].format(losers=losers))
    if outcome.ending in (Ending.PLAYED, Ending.STOPPED, Ending.CAPPED):
        lines += view.how_it_was_decided(game, teams)
    if game.rounds_to_come and outcome.ending in (Ending.FORFEIT, Ending.ABANDONED):
        lines.append("Back again? Try `/tournament join`.")
    elif outcome.ending is Ending.FORFEIT and match.tournament_id is None:
        lines.append("For no clock, play with `seconds: 0`.")
    return lines


def _headline(names: Sequence[str], teams: Sequence[str], outcome: Outcome) -> str:
    if not outcome.counts:
        return "No result"
    if outcome.winner is None:
        return "🤝 A draw"
    alone = teams[outcome.winner] == names[outcome.winner]
    return f"🏆 {teams[outcome.winner]} {'wins' if alone else 'win'}!"


def _afterwards(match: Match) -> Rows:
    review = button("Review", route("review", match.id))
    if match.tournament_id:
        return [[practise_while_waiting()], [review, button("My place", route("my-place", match.tournament_id))]]
    again = [button("Rematch", route("rematch", match.id), ButtonStyle.primary)]
    if not match.game.options.together:
        again.append(review)
    if match.game.wants_fading:
        return [again, [button("Rematch with fading", route("rematch-fading", match.id), ButtonStyle.success)]]
    return [again]
