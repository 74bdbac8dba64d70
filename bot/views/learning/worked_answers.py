"""A worked answer on the screen."""

from bot.rules.cards import Card
from bot.rules.cards.worked_answers import Columns, Step, worked_answer
from bot.rules.games.checkers import END
from bot.views.common import number_line
from bot.views.common.text import fitting
from bot.views.common.tiles import TileSet

ROOM = 232  # pixels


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
            row("", columns.marks),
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
    if tiles and worked.jump and max(abs(worked.jump.a), abs(worked.jump.result)) <= END:
        return [*number_line.one_jump(worked.jump, tiles), *lines]
    return lines
