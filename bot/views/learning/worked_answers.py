"""A worked answer on the screen."""

from collections.abc import Iterable, Sequence

from discord import ButtonStyle

from bot.rules.cards import Card, Number, number
from bot.rules.cards.worked_answers import Columns, Step, worked_answer
from bot.rules.games.checkers import END
from bot.rules.learning.habits import Habit, slip_to_name
from bot.views.common import cards, number_line
from bot.views.common.components import ButtonRow, Component, button, route
from bot.views.common.text import ROOM, fitting
from bot.views.common.tiles import TileSet


def step_line(step: Step) -> str:
    if step.sum is None:
        return step.words
    solved = f"**{step.sum.solved}**"
    together = fitting(ROOM, f"{step.words} {solved}", f"{step.words}\n{solved}")  # or the sum would be split
    return f"{together}\n{step.then}".strip()


def _in_columns(columns: Columns) -> str:
    def row(sign: str, cells: tuple[str, ...]) -> str:
        return sign.ljust(1) + "".join(cell.rjust(3) for cell in cells)

    rule = "-" * (1 + 3 * len(columns.top))
    sign = "+" if columns.sign == "+" else "-"  # a real minus sign is wider than a digit in some phones' code font
    return "\n".join(
        [
            "```",
            f"{row('', columns.above)}  {columns.label}",
            row("", columns.top),
            row(sign, columns.bottom),
            rule,
            row("", columns.result),
            "```",
        ]
    )


def working(card: Card, tiles: TileSet | None) -> list[str]:
    worked = worked_answer(card)
    lines = list(map(step_line, worked.steps))
    if worked.columns:
        return [_in_columns(worked.columns), *lines]
    if tiles and worked.jump and max(abs(worked.jump.start), abs(worked.jump.answer)) <= END:
        return [*number_line.one_jump(worked.jump, tiles), *lines]
    return lines


def missed_card(
    card: Card, answer: Number | None, habits: Iterable[Habit], otherwise: str = "You left it blank."
) -> str:
    """With no tiles, as a page of number lines would be more emoji than a phone will draw."""
    said = otherwise
    if answer is not None:
        slip = slip_to_name(habits, card, answer)
        said = f"You said {number(answer)}. {slip.said_of(card, answer) if slip else ''}".strip()
    return "\n".join([f"### {cards.gone_over(card)}", f"*{said}*", *working(card, None)])


def going_over(missed: Sequence[Card], slide: int, custom_id: str, tiles: TileSet) -> tuple[list[str], ButtonRow]:
    """The most-missed cards on a projector. Each has two slides: its question, and then its working."""

    def turn(label: str, to: int, style: ButtonStyle = ButtonStyle.primary) -> Component:
        return button(label, route(custom_id, to), style)

    if not missed:
        return [], []
    slide = min(slide, 2 * len(missed) - 1)  # an erased student takes their misses with them
    place, revealed = divmod(slide, 2)
    card, heading = missed[place], f"### Most missed: {place + 1} of {len(missed)}"
    back = [turn("Back", 2 * (place if revealed else place - 1), ButtonStyle.secondary)] if slide else []
    if not revealed:
        return [heading, f"# {cards.asked(card)}"], [turn("Reveal", slide + 1), *back]
    onward = [turn("Next card", slide + 1)] if place + 1 < len(missed) else []
    return [heading, f"# {cards.solved(card)}", *working(card, tiles)], [*onward, *back]
